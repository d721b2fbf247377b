import { messageOf } from '../common/errors.ts';

/** A lab's files are imported anew for each use, under this query. */
export const FRESH_QUERY = 'simon-rig-load';

const FRAME = new RegExp(`(?<![^/])([^/]+)\\?${FRESH_QUERY}=\\d+:(\\d+)`);

/** Where the lab's files are bundled into one: the place that each of its lines came from. */
export const bundled: { places?: string[] } = {};

/** `crossing.spec.js:12`: the innermost place in the lab's own files, or nothing. */
export function placeInSpec(error: unknown): string {
  const [, file, line] = FRAME.exec(error instanceof Error ? (error.stack ?? '') : '') ?? [];
  if (file === undefined) return '';
  return bundled.places?.[Number(line) - 1] ?? `${decodeURIComponent(file)}:${line}`;
}

/** `The check threw at a.spec.js:12: x is not defined.` */
export function threw(who: string, error: unknown, place = ''): string {
  const where = placeInSpec(error) || place;
  const [reason = ''] = messageOf(error).split('\n');
  return `${who} threw${where && ` at ${where}`}: ${reason.replace(/\.$/, '')}.`;
}
