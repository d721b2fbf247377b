import type { Board } from '../profile/board.ts';
import type { CodeMap } from './uno/binary/code-map.ts';

export interface SourcePlace {
  file?: string;
  line?: number;
}

/** From `offset` in the module up to the next row's, the code comes from this place. */
export interface LineRow extends SourcePlace {
  offset: number;
  /** The instructor's library that the code is part of. Its place is then the sketch's nearest. */
  library?: string;
  /** The code has no line of its own, and was given the next. */
  isNear?: boolean;
}

/** A loop of the sketch's own, from `start` to `end` in the module. It sets its `bit` as it is entered. */
export interface Loop extends SourcePlace {
  start: number;
  end: number;
  bit: number;
}

/** A built sketch. It is plain data, so that it can be posted to a worker. */
export type Program = WasmProgram | UnoProgram;

/** A binary with no debug data shows no more of itself than a board does. */
export const showsSource = (program: Program): boolean =>
  'wasm' in program || program.code !== undefined;

export interface UnoProgram {
  board: Board;
  flash: Uint8Array;
  /** Absent: the binary has no debug data. */
  code?: CodeMap;
}

export interface WasmProgram {
  board: Board;
  wasm: Uint8Array<ArrayBuffer>;
  /** Sorted by offset. Code from outside the sketch's own files has no place. */
  lines: LineRow[];
  /** Each before those inside it. */
  loops: Loop[];
  /** Whether any of `lines` is a library's. */
  usesLibraries: boolean;
  /** What the board's RAM has left beside the sketch's variables. */
  heapBytes: number;
  /** The sketch's own files, for what a report says of a line. */
  files: Record<string, string>;
}
