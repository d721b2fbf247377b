import { expect } from 'chai';
import { desk } from './testing/desk.ts';

const [PUMP, UPRIGHT, ON] = [[0x8d, 0x14], [0xa1, 0xc8], 0xaf];

function oled(...setUp) {
  const it = desk({ kind: 'oled', i2c: 0x3c });
  const self = Object.assign(it, {
    obey: (...codes) => (it.send([0x00, ...codes.flat()]), self),
    draw: (...bytes) => (it.send([0x40, ...bytes.flat()]), self),
    /** As `x,y`, row by row. */
    lit() {
      const { width, height, pixel } = it.value();
      const all = Array.from({ length: width * height }, (_, at) => [
        at % width,
        Math.floor(at / width),
      ]);
      return all.filter(([x, y]) => pixel(x, y)).join(' ');
    },
  });
  return self.obey(...setUp);
}

const ready = (...more) => oled(PUMP, UPRIGHT, ON, ...more);

describe('an OLED', () => {
  it('shows nothing until both its display and its charge pump are on', () => {
    for (const setUp of [[], [PUMP], [ON]])
      expect(
        oled(UPRIGHT, ...setUp)
          .draw(0xff)
          .values(),
      ).to.deep.equal([]);
    expect(oled(UPRIGHT).draw(0x81).obey(PUMP, ON).lit()).to.equal('0,0 0,7');
  });

  it('is upside down until its columns and rows are turned round', () => {
    expect(oled(PUMP, ON).draw(1).lit()).to.equal('127,63');
  });

  it('runs through a page, along a window or down it, by its mode', () => {
    expect(ready(0xb2, 0x0f, 0x17).draw(1, 2).lit()).to.equal('127,16 0,17');
    const window = [0x21, 4, 5, 0x22, 1, 2];
    expect(ready(0x20, 0, window).draw(1, 1, 1).lit()).to.equal('4,8 5,8 4,16');
    expect(ready(0x20, 1, window).draw(1, 1, 2).lit()).to.equal('4,8 5,9 4,16');
  });

  it('takes a command that comes a byte at a time, and a control byte for each byte', () => {
    const it = oled();
    for (const code of [...PUMP, ...UPRIGHT]) it.obey(code);
    it.send([0x80, ON, 0xc0, 0x02, 0x80, 0x05, 0x40, 0x01]);
    expect(it.lit()).to.equal('5,0 0,1');
  });

  it('is as tall as its multiplex ratio, and inverts, and starts at another line', () => {
    const { height, pixel } = ready(0xa8, 31, 0xa7).draw(1).value();
    expect([height, pixel(0, 0), pixel(127, 31), pixel(0, 32), pixel(-1, 0)]).to.deep.equal([
      32,
      false,
      true,
      false,
      false,
    ]);
    expect(ready(0x41).draw(4).lit()).to.equal('0,1');
  });

  it('gives each frame whole, though they follow with no pause, and none that is the same', () => {
    const it = ready(0x20, 0);
    for (const byte of [1, 2, 2, 3]) it.draw(Array(1024).fill(byte));
    const bytes = it.values().map(({ bits }) => [...new Set(Buffer.from(bits, 'base64'))]);
    expect(bytes).to.deep.equal([[1], [2], [3]]);
  });

  it('gives whole frames on a short panel, though the window runs on below it', () => {
    const frames = Array.from({ length: 40 }, (_, n) => [n + 1]);
    for (const [startLine, firstPage, first, last] of [
      [0, 0, 0, 127],
      [0, 0, 32, 95],
      [32, 4, 0, 127],
      [8, 1, 0, 127],
    ]) {
      const it = ready(0xa8, 31, 0x40 + startLine, 0x20, 0).wait(1e5);
      for (const [byte] of frames) {
        it.obey(0x22, firstPage, 0xff, 0x21, first, last);
        it.draw(Array(4 * (last - first + 1)).fill(byte)).wait(15e3);
      }
      const bytes = it
        .values()
        .map(({ bits }) => [...new Set(Buffer.from(bits, 'base64'))].filter(Boolean));
      expect(bytes.filter(({ length }) => length > 0)).to.deep.equal(frames);
    }
  });

  it('says that it cannot scroll', () => {
    const { events } = ready(0x26, 0, 0, 0, 7, 0, 0xff, 0x2f);
    expect(events.at(-1)).to.include({ type: 'lacking', what: "the SSD1306's own scrolling" });
  });
});
