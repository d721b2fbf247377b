import type { LineRow, SourcePlace } from '../program.ts';

/** Enough for the host's own frames and the core's, above the sketch's. */
export const STACK_FRAMES = 40;

/** From the innermost frame outwards. */
export function offsetsOf(error: Error): number[] {
  const frames = [...(error.stack ?? '').matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g)];
  return frames.map(([, hex]) => Number(hex));
}

function rowsOf(error: Error, lines: readonly LineRow[]): (LineRow | undefined)[] {
  return offsetsOf(error).map((at) => lines.findLast(({ offset }) => offset <= at));
}

/** The innermost place in the sketch's own files on an error's stack. */
export function placeOf(error: Error, lines: readonly LineRow[]): SourcePlace {
  const row = rowsOf(error, lines).find((frame) => frame?.file !== undefined);
  return row ? { file: row.file, line: row.line } : {};
}

/** The instructor's library whose code called the core, if it was not the sketch's own. */
export function libraryOf(error: Error, lines: readonly LineRow[]): string | undefined {
  return rowsOf(error, lines).find((row) => row?.library ?? row?.file)?.library;
}
