// A character LCD: an HD44780 on four data lines, or behind the usual PCF8574 on I2C.
import { z } from 'zod';
import { listed, printable, quoted } from '../common/text.ts';
import { address, pin, range } from './fields.ts';
import { definePart, type I2cDevice, type Socket } from './part.ts';

/** How long it is deaf after an instruction: "clear" and "home", or any other. */
const [SLOW_US, QUICK_US] = [1520, 37];
const SPACE = 0x20;

/** Where its ROM, the A00, is not ASCII. 0xDF serves everyone as the degree sign. */
const ROM: Record<number, string> = {
  ...{ 0x5c: '¥', 0x7e: '→', 0x7f: '←', 0xdf: '°', 0xe0: 'α', 0xe1: 'ä', 0xe2: 'β', 0xe3: 'ε' },
  ...{ 0xe4: 'µ', 0xe5: 'σ', 0xe6: 'ρ', 0xe8: '√', 0xec: '¢', 0xee: 'ñ', 0xef: 'ö', 0xf2: 'θ' },
  ...{ 0xf3: '∞', 0xf4: 'Ω', 0xf5: 'ü', 0xf6: 'Σ', 0xf7: 'π', 0xfd: '÷', 0xfe: ' ', 0xff: '█' },
};

/** By code. The sketch's own eight characters are "\x00" to "\x07". */
const CHARACTERS = range(0, 0xff).map((code) => {
  if (code < 0x10) return String.fromCharCode(code & 7);
  if (code < SPACE || (code >= 0x80 && code <= 0xa0)) return ' ';
  return (
    ROM[code] ?? String.fromCharCode(code < 0x80 ? code : code < 0xe0 ? 0xfec0 + code : 0xfffd)
  );
});

/** A picture is whole once nothing has been written for this long. */
const STILL_US = 10_000;
/** One that only lacks some of the last is taken for a redrawing, unless it stays: at rest, or among writes. */
const [ERASED_US, RESTLESS_US] = [60_000, 250_000];

/** Picks out the pictures that a person would read, and leaves out those that are half drawn. */
class Eye {
  readonly #socket: Socket<string[]>;
  readonly #look: () => string[];
  #shown: string[];
  #erased?: { rows: string[]; us: number; sinceUs: number };
  #changedUs = 0;
  #lookedUs = Infinity;

  constructor(socket: Socket<string[]>, look: () => string[]) {
    this.#socket = socket;
    this.#look = look;
    this.#shown = look();
  }

  written(us: number, hasChanged: boolean): void {
    if (hasChanged) this.#changedUs = us;
    this.#lookedUs = Math.min(this.#lookedUs, us);
    if (us - this.#lookedUs >= RESTLESS_US) this.glance(us);
    this.#socket.alarm(us + STILL_US, (dueUs) => {
      this.glance(dueUs);
      if (this.#erased)
        this.#socket.alarm(us + ERASED_US, () => this.#show(this.#look(), this.#changedUs));
    });
  }

  /** The sketch may have finished a picture. */
  glance(nowUs: number): void {
    const [rows, us] = [this.#look(), this.#changedUs];
    const inkOf = (picture: string[]): number => picture.join('').replaceAll(' ', '').length;
    const addsNothing = rows.every((row, y) =>
      [...row].every((character, x) => character === ' ' || character === this.#shown[y]?.[x]),
    );
    this.#lookedUs = Infinity;
    if (!addsNothing || inkOf(rows) === inkOf(this.#shown)) return this.#show(rows, us);
    const erased = (this.#erased ??= { rows, us, sinceUs: nowUs });
    if (inkOf(rows) > inkOf(erased.rows)) Object.assign(erased, { rows, us });
    if (nowUs - erased.sinceUs >= RESTLESS_US) this.#show(erased.rows, erased.us);
  }

  #show(rows: string[], us: number): void {
    this.#socket.show(us, (this.#shown = rows));
    this.#erased = undefined;
  }
}

/** At power-up it takes eight bits at a time, has one line, and its display is off. */
class Hd44780 {
  readonly #size: { columns: number; rows: number };
  readonly #eye: Eye;
  readonly #text = new Uint8Array(128).fill(SPACE);
  readonly #glyphs = new Uint8Array(64);
  #memory = this.#text;
  #address = 0;
  #shift = 0;
  #entry = { step: 1, shifts: false };
  #mode = { isWide: true, hasTwoLines: false };
  #isOn = false;
  #highNibble?: number;
  #busyUntilUs = 0;
  /** Where it last wrote, while a picture is being drawn. */
  #writtenAt?: number;

  constructor(size: { columns: number; rows: number }, socket: Socket<string[]>) {
    this.#size = size;
    this.#eye = new Eye(socket, () => this.#rows());
  }

  /** E has fallen. */
  strobe(us: number, nibble: number, isData: boolean, isRead = false): void {
    if (us < this.#busyUntilUs && !isRead) return;
    if (!this.#mode.isWide && this.#highNibble === undefined)
      return void (this.#highNibble = nibble);
    const byte = this.#highNibble === undefined ? nibble << 4 : (this.#highNibble << 4) | nibble;
    this.#highNibble = undefined;
    if (isRead) return void (isData && this.#move(this.#entry.step));
    this.#busyUntilUs = us + (!isData && byte > 0 && byte < 4 ? SLOW_US : QUICK_US);
    this.#eye.written(us, isData ? this.#write(byte) : this.#instruct(us, byte));
  }

  /** What it puts on D4 to D7 in a read: a byte of its memory, or the busy flag and the address. */
  nibbleAt(us: number, isData: boolean): number {
    const status = (us < this.#busyUntilUs ? 0x80 : 0) | this.#address;
    const byte = isData ? (this.#memory[this.#address] ?? 0) : status;
    return this.#highNibble === undefined ? byte >> 4 : byte & 0xf;
  }

  /** These two return whether the picture may have changed. */
  #write(byte: number): boolean {
    const { step, shifts } = this.#entry;
    const [isText, isNew] = [this.#memory === this.#text, this.#memory[this.#address] !== byte];
    this.#memory[this.#address] = byte;
    if (isText) this.#writtenAt = this.#address;
    this.#move(step);
    if (isText && shifts) this.#shift += step;
    return isText && (isNew || shifts);
  }

  #instruct(us: number, byte: number): boolean {
    const has = (bit: number): boolean => (byte & bit) !== 0;
    if (byte >= 0x80) this.#goTo(us, byte & 0x7f);
    else if (byte >= 0x40) [this.#memory, this.#address] = [this.#glyphs, byte & 0x3f];
    else if (byte >= 0x20) this.#mode = { isWide: has(0x10), hasTwoLines: has(0x08) };
    else if (byte >= 0x18) this.#shift += has(0x04) ? -1 : 1;
    else if (byte >= 0x10) this.#move(has(0x04) ? 1 : -1);
    else if (byte >= 0x08) this.#isOn = has(0x04);
    else if (byte >= 0x04) this.#entry = { step: has(0x02) ? 1 : -1, shifts: has(0x01) };
    else if (byte > 0) {
      this.#goTo(us, 0);
      this.#shift = 0;
      if (byte === 1) this.#text.fill(SPACE);
      if (byte === 1) this.#entry.step = 1;
    }
    return byte < 0x40;
  }

  #goTo(us: number, to: number): void {
    if (this.#writtenAt !== undefined && this.#placeOf(to) <= this.#placeOf(this.#writtenAt)) {
      this.#eye.glance(us);
      this.#writtenAt = undefined;
    }
    [this.#memory, this.#address] = [this.#text, to];
  }

  /** An address's place in the order of reading. */
  #placeOf(address: number): number {
    const { columns, rows } = this.#size;
    return address + (rows > 2 && address % 0x40 >= columns ? 0x80 : 0);
  }

  /** Two lines are 40 bytes each, from 0x00 and from 0x40, and one runs on into the other. */
  #move(step: number): void {
    const next = this.#address + step;
    const ends: Record<number, number> = this.#mode.hasTwoLines
      ? { [-1]: 0x67, 0x28: 0x40, 0x3f: 0x27, 0x68: 0 }
      : { [-1]: 0x4f, 0x50: 0 };
    this.#address = this.#memory === this.#glyphs ? next & 0x3f : (ends[next] ?? next & 0x7f);
  }

  /** The third and fourth rows go on from the first and second. */
  #rows(): string[] {
    const [{ columns, rows }, { hasTwoLines }] = [this.#size, this.#mode];
    const length = hasTwoLines ? 40 : 80;
    return range(0, rows - 1).map((row) => {
      if (!this.#isOn || (row % 2 === 1 && !hasTwoLines)) return '';
      const first = (row >> 1) * columns + (this.#shift % length) + length;
      return range(first, first + columns - 1)
        .map((at) => CHARACTERS[this.#text[(row % 2) * 0x40 + (at % length)] ?? SPACE])
        .join('')
        .replace(/ +$/, '');
    });
  }
}

/** The PCF8574's P0 to P3 are RS, R/W, E and the backlight, and its P4 to P7 the data. All start high. */
const [RS, RW, E] = [0x01, 0x02, 0x04];

function backpack(chip: Hd44780): I2cDevice {
  let port = 0xff;
  return {
    write: (us, byte) => {
      if (port & E && !(byte & E)) chip.strobe(us, port >> 4, (port & RS) !== 0, (port & RW) !== 0);
      port = byte;
    },
    read: (us) =>
      port & RW && port & E ? port & ((chip.nibbleAt(us, (port & RS) !== 0) << 4) | 0xf) : port,
  };
}

const ADDRESSES = [...range(0x20, 0x27), ...range(0x38, 0x3f)];
const ROW_NAMES = [
  ['row'],
  ['top row', 'bottom row'],
  [],
  ['top row', 'second', 'third', 'bottom row'],
];

/** Its value is its rows, with no spaces at their ends. */
export const lcd = definePart({
  schema: z
    .strictObject({
      kind: z.literal('lcd'),
      columns: z.int().min(8).max(40).default(16),
      rows: z.literal([1, 2, 4], 'must be 1, 2 or 4').default(2),
      i2c: address(ADDRESSES, '0x20 to 0x27, or 0x38 to 0x3F').optional(),
      pins: z
        .strictObject({
          rs: pin,
          enable: pin,
          data: z.array(pin).length(4, 'must be the four pins for D4 to D7'),
        })
        .optional(),
    })
    .refine(({ i2c, pins }) => !i2c !== !pins, 'needs either i2c or pins')
    .refine(({ columns, rows }) => columns * rows <= 80, 'can have 80 characters at most'),
  noun: 'display',
  addresses: ADDRESSES,
  initial: ({ rows }) => Array<string>(rows).fill(''),
  model: (signal, socket) => {
    const chip = new Hd44780(signal, socket);
    if (signal.i2c !== undefined) return { devices: { [signal.i2c]: backpack(chip) } };
    const bit = (n: number): number => Number(socket.isHigh(`data${n}`)) << n;
    return {
      edge: (us, role, isHigh) => {
        if (role === 'enable' && !isHigh)
          chip.strobe(us, bit(0) | bit(1) | bit(2) | bit(3), socket.isHigh('rs'));
      },
    };
  },
  text: (rows) => (rows.join('') ? printable(rows.join(' | ')) : 'blank'),
  sentence: (rows, label) => {
    if (!rows.join('')) return `the ${label} showed nothing`;
    const names = ROW_NAMES[rows.length - 1] ?? [];
    const read = rows.map(
      (row, y) => `the ${names[y]} ${row ? `read ${quoted(row)}` : 'was blank'}`,
    );
    const hasLineEnd = rows.some((row) => row.includes('\x05\x02'));
    return (
      listed(read) + (hasLineEnd ? ", where \\x05\\x02 is how it shows println()'s line end" : '')
    );
  },
  drawing: (rows, { columns, i2c }) => {
    const codes = [...rows.map((row) => row.padEnd(columns)).join('')].map((character) =>
      character === ' ' ? SPACE : character < ' ' ? 0xff : CHARACTERS.indexOf(character),
    );
    const size = { numCols: columns, numRows: rows.length };
    const pins = i2c === undefined ? 'full' : 'i2c';
    return {
      element: 'lcd1602',
      properties: { ...size, pins, characters: Uint8Array.from(codes) },
    };
  },
  fiveVolts: ['sda', 'scl'],
});
