import type { RepairEdit, RepairKind } from '../trace/repair.ts';
import type { Syntax } from './syntax.ts';

export type Files = Record<string, string>;

/** A stretch of a file, and what takes its place. */
export interface Splice {
  file: string;
  start: number;
  end: number;
  text: string;
}

/** One small change that a person might make. Its first splice is where it is said to be. */
export interface Edit {
  splices: Splice[];
  kind: RepairKind;
  /** How likely it is, beside the others, that the sketch needs it. 1 is a shot in the dark. */
  odds: number;
  /** It takes something out, so it may pass by switching a feature off. */
  removes?: boolean;
}

/**
 * Stands for a new line's start in a sketch that is being mended. To the compiler it is a space, so
 * every line keeps the number that it was handed in with.
 */
export const NEW_LINE = '\v';

export const replacing = (
  { file, start, end }: Pick<Syntax, 'file' | 'start' | 'end'>,
  text: string,
): Splice => ({
  file,
  start,
  end,
  text,
});

export const before = ({ file, start }: Syntax, text: string): Splice => ({
  file,
  start,
  end: start,
  text,
});

export const after = ({ file, end }: Syntax, text: string): Splice => ({
  file,
  start: end,
  end,
  text,
});

export const logicEdit = (odds: number, ...splices: Splice[]): Edit => ({
  splices,
  kind: 'logic',
  odds,
});

/** `offset` is where `text` starts in its file. What a splice covers keeps its line ends. */
export function spliced(text: string, splices: Splice[], offset = 0): string {
  return splices
    .toSorted((a, b) => b.start - a.start || b.end - a.end)
    .reduce((whole, { start, end, text: fresh }) => {
      const [from, to] = [start - offset, end - offset];
      const lost = whole.slice(from, to).split('\n').length - fresh.split('\n').length;
      return whole.slice(0, from) + fresh + '\n'.repeat(Math.max(0, lost)) + whole.slice(to);
    }, text);
}

export function applied(files: Files, { splices }: Pick<Edit, 'splices'>): Files {
  const changed = [...new Set(splices.map(({ file }) => file))].map((file) => [
    file,
    spliced(
      files[file] ?? '',
      splices.filter((each) => each.file === file),
    ),
  ]);
  return { ...files, ...Object.fromEntries(changed) };
}

export const lineAt = (text: string, index: number): number =>
  text.slice(0, index).split('\n').length;

/** The edit as whole lines, with the line of its first splice first. */
export function linesOf(files: Files, edit: Edit): RepairEdit[] {
  const mended = applied(files, edit);
  const [first] = edit.splices;
  const edits = [...new Set(edit.splices.map(({ file }) => file))].flatMap((file) => {
    const [old = [], fresh = []] = [files, mended].map((each) => each[file]?.split('\n'));
    return old.flatMap((before, index) => {
      const line = fresh[index] ?? '';
      const after = line.trim() === '' ? '' : line.replaceAll(NEW_LINE, '\n');
      return line === before ? [] : { file, line: index + 1, before, after };
    });
  });
  const firstLine = first && lineAt(files[first.file] ?? '', first.start);
  const isFirst = ({ file, line }: RepairEdit): number =>
    Number(file === first?.file && line === firstLine);
  return edits.sort((a, b) => isFirst(b) - isFirst(a));
}

/** The change of a whole line, as `linesOf` gives it. */
export function asSplice(
  files: Files,
  { file, line, after = '' }: Pick<RepairEdit, 'file' | 'line'> & { after?: string },
): Splice {
  const lines = (files[file] ?? '').split('\n');
  const end = lines.slice(0, line).join('\n').length;
  const start = end - (lines[line - 1]?.length ?? 0);
  return { file, start, end, text: after.replaceAll('\n', NEW_LINE) };
}
