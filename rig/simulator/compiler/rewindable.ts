// A WebAssembly memory cannot shrink, so a tool that has run cannot start again in the same one: its
// heap would begin where the last one ended. After this rewrite it sees only a count of pages, which
// the host can set back.
import {
  EXPORT,
  HEADER_BYTES,
  OP,
  Reader,
  readInstruction,
  SECTION,
  sectionsOf,
  wide,
} from './wasm-binary.ts';

export const PAGE_BYTES = 64 * 1024;
/** Where the count is kept: at the far end of the tool's 8 MB of stack. */
export const PAGES_ADDRESS = 4096;
/** The name under which a rewritten module exports its first global. */
export const STACK_POINTER = '__stack_pointer';

const [WORD_ALIGNED, NO_RESULT, I32, MINUS_ONE, MUTABLE] = [2, 0x40, 0x7f, 0x7f, 1];

const ADDRESS = [OP.const, ...wide(PAGES_ADDRESS)];
const PAGES = [...ADDRESS, OP.load, WORD_ALIGNED, 0];
const REAL_PAGES = [OP.memorySize, 0];

/** As `memory.grow`, on the count. The real memory grows only when the count passes it. */
function growWith(scratch: number): number[] {
  const wanted = [OP.globalGet, scratch];
  const isShort = [...wanted, ...REAL_PAGES, OP.greaterThanU];
  return [
    ...[...PAGES, OP.add, OP.globalSet, scratch],
    ...[...isShort, OP.if, NO_RESULT],
    ...[...wanted, ...REAL_PAGES, OP.subtract, OP.memoryGrow, 0, OP.drop, OP.end],
    ...[...isShort, OP.if, I32, OP.const, MINUS_ONE],
    ...[OP.else, ...PAGES, ...ADDRESS, ...wanted, OP.store, WORD_ALIGNED, 0, OP.end],
  ];
}

/** How clang turns pages into bytes. To decode all its functions would take over a second. */
const TIMES_PAGE = Buffer.of(OP.const, 0x80, 0x80, 0x84, 0x80, 0x00, OP.multiply);

type Pieces = Uint8Array[];

const sized = (pieces: Pieces): Pieces => [
  Uint8Array.from(wide(pieces.reduce((bytes, { length }) => bytes + length, 0))),
  ...pieces,
];

function rewriteFunction(body: Uint8Array, replacements: Map<number, number[]>): Pieces {
  const reader = new Reader(body);
  for (let locals = reader.number() * 2; locals > 0; locals--) reader.number();
  const pieces: Pieces = [];
  let copied = 0;
  while (!reader.done) {
    const start = reader.at;
    const replacement = replacements.get(readInstruction(reader));
    if (!replacement) continue;
    pieces.push(body.subarray(copied, start), Uint8Array.from(replacement));
    copied = reader.at;
  }
  return sized([...pieces, body.subarray(copied)]);
}

function rewriteCode(section: Uint8Array, scratch: number, isEveryFunction: boolean): Pieces {
  const replacements = new Map([
    [OP.memorySize, PAGES],
    [OP.memoryGrow, growWith(scratch)],
  ]);
  const code = Buffer.from(section.buffer, section.byteOffset, section.length);
  const reader = new Reader(code);
  const pieces: Pieces = [];
  let [copied, sign] = [0, code.indexOf(TIMES_PAGE)];
  for (let left = reader.number(); left > 0; left--) {
    const start = reader.at;
    const length = reader.number();
    const end = (reader.at += length);
    if (!isEveryFunction && (sign < 0 || sign >= end)) continue;
    pieces.push(code.subarray(copied, start));
    pieces.push(...rewriteFunction(code.subarray(end - length, end), replacements));
    [copied, sign] = [end, code.indexOf(TIMES_PAGE, end)];
  }
  return [...pieces, code.subarray(copied)];
}

function withEntry(section: Uint8Array, entry: number[]): Pieces {
  const reader = new Reader(section);
  const count = Uint8Array.from(wide(reader.number() + 1));
  return [count, section.subarray(reader.at), Uint8Array.from(entry)];
}

/**
 * Rewrites a module of the compiler's package: LLVM, or the small adapter that shares its memory.
 * One with no globals is only glue, and is given back as it is.
 */
export function rewindable(module: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const sections = sectionsOf(module);
  const globals = sections.find(({ id }) => id === SECTION.global);
  if (!globals) return module;
  const scratch = new Reader(globals.body).number();
  const ownsMemory = sections.some(({ id }) => id === SECTION.memory);
  const name = [STACK_POINTER.length, ...Buffer.from(STACK_POINTER)];
  const rewritten = (id: number, body: Uint8Array): Pieces => {
    if (id === SECTION.global) return withEntry(body, [I32, MUTABLE, OP.const, 0, OP.end]);
    if (id === SECTION.export) return withEntry(body, [...name, EXPORT.global, 0]);
    return id === SECTION.code ? rewriteCode(body, scratch, !ownsMemory) : [body];
  };
  return Buffer.concat([
    module.subarray(0, HEADER_BYTES),
    ...sections.flatMap(({ id, body }) => [Uint8Array.of(id), ...sized(rewritten(id, body))]),
  ]);
}
