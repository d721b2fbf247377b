import type { LineRow } from '../program.ts';
import { Metering } from './metering.ts';
import {
  exportsOf,
  HEADER_BYTES,
  OP,
  Reader,
  readInstruction,
  SECTION,
  sectionsOf,
  wide,
} from './wasm-binary.ts';

/** Straight code burns fuel once in this many instructions. */
const STRETCH = 128;

interface Instruction {
  op: number;
  start: number;
  end: number;
}

/** The new module, and the line table as it moves with the code. */
class Output {
  readonly bytes: number[] = [];
  readonly lines: LineRow[] = [];
  readonly #oldLines: readonly LineRow[];

  constructor(oldLines: readonly LineRow[]) {
    this.#oldLines = oldLines;
  }

  write(bytes: Iterable<number>): void {
    for (const byte of bytes) this.bytes.push(byte);
  }

  sized(writeContent: () => void): void {
    const start = this.bytes.push(...wide(0));
    writeContent();
    this.bytes.splice(start - 5, 5, ...wide(this.bytes.length - start));
  }

  /** What is written next stands for the code at this offset of the old code section. */
  reach(oldOffset: number): void {
    for (let row; (row = this.#oldLines[this.lines.length]) && row.offset <= oldOffset;) {
      this.lines.push({ ...row, offset: this.bytes.length });
    }
  }
}

function meterFunction(code: Reader, end: number, metering: Metering, output: Output): void {
  const start = code.at;
  for (let locals = code.number() * 2; locals > 0; locals--) code.number();
  output.reach(start);
  output.write(code.bytes.subarray(start, code.at));

  const instructions: Instruction[] = [];
  while (code.at < end)
    instructions.push({ start: code.at, op: readInstruction(code), end: code.at });
  // A function that calls nothing can neither recurse nor run for long outside a loop.
  const calls = instructions.some(({ op }) => op === OP.call || op === OP.callIndirect);
  if (calls) output.write(metering.enter);

  instructions.forEach(({ op, start, end }, index) => {
    output.reach(start);
    if (index % STRETCH === STRETCH - 1) output.write(metering.burn(STRETCH));
    if (op === OP.memoryCopy || op === OP.memoryFill) output.write(metering.bulk);
    if (calls && (op === OP.return || index === instructions.length - 1))
      output.write(metering.leave);
    const byConstant = instructions[index - 1]?.op === OP.const;
    const division = byConstant ? undefined : metering.divisions.get(op);
    output.write(division ?? code.bytes.subarray(start, end));
    if (op !== OP.loop) return;
    // A hang is placed at the first line inside its loop.
    output.reach(end);
    output.write(metering.turn);
  });
}

function meterCode(code: Reader, firstIndex: number, metering: Metering, output: Output): void {
  const count = code.number();
  output.write(wide(count));
  for (let index = firstIndex; index < firstIndex + count; index++) {
    const end = code.number() + code.at;
    output.sized(() => {
      if (metering.helpers.has(index)) output.write(code.bytes.subarray(code.at, (code.at = end)));
      else meterFunction(code, end, metering, output);
    });
  }
}

/**
 * Rewrites a linked module, its libraries included, to count its own work and the depth of its
 * calls, and to divide by zero as a board does. `lines` has offsets into the code section; the
 * result's are into the new module, as V8's stack traces give them.
 */
export function meter(
  module: Uint8Array,
  lines: readonly LineRow[],
): { wasm: Uint8Array<ArrayBuffer>; lines: LineRow[] } {
  const sections = sectionsOf(module).filter(({ id }) => id !== SECTION.custom);
  const bodyOf = (id: number): Uint8Array =>
    sections.find((section) => section.id === id)?.body ?? Uint8Array.of(0);
  // The linker lets a program import nothing but functions.
  const importCount = new Reader(bodyOf(SECTION.import)).number();
  const globalCount = new Reader(bodyOf(SECTION.global)).number();
  const metering = new Metering(globalCount, exportsOf(bodyOf(SECTION.export)));

  const output = new Output(lines);
  output.write(module.subarray(0, HEADER_BYTES));
  for (const { id, body } of sections) {
    const reader = new Reader(body);
    output.write([id]);
    output.sized(() => {
      if (id === SECTION.code) return meterCode(reader, importCount, metering, output);
      if (id === SECTION.global) output.write(wide(reader.number() + Metering.GLOBALS.length));
      output.write(body.subarray(reader.at));
      if (id === SECTION.global) output.write(Metering.GLOBALS.flat());
    });
    if (id === SECTION.code) output.reach(Infinity);
  }
  return { wasm: Uint8Array.from(output.bytes), lines: output.lines };
}
