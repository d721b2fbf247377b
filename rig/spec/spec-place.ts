import { messageOf } from '../common/errors.ts';

/** A lab's files are imported anew for each use, under this query. */
export const FRESH_QUERY = 'simon-rig-load';

const FRAME = new RegExp(`([^/]+)\\?${FRESH_QUERY}=\\d+:(\\d+)`);

/** `crossing.spec.js:12`: the innermost place in the lab's own files, or nothing. */
export function placeInSpec(error: unknown): string {
  const [, file, line] = FRAME.exec(error instanceof Error ? (error.stack ?? '') : '') ?? [];
  return file === undefined ? '' : `${decodeURIComponent(file)}:${line}`;
}

/** `The check threw at a.spec.js:12: x is not defined.` */
export function threw(who: string, error: unknown, place = ''): string {
  const where = placeInSpec(error) || place;
  const [reason = ''] = messageOf(error).split('\n');
  return `${who} threw${where && ` at ${where}`}: ${reason.replace(/\.$/, '')}.`;
}
