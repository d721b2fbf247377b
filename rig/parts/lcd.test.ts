import { expect } from 'chai';
import { lcd as part } from './lcd.ts';
import { desk } from './testing/desk.ts';

const PINS = { rs: 'D0', enable: 'D1', data: ['D2', 'D3', 'D4', 'D5'] };

function lcd(wiring: object = { pins: PINS }) {
  const it = desk({ kind: 'lcd', ...wiring });
  const nibble = (value: number, rs = 0) => {
    if ('i2c' in wiring)
      return it.send([0, 4, 0].map((enable) => ((value & 15) << 4) | 8 | enable | rs));
    for (const bit of [0, 1, 2, 3]) it.write(`data${bit}`, (value >> bit) & 1);
    it.write('rs', rs).pulse('enable', 1);
  };
  const byte = (value: number, rs: number) => {
    for (const half of [value >> 4, value]) nibble(half, rs);
    it.wait(40);
  };
  const self = Object.assign(it, {
    nibble,
    obey: (...codes: number[]) => (codes.forEach((code) => byte(code, 0)), self),
    print: (text: string) => (Buffer.from(text, 'latin1').forEach((code) => byte(code, 1)), self),
    clear: () => (self.obey(0x01).wait(1520), self),
    begin(mode = 0x28) {
      for (const value of [3, 3, 3, 2]) it.wait(4100 + Number(nibble(value) ?? 0));
      return self.obey(mode, 0x0c, 0x06).clear();
    },
  });
  return self;
}

describe('a character LCD', () => {
  for (const wiring of [{ pins: PINS }, { i2c: 0x27 }]) {
    it(`shows its rows through ${Object.keys(wiring)}, and nothing until it is initialised`, () => {
      expect(lcd(wiring).begin().print('Hi  ').obey(0xc2).print('there').values()).to.deep.equal([
        ['Hi', '  there'],
      ]);
      expect(lcd(wiring).clear().obey(0x80).print('Hello').values()).to.deep.equal([]);
    });
  }

  it('can be initialised again from the middle of a byte', () => {
    const it = lcd().begin();
    it.nibble(0);
    expect(it.begin().print('ok').value()).to.deep.equal(['ok', '']);
  });

  it('keeps 40 characters for each row, of which a 20 by 4 shows the rest two rows down', () => {
    const text = 'abcdefghijklmnopqrstuvwxyzabcdefghijklmnOP';
    expect(lcd().begin().print(text).value()).to.deep.equal(['abcdefghijklmnop', 'OP']);
    const large = lcd({ pins: PINS, columns: 20, rows: 4 }).begin().print(text);
    expect(large.value()).to.deep.equal([text.slice(0, 20), 'OP', text.slice(20, 40), '']);
  });

  it('has no second row in the mode for one line, and keeps its text while it is off', () => {
    expect(lcd().begin(0x20).print('a').obey(0xc0).print('b').value()).to.deep.equal(['a', '']);
    const it = lcd().begin().print('a');
    for (const code of [0x08, 0x0c]) it.wait(1e5).obey(code);
    expect(it.values()).to.deep.equal([
      ['a', ''],
      ['', ''],
      ['a', ''],
    ]);
  });

  it('shifts its display and its cursor, writes leftwards, and goes home', () => {
    const top = (use) => use(lcd().begin().print('abc')).value()[0];
    expect(top((it) => it.obey(0x18))).to.equal('bc');
    expect(top((it) => it.obey(0x1c, 0x1c))).to.equal('  abc');
    expect(top((it) => it.obey(0x10, 0x10).print('X'))).to.equal('aXc');
    expect(top((it) => it.obey(0x86, 0x04).print('XY'))).to.equal('abc  YX');
    expect(top((it) => it.obey(0x07).print('de'))).to.equal('cde');
    expect(top((it) => it.obey(0x18, 0x02).wait(1520).print('X'))).to.equal('Xbc');
  });

  it('misses what comes while it clears', () => {
    expect(lcd().begin().obey(0x01).print('lost').wait(2000).print('kept').value()).to.deep.equal([
      'kept',
      '',
    ]);
  });

  it("has its ROM's characters, and shows the sketch's own, as a line ending is, by their numbers", () => {
    const it = lcd()
      .begin()
      .obey(0x48)
      .print('\x1f'.repeat(8))
      .obey(0x80)
      .print('\x01\xdf\x7e\xff\xb1\r\n');
    expect(it.value()).to.deep.equal(['\x01°→█ｱ\x05\x02', '']);
    expect(part.sentence(it.value(), 'display')).to.include("shows println()'s line end");
  });

  it('gives its busy flag and its address through the backpack', () => {
    const it = lcd({ i2c: 0x3f }).begin().obey(0xc5);
    const status = () =>
      [0, 1].map(() => (it.send([0xf2, 0xf6]), it.fetch(1)[0] >> 4) + Number(!it.send([0xf2])));
    expect(status()).to.deep.equal([4, 5]);
    it.obey(0x01);
    expect(status()).to.deep.equal([8, 0]);
    expect(it.send([0], 0x27)).to.equal(false);
  });

  const REDRAWINGS = {
    'clears it without a pause': (it, text) => it.clear().print(text),
    'clears it, and takes 30 ms to read a sensor': (it, text) =>
      it.clear().wait(30e3).print(text).wait(15e3),
    'writes spaces over it first': (it, text) =>
      it.obey(0x80).print('      ').obey(0x80).print(text),
  };
  for (const [how, redraw] of Object.entries(REDRAWINGS)) {
    it(`gives only whole pictures of a sketch that ${how}`, () => {
      const it = lcd().begin();
      const texts = ['n=100', 'n=10', 'n=11'];
      for (const [at, text] of texts.entries()) while (it.us < (at + 1) * 1e6) redraw(it, text);
      const changes = it.changes();
      expect(changes.map(({ value }) => value[0])).to.deep.equal(texts);
      expect(changes[1].us).to.be.within(1e6, 1.1e6);
    });
  }
});
