import { expect } from 'chai';
import { servo as part } from './servo.ts';
import { desk } from './testing/desk.ts';

const servo = () => desk({ kind: 'servo', pin: 'D2' });

function pulses(widthsUs: number[], periodUs = 20_000) {
  const it = servo();
  for (const us of widthsUs) it.pulse('pin', us).wait(periodUs - us);
  return it;
}

describe('a servo', () => {
  it('turns from 0° at 544 µs to 180° at 2400 µs, by edges or by a wave, and stops at its ends', () => {
    const [widthsUs, angles] = [
      [544, 1008, 1472, 2400, 500, 2500],
      [0, 45, 90, 180, 0, 180],
    ];
    expect(pulses(widthsUs).values()).to.deep.equal(angles);
    const waved = servo();
    for (const us of widthsUs) waved.wave(20_000, us).wait(7000);
    expect(waved.values(1e6)).to.deep.equal(angles);
  });

  it('holds still under jitter at the edge of a degree', () => {
    expect(pulses([1476, 1478, 1475, 1479]).values()).to.deep.equal([90]);
  });

  it('has no angle from the first pulse that does not come', () => {
    const [first, last] = pulses([1472, 1472]).changes(1e6);
    expect([first.us, last.us, last.value]).to.deep.equal([1472, 41_472, null]);
    expect(servo().wave(20_000, 1472).wait(1e6).write('pin', 0).values(1e6)).to.deep.equal([
      90,
      null,
    ]);
  });

  it('is not moved by analogWrite(), a steady level or a pulse of the wrong size', () => {
    expect(servo().wave(2040, 1020).values()).to.deep.equal([]);
    expect(pulses(Array(300).fill(1020), 2040).values(0).at(-1)).to.equal(null);
    expect(pulses([90, 300, 5000, 19_000]).values()).to.deep.equal([]);
    expect(part.sentence?.(null, 'arm')).to.contain('no pulses that it can follow: 400 to 2700 µs');
  });
});
