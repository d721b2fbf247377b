import type { Board } from '../../profile/board.ts';
import { coreOf } from '../cores.ts';
import { problem, TOO_BIG } from './diagnostics.ts';
import { BuildFailure } from './tool-runs.ts';
import { EXPORT, exportsOf, Reader, SECTION, sectionsOf } from './wasm-binary.ts';

/** What the allocator needs for itself. */
const LEAST_HEAP_BYTES = 1024;

/** The linker makes every global and every segment's address one `i32.const`. */
function readConstant(reader: Reader): number {
  reader.byte();
  const value = reader.signedNumber();
  reader.byte();
  return value;
}

/** The memory holds the stack, the constants, the variables and the heap, in that order. */
function sizesOf(module: Uint8Array): { constantBytes: number; variableBytes: number } {
  const sections = sectionsOf(module);
  const readerOf = (id: number): Reader =>
    new Reader(sections.find((section) => section.id === id)?.body ?? Uint8Array.of(0));

  const globals = readerOf(SECTION.global);
  const values = Array.from({ length: globals.number() }, () => {
    globals.at += 2; // its type, and whether it may change
    return readConstant(globals);
  });
  const exported = exportsOf(readerOf(SECTION.export).bytes, EXPORT.global);
  const heapStart = values[exported.get('__heap_base') ?? -1] ?? 0;

  const data = readerOf(SECTION.data);
  data.at = 2; // the count of segments, and the kind of the first
  const [constantStart, constantBytes] = [readConstant(data), data.number()];
  return { constantBytes, variableBytes: heapStart - constantStart - constantBytes };
}

/** The heap that the board has left. Throws if the sketch does not fit, as the board's linker does. */
export function heapBytesOf(module: Uint8Array, board: Board): number {
  const { constantBytes, variableBytes } = sizesOf(module);
  const { freeRamBytes } = coreOf(board);
  const refuse = (what: string, bytes: number, room: number): BuildFailure =>
    new BuildFailure([problem(`${what}: they take ${bytes} bytes, and there are ${room}`)]);
  if (variableBytes > freeRamBytes) throw refuse(TOO_BIG, variableBytes, freeRamBytes);
  if (constantBytes > board.flashBytes) {
    const what = "the sketch's constants do not fit in the board's flash";
    throw refuse(what, constantBytes, board.flashBytes);
  }
  return Math.max(freeRamBytes - variableBytes, LEAST_HEAP_BYTES);
}
