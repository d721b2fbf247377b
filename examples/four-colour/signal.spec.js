import { expect } from 'chai';
import { around, measure, rounds } from 'simon-rig';

describe('signal', () => {
  it('loss: all four LEDs light for a second when a game is lost', () => {
    for (const { name, won, ending, lights } of rounds()) {
      if (won || !ending) continue;
      const signal = lights.filter(({ off }) => off && off.us > ending.us + 100_000);
      expect(
        signal.length,
        `${name} was lost, and ${signal.length} LEDs lit; all 4 must.`,
      ).to.equal(4);
      for (const { colour, off } of signal) {
        measure(`${name}: the ${colour} LED went off after`, ending, off, around(1_000_000));
      }
    }
  });
});
