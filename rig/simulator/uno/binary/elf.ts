// What the rig needs of a 32-bit ELF file for an AVR.
import { Reader } from '../../compiler/wasm-binary.ts';
import type { Blocks } from './hex.ts';

const MAGIC = '\x7fELF';
const MACHINE_AVR = 83;
const LOADED = 1;
const SYMBOL_BYTES = 16;
/** The linker gives RAM the addresses from here up. */
const RAM_BASE = 0x800000;

export interface Elf {
  blocks: Blocks;
  /** The chip that it was built for, such as `atmega328p`. */
  chip?: string;
  /** Empty if there is none of that name. */
  section(name: string): Uint8Array;
  /** The bytes that these sections take on the chip. */
  sizeOf(...names: string[]): number;
  /** Addresses in the flash or in RAM, without the suffixes that the optimiser adds to names. */
  symbols: Map<string, number>;
}

export const isElf = (bytes: Uint8Array): boolean =>
  String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;

export function readElf(bytes: Uint8Array): Elf {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const half = (at: number): number => view.getUint16(at, true);
  const word = (at: number): number => view.getUint32(at, true);
  const table = (start: number, size: number, length: number): number[] =>
    Array.from({ length }, (_, index) => start + index * size);
  if (half(18) !== MACHINE_AVR) throw new Error('it was built for another processor');

  const headers = table(word(32), half(46), half(48));
  const namesAt = word((headers[half(50)] ?? 0) + 16);
  const sections = new Map(
    headers.map((at) => [
      new Reader(bytes, namesAt + word(at)).text(),
      { start: word(at + 16), size: word(at + 20) },
    ]),
  );
  const section = (name: string): Uint8Array => {
    const { start = 0, size = 0 } = sections.get(name) ?? {};
    return bytes.subarray(start, start + size);
  };
  const [entries, names] = [sections.get('.symtab')?.start ?? 0, section('.strtab')];
  const symbols = table(entries, SYMBOL_BYTES, section('.symtab').length / SYMBOL_BYTES).map(
    (at) =>
      [new Reader(names, word(at)).text().replace(/\..*/, ''), word(at + 4) % RAM_BASE] as const,
  );
  const blocks = table(word(28), half(42), half(44))
    .filter((at) => word(at) === LOADED && word(at + 12) < RAM_BASE && word(at + 16) > 0)
    .map(
      (at) => [word(at + 12), bytes.subarray(word(at + 4), word(at + 4) + word(at + 16))] as const,
    );
  return {
    blocks: new Map(blocks),
    chip: /\bat[a-z]+\d\w*/.exec(
      Buffer.from(section('.note.gnu.avr.deviceinfo')).toString('latin1'),
    )?.[0],
    section,
    sizeOf: (...wanted) => wanted.reduce((sum, name) => sum + (sections.get(name)?.size ?? 0), 0),
    symbols: new Map(symbols),
  };
}
