import { expect } from 'chai';
import fc from 'fast-check';
import { Random } from '../common/random.ts';
import { fitClock } from './clock-fit.ts';

const NOMINAL = 0.007;

function pingsOf({ seconds = 60, skew = 0, seed = 1, slowestUs = 17_000, slipUs = 0 }) {
  const random = new Random(seed);
  return Array.from({ length: seconds * 4 }, (_, index) => {
    const hostUs = index * 250_000;
    return {
      us: (hostUs - (hostUs > 30e6 ? slipUs : 0)) * (1 + skew),
      sentUs: 7e9 + hostUs - random.between(200, 1200),
      receivedUs: 7e9 + hostUs + random.between(500, slowestUs),
    };
  });
}

describe('fitClock', () => {
  it('keeps the true rate inside its bound, however slow the round trips', () => {
    const runs = fc.record({
      seconds: fc.integer({ min: 1, max: 30 }),
      skew: fc.double({ min: -NOMINAL, max: NOMINAL, noNaN: true }),
      seed: fc.nat(),
      slowestUs: fc.integer({ min: 500, max: 2e6 }),
    });
    const holds = (run) => {
      const { scale, scaleError } = fitClock(pingsOf(run), NOMINAL);
      expect(1 / (1 + run.skew)).to.be.closeTo(scale, scale * scaleError + 1e-12);
    };
    fc.assert(fc.property(runs, holds), { seed: 1 });
  });

  it('gives 3000 ms to 1 ms after a minute with USB batched at 16 ms', () => {
    expect(3000 * fitClock(pingsOf({ skew: -NOMINAL }), NOMINAL).scaleError).to.be.below(1);
  });

  it('stays as tight over an hour', () => {
    expect(3000 * fitClock(pingsOf({ seconds: 3600 }), NOMINAL).scaleError).to.be.below(1);
  });

  it('falls back to the nominal error where the clock lost time', () => {
    const { scale, scaleError } = fitClock(pingsOf({ slipUs: 50_000 }), NOMINAL);
    expect(scale).to.equal(1);
    expect(scaleError).to.be.at.least(NOMINAL);
  });

  it('allows for both clocks at a steady rate that no resonator has', () => {
    const { scale, scaleError } = fitClock(pingsOf({ skew: -0.05 }), NOMINAL);
    expect(scale).to.equal(1);
    expect(scaleError).to.be.at.least(0.05);
  });

  it('leaves an exact clock with no pings exact', () => {
    expect(fitClock([], 0)).to.deep.equal({ scale: 1, scaleError: 0 });
  });
});
