import type { LineRow, Loop, WasmProgram } from '../program.ts';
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
const GLOBAL_EXPORT = 3;

interface Instruction {
  op: number;
  start: number;
  end: number;
}

/** The new module, and the line table as it moves with the code. */
class Output {
  readonly bytes: number[] = [];
  readonly lines: LineRow[] = [];
  readonly loops: Loop[] = [];
  readonly #oldLines: readonly LineRow[];

  constructor(oldLines: readonly LineRow[]) {
    this.#oldLines = oldLines;
  }

  write(bytes: readonly number[]): void {
    for (const byte of bytes) this.bytes.push(byte);
  }

  copy(from: Uint8Array, start: number, end = from.length): void {
    for (let at = start; at < end; at++) this.bytes.push(from[at] ?? 0);
  }

  sized(writeContent: () => void): void {
    const start = this.bytes.push(...wide(0));
    writeContent();
    wide(this.bytes.length - start).forEach((byte, at) => (this.bytes[start - 5 + at] = byte));
  }

  openLoop(metering: Metering): Loop {
    const bit = this.loops.length % 32;
    this.write(metering.enterLoop(bit));
    const loop = { start: this.bytes.length, end: Infinity, bit };
    this.loops.push(loop);
    return loop;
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
  output.copy(code.bytes, start, code.at);

  const instructions: Instruction[] = [];
  while (code.at < end)
    instructions.push({ start: code.at, op: readInstruction(code), end: code.at });
  // A function that calls nothing can neither recurse nor run for long outside a loop.
  const calls = instructions.some(({ op }) => op === OP.call || op === OP.callIndirect);
  if (calls) output.write(metering.enter);

  /** The blocks that are open, with the loop of the sketch's that each is, if any. */
  const blocks: (Loop | undefined)[] = [];
  instructions.forEach(({ op, start, end }, index) => {
    output.reach(start);
    const row = output.lines.at(-1);
    const isOwn = row?.file !== undefined && row.library === undefined;
    if (isOwn && (op === OP.call || op === OP.callIndirect))
      output.write(metering.site(row.isNear ? 0 : output.lines.length));
    if (op === OP.block || op === OP.if || op === OP.loop)
      blocks.push(op === OP.loop && isOwn ? output.openLoop(metering) : undefined);
    const loop = op === OP.end ? blocks.pop() : undefined;
    if (loop) loop.end = output.bytes.length;
    if ((op === OP.branch || op === OP.branchIf) && isOwn && !row.isNear) {
      // The branch back to its start has the line of the `while` or the `for`.
      const target = blocks.at(-1 - new Reader(code.bytes, start + 1).number());
      if (target) Object.assign(target, { file: row.file, line: row.line });
    }
    if (index % STRETCH === STRETCH - 1) output.write(metering.burn(STRETCH));
    if (op === OP.memoryCopy || op === OP.memoryFill) output.write(metering.bulk);
    if (calls && (op === OP.return || index === instructions.length - 1))
      output.write(metering.leave);
    const byConstant = instructions[index - 1]?.op === OP.const;
    const division = byConstant ? undefined : metering.divisions.get(op);
    if (division) output.write(division);
    else output.copy(code.bytes, start, end);
    if (op !== OP.loop) return;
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
      if (metering.helpers.has(index)) output.copy(code.bytes, code.at, (code.at = end));
      else meterFunction(code, end, metering, output);
    });
  }
}

/**
 * Rewrites a linked module, its libraries included, to count its own work and the depth of its calls, to say
 * which call it is making and which loops it enters, and to divide by zero as a board does. `lines` has offsets
 * into the code section; the result's are into the new module, as V8's stack traces give them.
 */
export function meter(
  module: Uint8Array,
  lines: readonly LineRow[],
): Pick<WasmProgram, 'wasm' | 'lines' | 'loops'> {
  const sections = sectionsOf(module).filter(({ id }) => id !== SECTION.custom);
  const bodyOf = (id: number): Uint8Array =>
    sections.find((section) => section.id === id)?.body ?? Uint8Array.of(0);
  // The linker lets a program import nothing but functions.
  const importCount = new Reader(bodyOf(SECTION.import)).number();
  const globalCount = new Reader(bodyOf(SECTION.global)).number();
  const metering = new Metering(globalCount, exportsOf(bodyOf(SECTION.export)));

  const exported = Object.entries(metering.exported).map(([name, index]) => [
    ...[name.length, ...Buffer.from(name)],
    ...[GLOBAL_EXPORT, ...wide(index)],
  ]);

  const output = new Output(lines);
  output.copy(module, 0, HEADER_BYTES);
  for (const { id, body } of sections) {
    const reader = new Reader(body);
    output.write([id]);
    output.sized(() => {
      if (id === SECTION.code) return meterCode(reader, importCount, metering, output);
      if (id === SECTION.global) output.write(wide(reader.number() + Metering.GLOBALS.length));
      if (id === SECTION.export) output.write(wide(reader.number() + exported.length));
      output.copy(body, reader.at);
      if (id === SECTION.export) output.write(exported.flat());
      if (id === SECTION.global) output.write(Metering.GLOBALS.flat());
    });
    if (id === SECTION.code) output.reach(Infinity);
  }
  return { wasm: Uint8Array.from(output.bytes), lines: output.lines, loops: output.loops };
}
