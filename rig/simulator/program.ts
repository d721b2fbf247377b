import type { Board } from '../profile/board.ts';

export interface SourcePlace {
  file?: string;
  line?: number;
}

/** From `offset` in the module up to the next row's, the code comes from this place. */
export interface LineRow extends SourcePlace {
  offset: number;
}

/** A built sketch. It is plain data, so that it can be posted to a worker. */
export interface Program {
  board: Board;
  wasm: Uint8Array<ArrayBuffer>;
  /** Sorted by offset. Code from outside the sketch's own files has no place. */
  lines: LineRow[];
  /** The sketch's own files, for what a report says of a line. */
  files: Record<string, string>;
}
