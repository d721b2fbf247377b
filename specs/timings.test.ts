import { expect } from 'chai';
import fc from 'fast-check';
import { failedGroups } from '../scripts/fixtures.ts';
import { referenceWith, runVirtual } from '../testing/verdicts.ts';

const NOMINAL = {
  ROUND_GAP_MS: 500,
  FLASH_ON_MS: 400,
  FLASH_PERIOD_MS: 600,
  DEBOUNCE_MS: 20,
  TIMEOUT_MS: 3000,
  RESTART_MS: 2000,
};
const between = (min, max) => fc.integer({ min, max });

/** Each range leaves 1 ms for the steps of millis(), and fits the others where their times add up. */
const inside = fc.record({
  ROUND_GAP_MS: between(494, 506),
  FLASH_ON_MS: between(397, 403),
  FLASH_PERIOD_MS: between(598, 602),
  DEBOUNCE_MS: between(20, 24),
  TIMEOUT_MS: between(2982, 3015),
  RESTART_MS: between(1990, 2010),
});

const OUTSIDE = [
  ['rounds', 'ROUND_GAP_MS', between(470, 491), between(509, 900)],
  ['playback', 'FLASH_ON_MS', between(100, 391), between(409, 560)],
  ['playback', 'FLASH_PERIOD_MS', between(450, 595), between(605, 900)],
  ['debounce', 'DEBOUNCE_MS', between(1, 17), between(27, 120)],
  ['timeout', 'TIMEOUT_MS', between(1000, 2978), between(3022, 6000)],
  ['restart', 'RESTART_MS', between(500, 1970), between(2030, 5000)],
];

async function judged(timings, seed) {
  const changes = Object.entries(timings).map(([name, ms]) => [
    `${name} = ${NOMINAL[name]}`,
    `${name} = ${ms}`,
  ]);
  return (await runVirtual({ sketch: referenceWith(...changes), seed })).result;
}

describe('a game with other timings', () => {
  it('passes while all of them are inside the limits', () =>
    fc.assert(
      fc.asyncProperty(inside, between(0, 1e6), async (timings, seed) => {
        expect((await judged(timings, seed)).verdict).to.equal('pass');
      }),
      { seed: 1, numRuns: 6, endOnFailure: true },
    ));

  for (const [group, name, ...sides] of OUTSIDE) {
    it(`fails ${group} alone while ${name} is outside them, on either side`, async () => {
      for (const side of sides) {
        await fc.assert(
          fc.asyncProperty(inside, side, async (timings, ms) => {
            expect(failedGroups(await judged({ ...timings, [name]: ms }, ms))).to.deep.equal([
              group,
            ]);
          }),
          { seed: 2, numRuns: 1, endOnFailure: true },
        );
      }
    });
  }
});
