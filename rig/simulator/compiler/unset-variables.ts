import { ownPath } from './paths.ts';

/** With this, clang stops at a read that no assignment can have come before. */
export const FIND_UNSET = ['-Werror=uninitialized', '-Wno-sometimes-uninitialized'];

const CERTAIN_READ =
  /^(.+?):(\d+):(\d+): error: variable '(\w+)' is uninitialized when used (?:here|within)/gm;

export const foundUnset = (messages: string): boolean =>
  /: error: .*\buninitialized\b/.test(messages);

/**
 * The files with each such read of `name` turned into `(__sim::unsetVariable("name"), name)`, so that
 * it is reported if it is ever run. C has no place for the call, and a macro's text is left alone.
 */
export function withUnsetMarked(
  files: Record<string, string>,
  messages: string,
): Record<string, string> {
  const marked = { ...files };
  const reads = [...messages.matchAll(CERTAIN_READ)];
  // From the right, so that no edit moves the column of another.
  for (const [, path = '', line, column, name = ''] of reads.sort(
    (a, b) => Number(b[3]) - Number(a[3]),
  )) {
    const file = ownPath(path, files);
    if (file === undefined || file.endsWith('.c')) continue;
    const lines = (marked[file] ?? '').split('\n');
    const bytes = Buffer.from(lines[Number(line) - 1] ?? '');
    const [before, rest] = [
      bytes.toString('utf8', 0, Number(column) - 1),
      bytes.toString('utf8', Number(column) - 1),
    ];
    if (!new RegExp(`^${name}\\b`).test(rest)) continue;
    lines[Number(line) - 1] =
      `${before}(__sim::unsetVariable("${name}"), ${name})${rest.slice(name.length)}`;
    marked[file] = lines.join('\n');
  }
  return marked;
}
