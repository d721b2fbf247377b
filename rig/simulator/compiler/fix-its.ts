// The edits that clang itself proposes for its errors, such as a missing semicolon or a misspelt name.
import { ownPath } from './paths.ts';

export const WITH_FIX_ITS = '-fdiagnostics-parseable-fixits';

/** Columns count bytes, from 1. */
export interface FixIt {
  file: string;
  line: number;
  fromColumn: number;
  toColumn: number;
  text: string;
}

/** A fix-it counts the lines of the generated text, so it takes its line from the error before it. */
export function fixItsIn(messages: string, files: Record<string, string>): FixIt[] {
  let error: Pick<FixIt, 'file' | 'line'> | undefined;
  return messages.split('\n').flatMap((row) => {
    const [, path = '', line, kind] = /^(\S.*?):(\d+):\d+: (error|warning|note): /.exec(row) ?? [];
    const file = ownPath(path, files);
    if (kind)
      error = kind === 'error' && file !== undefined ? { file, line: Number(line) } : undefined;
    const [, , from, to, text = ''] =
      /^fix-it:".*?":\{(\d+):(\d+)-\1:(\d+)\}:"([^\\]*)"$/.exec(row) ?? [];
    return error && from ? { ...error, fromColumn: Number(from), toColumn: Number(to), text } : [];
  });
}
