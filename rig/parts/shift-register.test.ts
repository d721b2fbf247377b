import { expect } from 'chai';
import { desk } from './testing/desk.ts';

const register = () =>
  desk({ kind: 'shift-register', pins: { data: 'D10', clock: 'D8', latch: 'D2' } });

function shifted(bits: string, it = register()) {
  for (const bit of bits) it.write('data', bit === '1').pulse('clock', 1);
  return it;
}

describe('a shift register', () => {
  it('shows the last eight bits as the latch rises, the first of them at Q7', () => {
    expect(shifted('1111000001').pulse('latch', 1).values()).to.deep.equal([0xc1]);
  });

  it('shows nothing of them without that edge, even while the latch is high', () => {
    expect(shifted('101').values()).to.deep.equal([]);
    expect(shifted('101', register().write('latch', 1)).write('latch', 0).values()).to.deep.equal(
      [],
    );
  });

  it('reads its data as the clock rises, and so takes SPI in modes 0 and 3', () => {
    const sent = (mode, isLsbFirst = false) => {
      const it = register();
      it.parts.busesFrom(0).spi(0, { mosi: 10, sck: 8, byte: 0xc2, bitUs: 1, isLsbFirst, mode });
      return it.wait(9).pulse('latch', 1).value();
    };
    expect([sent(0), sent(3), sent(0, true), sent(1)]).to.deep.equal([0xc2, 0xc2, 0x43, 0x61]);
  });
});
