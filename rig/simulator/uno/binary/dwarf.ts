// Reads from DWARF 2 to 4 which function, and which line, each instruction comes from. The IDE's build
// inlines setup(), loop() and much of the core into main(), so its symbols alone say little.
import { readHeader, readSequence } from '../../compiler/line-table.ts';
import { Reader } from '../../compiler/wasm-binary.ts';
import type { Elf } from './elf.ts';

const TAG = { unit: 0x11, inlined: 0x1d, function: 0x2e };
// prettier-ignore
const AT = {
  name: 0x03, lines: 0x10, low: 0x11, high: 0x12, origin: 0x31, specification: 0x47, ranges: 0x55,
  callFile: 0x58, callLine: 0x59,
};
const FORM = { address: 0x01, string: 0x08, pooledString: 0x0e };
/** The bytes of each form that has a fixed size. */
// prettier-ignore
const SIZES: Record<number, number> = {
  0x01: 4, 0x05: 2, 0x06: 4, 0x07: 8, 0x0b: 1, 0x0c: 1, 0x0e: 4, 0x10: 4, 0x11: 1, 0x12: 2, 0x13: 4,
  0x14: 8, 0x17: 4, 0x19: 0, 0x20: 8,
};
/** The bytes of the length before each form of block, or 0 for LEB128. */
const BLOCKS: Record<number, number> = { 0x03: 2, 0x04: 4, 0x09: 0, 0x0a: 1, 0x18: 0 };
const isWithinUnit = (form: number): boolean => form >= 0x11 && form <= 0x15;
const MOST_LINKS = 4;

/** A function, and the line of it that is running. */
export interface Frame {
  name: string;
  path: string;
  line: number;
}

interface Entry {
  tag: number;
  values: Map<number, number>;
  name?: string;
  /** The function that it lies in. */
  outer?: Entry;
  /** Its unit's files. */
  paths: string[];
}

interface Shape {
  tag: number;
  hasChildren: boolean;
  fields: [attribute: number, form: number][];
}

const fixed = (reader: Reader, bytes: number): number =>
  reader.take(bytes).reduceRight((sum, byte) => sum * 256 + byte, 0);

function readShapes(reader: Reader): Map<number, Shape> {
  const shapes = new Map<number, Shape>();
  for (let code; (code = reader.number());) {
    const shape: Shape = { tag: reader.number(), hasChildren: reader.byte() !== 0, fields: [] };
    for (let field; (field = [reader.number(), reader.number()] as const)[0];)
      shape.fields.push([...field]);
    shapes.set(code, shape);
  }
  return shapes;
}

function readValue(reader: Reader, form: number, strings: Uint8Array): number | string {
  const [size, lengthSize] = [SIZES[form], BLOCKS[form]];
  if (form === FORM.string) return reader.text();
  if (form === FORM.pooledString) return new Reader(strings, reader.word()).text();
  if (size !== undefined) return fixed(reader, size);
  if (lengthSize === undefined) return reader.number();
  return reader.take(lengthSize ? fixed(reader, lengthSize) : reader.number()).length;
}

class Dwarf {
  /** By word of the flash: the innermost function, and the line. */
  readonly #functions: (Entry | undefined)[];
  readonly #lines: (Omit<Frame, 'name'> | undefined)[];
  readonly #entries = new Map<number, Entry>();
  readonly #elf: Elf;

  constructor(elf: Elf, words: number) {
    this.#elf = elf;
    this.#functions = new Array(words);
    this.#lines = new Array(words);
    const reader = new Reader(elf.section('.debug_info'));
    while (!reader.done) this.#readUnit(reader);
  }

  framesAt(word: number): Frame[] {
    const frames: Frame[] = [];
    let [entry, place] = [this.#functions[word], this.#lines[word]];
    if (place && !entry) return [{ name: '', ...place }];
    while (entry && place) {
      frames.unshift({ name: this.#nameOf(entry), ...place });
      const { values, paths, tag, outer }: Entry = entry;
      place = {
        path: paths[values.get(AT.callFile) ?? 0] ?? '',
        line: values.get(AT.callLine) ?? 0,
      };
      entry = tag === TAG.inlined ? outer : undefined;
    }
    return frames;
  }

  #nameOf(entry: Entry | undefined, links = MOST_LINKS): string {
    const link = entry?.values.get(AT.origin) ?? entry?.values.get(AT.specification);
    return (
      entry?.name ?? (link && links > 0 ? this.#nameOf(this.#entries.get(link), links - 1) : '')
    );
  }

  #readUnit(reader: Reader): void {
    const start = reader.at;
    const end = reader.word() + reader.at;
    const version = fixed(reader, 2);
    if (version > 4) return void (reader.at = end);
    const shapes = readShapes(new Reader(this.#elf.section('.debug_abbrev'), reader.word()));
    reader.at++; // the size of an address
    const strings = this.#elf.section('.debug_str');
    const around: (Entry | undefined)[] = [];
    let [paths, base] = [[] as string[], 0];
    while (reader.at < end) {
      const at = reader.at;
      const shape = shapes.get(reader.number());
      if (!shape) {
        around.pop();
        continue;
      }
      const entry: Entry = { tag: shape.tag, values: new Map(), outer: around.at(-1), paths };
      for (const [attribute, form] of shape.fields) {
        const value = readValue(reader, form, strings);
        const isLength = attribute === AT.high && form !== FORM.address;
        const from = isWithinUnit(form) ? start : isLength ? (entry.values.get(AT.low) ?? 0) : 0;
        if (typeof value === 'number') entry.values.set(attribute, from + value);
        else if (attribute === AT.name) entry.name = value;
      }
      if (shape.tag === TAG.unit)
        [paths, base] = [
          this.#readLines(entry.values.get(AT.lines)),
          entry.values.get(AT.low) ?? 0,
        ];
      const isFunction = shape.tag === TAG.function || shape.tag === TAG.inlined;
      if (isFunction) this.#entries.set(at, entry);
      if (isFunction) this.#place(entry, base);
      if (shape.hasChildren) around.push(isFunction ? entry : entry.outer);
    }
  }

  /** The linker gives code that it dropped the address 0. */
  #place(entry: Entry, base: number): void {
    const { values } = entry;
    const fill = (low = 0, high = 0): unknown =>
      low > 0 && this.#functions.fill(entry, low / 2, high / 2);
    if (!values.has(AT.ranges)) return void fill(values.get(AT.low), values.get(AT.high));
    const ranges = new Reader(this.#elf.section('.debug_ranges'), values.get(AT.ranges));
    for (;;) {
      const [low, high] = [ranges.word(), ranges.word()];
      if (high === 0) return;
      fill(base + low, base + high);
    }
  }

  /** Returns the unit's files. */
  #readLines(at: number | undefined): string[] {
    if (at === undefined) return [];
    const section = new Reader(this.#elf.section('.debug_line'), at);
    const unit = new Reader(section.take(section.word()));
    const header = readHeader(unit);
    while (!unit.done) {
      const rows = readSequence(unit, header);
      if (rows[0]?.address === 0) continue;
      rows.forEach(({ address, file, line }, index) => {
        const end = rows[index + 1]?.address ?? address;
        this.#lines.fill({ path: header.paths[file] ?? '', line }, address / 2, end / 2);
      });
    }
    return header.paths;
  }
}

/** For each word of the flash, the functions that its instruction lies in, from the outermost in. */
export function readFrames(elf: Elf, words: number): Frame[][] {
  const dwarf = new Dwarf(elf, words);
  return Array.from({ length: words }, (_, word) => dwarf.framesAt(word));
}
