import { expect } from 'chai';
import { measureTiming } from './testing/truth-errors.ts';

describe("the serial bench against the emulator's truth, with USB batched at 16 ms", () => {
  for (const clockSkew of [0.007, -0.007]) {
    it(`stamps everything inside its bounds with the probe's clock off by ${clockSkew}`, async () => {
      const { leds, lines, buttons, interval, losses } = await measureTiming(20, { clockSkew });
      for (const kind of [leds, lines, buttons]) {
        expect(kind).to.include({ missed: 0, outsideBounds: 0 });
        expect(kind.count).to.be.above(10);
      }
      expect(losses).to.equal(0);
      expect(leds.medianUs).to.be.below(10);
      expect(leds.worstUs).to.be.below(100);
      expect(interval.offMs).to.be.at.most(interval.boundMs);
      expect(interval.boundMs).to.be.below(1);
    });
  }
});
