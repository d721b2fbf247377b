// An SSD1306 on I2C, with a panel 128 pixels wide, mounted as on the usual modules.
import { z } from 'zod';
import { counted } from '../common/text.ts';
import { type Bitmap, litPixels, pixelsOf } from './bitmap.ts';
import { address } from './fields.ts';
import { definePart, type I2cDevice, type Socket } from './part.ts';

const [WIDTH, PAGES] = [128, 8];
/** A picture is whole once its last byte has come, or once nothing has for this long. */
const STILL_US = 25_000;
const RESTLESS_US = 250_000;
/** The panel is scanned about 100 times a second, and no eye follows half of that. */
const SHORTEST_FRAME_US = 20_000;

/** How many bytes follow each command that has any. */
const ARGUMENTS: Record<number, number> = {
  ...{ 0x20: 1, 0x21: 2, 0x22: 2, 0x23: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2a: 5, 0x81: 1, 0x8d: 1 },
  ...{ 0xa3: 2, 0xa8: 1, 0xad: 1, 0xd3: 1, 0xd5: 1, 0xd6: 1, 0xd9: 1, 0xda: 1, 0xdb: 1 },
};
const [HORIZONTAL, VERTICAL, BY_PAGE] = [0, 1, 2];

/** At power-up its display and its charge pump are off. */
class Ssd1306 implements I2cDevice {
  readonly #socket: Socket<Bitmap>;
  readonly #ram = new Uint8Array(WIDTH * PAGES);
  readonly #column = { at: 0, first: 0, last: WIDTH - 1 };
  readonly #page = { at: 0, first: 0, last: PAGES - 1 };
  readonly #panel = {
    ...{ isOn: false, isPumped: false, isInverse: false, isAllLit: false },
    ...{ isRemapped: false, scansUp: false, height: 64, startLine: 0, offset: 0 },
  };
  #mode = BY_PAGE;
  /** The last control byte, or undefined where one is due. */
  #control?: number;
  #command: number[] = [];
  /** The first and the last change that have not been shown. */
  #changesUs?: { first: number; last: number };
  #shownUs = -Infinity;

  constructor(socket: Socket<Bitmap>) {
    this.#socket = socket;
  }

  start(): void {
    this.#control = undefined;
  }

  write(us: number, byte: number): void {
    const control = this.#control;
    if (control === undefined) return void (this.#control = byte);
    if (control & 0x80) this.#control = undefined;
    if (control & 0x40) this.#store(us, byte);
    else if (this.#command.push(byte) > (ARGUMENTS[this.#command[0] ?? 0] ?? 0)) {
      const before = JSON.stringify(this.#panel);
      this.#obey(us, this.#command.splice(0));
      if (JSON.stringify(this.#panel) !== before) this.#changed(us);
    }
    if (!this.#changesUs) return;
    if (us - this.#changesUs.first >= RESTLESS_US) this.#show();
    else this.#socket.alarm(us + STILL_US, this.#show);
  }

  /** The status byte. Its memory cannot be read over I2C. */
  read(): number {
    return this.#panel.isOn ? 0x03 : 0x43;
  }

  #store(us: number, byte: number): void {
    const [column, page] = [this.#column, this.#page];
    // The remap turns round only what is written after it.
    const at = page.at * WIDTH + (this.#panel.isRemapped ? column.at : WIDTH - 1 - column.at);
    if (this.#ram[at] !== byte) this.#changed(us);
    this.#ram[at] = byte;
    const wraps = (pointer: typeof page, count: number): boolean => {
      const isLast = pointer.at === pointer.last;
      pointer.at = isLast ? pointer.first : (pointer.at + 1) % count;
      return isLast;
    };
    // A short panel is full before its window is, which a driver may leave open to the last page.
    const isAtFoot = page.at >= this.#lastPage();
    const isWhole =
      this.#mode === VERTICAL
        ? wraps(page, PAGES) && wraps(column, WIDTH)
        : wraps(column, WIDTH) && ((this.#mode === HORIZONTAL && wraps(page, PAGES)) || isAtFoot);
    if (isWhole && us - this.#shownUs >= SHORTEST_FRAME_US) {
      this.#shownUs = us;
      this.#show();
    }
  }

  /** The last page of its memory that is on the panel. */
  #lastPage(): number {
    const { height, startLine, offset } = this.#panel;
    return Math.min((((startLine + offset) % (8 * PAGES)) + height - 1) >> 3, PAGES - 1);
  }

  #obey(us: number, [code = 0, first = 0, second = 0]: number[]): void {
    const [column, page, panel, isOdd] = [this.#column, this.#page, this.#panel, code % 2 === 1];
    if (code < 0x10) column.at = (column.at & 0x70) | code;
    else if (code < 0x20) column.at = ((code & 7) << 4) | (column.at & 0xf);
    else if (code === 0x20) this.#mode = Math.min(first & 3, BY_PAGE);
    else if (code === 0x21) Object.assign(column, windowOf(first, second, WIDTH));
    else if (code === 0x22) Object.assign(page, windowOf(first, second, PAGES));
    else if (code === 0x2f) this.#socket.lacks(us, "the SSD1306's own scrolling");
    else if (code >= 0x40 && code < 0x80) panel.startLine = code - 0x40;
    else if (code === 0x8d) panel.isPumped = (first & 0x04) !== 0;
    else if (code === 0xa0 || code === 0xa1) panel.isRemapped = isOdd;
    else if (code === 0xa4 || code === 0xa5) panel.isAllLit = isOdd;
    else if (code === 0xa6 || code === 0xa7) panel.isInverse = isOdd;
    else if (code === 0xa8 && (first & 0x3f) >= 15) panel.height = (first & 0x3f) + 1;
    else if (code === 0xae || code === 0xaf) panel.isOn = isOdd;
    else if (code >= 0xb0 && code < 0xb8) page.at = code - 0xb0;
    else if (code >= 0xc0 && code < 0xd0) panel.scansUp = code >= 0xc8;
    else if (code === 0xd3) panel.offset = first & 0x3f;
  }

  #changed(us: number): void {
    (this.#changesUs ??= { first: us, last: us }).last = us;
  }

  readonly #show = (): void => {
    if (this.#changesUs) this.#socket.show(this.#changesUs.last, this.#picture());
    this.#changesUs = undefined;
  };

  #picture(): Bitmap {
    const { isOn, isPumped, isInverse, isAllLit, scansUp, height, startLine, offset } = this.#panel;
    const bits = new Uint8Array(WIDTH * Math.ceil(height / 8));
    for (let y = 0; y < height && isOn && isPumped; y++) {
      const row = ((scansUp ? y : height - 1 - y) + startLine + offset) % (8 * PAGES);
      for (let x = 0; x < WIDTH; x++) {
        const bit = ((this.#ram[(row >> 3) * WIDTH + x] ?? 0) >> (row & 7)) & 1;
        const at = (y >> 3) * WIDTH + x;
        if (isAllLit || bit !== Number(isInverse)) bits[at] = (bits[at] ?? 0) | (1 << (y & 7));
      }
    }
    return bitmapOf(height, bits);
  }
}

function windowOf(first: number, last: number, count: number): object {
  return { at: first % count, first: first % count, last: last % count };
}

function bitmapOf(height: number, bits: Uint8Array): Bitmap {
  return { width: WIDTH, height, bits: btoa(String.fromCharCode(...bits)) };
}

function text(bitmap: Bitmap): string {
  const lit = litPixels(bitmap);
  if (lit.length === 0) return 'blank';
  const span = (values: number[]): string => `${Math.min(...values)} to ${Math.max(...values)}`;
  const [xs, ys] = [span(lit.map(([x]) => x)), span(lit.map(([, y]) => y))];
  return `${counted(lit.length, 'pixel')} lit, in x ${xs} and y ${ys}`;
}

const ADDRESSES = [0x3c, 0x3d];

export const oled = definePart({
  schema: z.strictObject({
    kind: z.literal('oled'),
    i2c: address(ADDRESSES, '0x3C or 0x3D, which a module prints as 0x78 or 0x7A').default(0x3c),
  }),
  noun: 'display',
  addresses: ADDRESSES,
  initial: () => bitmapOf(8 * PAGES, new Uint8Array(WIDTH * PAGES)),
  model: ({ i2c }, socket) => ({ devices: { [i2c]: new Ssd1306(socket) } }),
  read: (bitmap) => ({ width: bitmap.width, height: bitmap.height, pixel: pixelsOf(bitmap) }),
  text,
  sentence: (bitmap, label) =>
    `the ${label} ${text(bitmap) === 'blank' ? 'was blank' : `had ${text(bitmap)}`}`,
  isBitmap: true,
  drawing: (bitmap) => {
    const imageData = new ImageData(WIDTH, 8 * PAGES);
    for (const [x, y] of litPixels(bitmap))
      imageData.data.set([170, 225, 255, 255], 4 * (y * WIDTH + x));
    return { element: 'ssd1306', properties: { imageData } };
  },
});
