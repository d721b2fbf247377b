import type { LineRow, SourcePlace } from '../program.ts';

/** Enough for the host's own frames and the core's, above the sketch's. */
export const STACK_FRAMES = 40;

/** The innermost place in the sketch's own files on an error's stack. */
export function placeOf(error: Error, lines: readonly LineRow[]): SourcePlace {
  for (const [, hex] of (error.stack ?? '').matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g)) {
    const row = lines.findLast(({ offset }) => offset <= Number(hex));
    if (row?.file !== undefined) return { file: row.file, line: row.line };
  }
  return {};
}
