/** Section ids of the WebAssembly binary format. */
export const SECTION = {
  custom: 0,
  import: 2,
  memory: 5,
  global: 6,
  export: 7,
  code: 10,
  data: 11,
};
export const HEADER_BYTES = 8;

export class Reader {
  readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new RangeError('the module ends early');
    return byte;
  }

  /** LEB128. It also skips a signed number. */
  number(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.byte();
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  signedNumber(): number {
    const [start, value] = [this.at, this.number()];
    const range = 0x80 ** (this.at - start);
    return value < range / 2 ? value : value - range;
  }

  word(): number {
    return Buffer.from(this.take(4)).readUInt32LE();
  }

  /** Text that ends with a zero byte. */
  text(): string {
    const length = Math.max(0, this.bytes.indexOf(0, this.at) - this.at);
    return Buffer.from(this.take(length + 1)).toString('utf8', 0, length);
  }

  /** Bytes with their count before them. */
  sized(): Uint8Array {
    return this.take(this.number());
  }

  take(count: number): Uint8Array {
    return this.bytes.subarray(this.at, (this.at += count));
  }
}

/** LEB128 at its full five bytes, so that a size can be written before it is known. */
export function wide(value: number): number[] {
  return [0, 7, 14, 21, 28].map((shift) => ((value >>> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));
}

export function sectionsOf(module: Uint8Array): { id: number; body: Uint8Array }[] {
  const reader = new Reader(module, HEADER_BYTES);
  const sections = [];
  while (!reader.done) sections.push({ id: reader.byte(), body: reader.sized() });
  return sections;
}

/** Empty if the module has none of that name. */
export function customSection(module: Uint8Array, name: string): Uint8Array {
  for (const { id, body } of sectionsOf(module)) {
    const reader = new Reader(body);
    const found = id === SECTION.custom && Buffer.from(reader.sized()).toString() === name;
    if (found) return body.subarray(reader.at);
  }
  return new Uint8Array();
}

export const EXPORT = { function: 0, global: 3 };

/** The indices of what is exported of one kind, by name. */
export function exportsOf(section: Uint8Array, wanted = EXPORT.function): Map<string, number> {
  const reader = new Reader(section);
  const indices = new Map<string, number>();
  for (let left = reader.number(); left > 0; left--) {
    const name = Buffer.from(reader.sized()).toString();
    const [kind, index] = [reader.byte(), reader.number()];
    if (kind === wanted) indices.set(name, index);
  }
  return indices;
}

export const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branch: 0x0c,
  branchIf: 0x0d,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  globalGet: 0x23,
  globalSet: 0x24,
  const: 0x41,
  lessThan: 0x48,
  subtract: 0x6b,
  divS: 0x6d,
  divU: 0x6e,
  remS: 0x6f,
  remU: 0x70,
  or: 0x72,
  shiftLeft: 0x74,
  shiftRight: 0x76,
  memoryCopy: 0xfc0a,
  memoryFill: 0xfc0b,
};

/** For each run of opcodes that clang emits, how many numbers follow one. */
const OPERANDS: [first: number, last: number, numbers: number][] = [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [0x0b, 0x0b, 0],
  [0x0c, 0x0d, 1],
  [0x0f, 0x0f, 0],
  [0x10, 0x10, 1],
  [0x11, 0x11, 2],
  [0x1a, 0x1b, 0],
  [0x20, 0x24, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x45, 0xc4, 0],
  [0xfc00, 0xfc07, 0],
  [0xfc0a, 0xfc0a, 2],
  [0xfc0b, 0xfc0b, 1],
];
const [BRANCH_TABLE, F32_CONST, F64_CONST, PREFIX] = [0x0e, 0x43, 0x44, 0xfc];

const operandCounts = new Map<number, number>();
for (const [first, last, numbers] of OPERANDS)
  for (let op = first; op <= last; op++) operandCounts.set(op, numbers);

function countOperands(reader: Reader, op: number): number {
  const count = op === BRANCH_TABLE ? reader.number() + 1 : operandCounts.get(op);
  if (count === undefined) throw new RangeError(`unexpected instruction 0x${op.toString(16)}`);
  return count;
}

/** Steps over one instruction, and returns its opcode. */
export function readInstruction(reader: Reader): number {
  const first = reader.byte();
  const op = first === PREFIX ? (first << 8) + reader.number() : first;
  if (op === F32_CONST || op === F64_CONST) reader.at += op === F32_CONST ? 4 : 8;
  else for (let left = countOperands(reader, op); left > 0; left--) reader.number();
  return op;
}
