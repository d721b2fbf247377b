import { expect } from 'chai';
import { loadProfile } from '../rig/cli/labs.ts';
import { failedGroups, fixturePath } from '../scripts/fixtures.ts';
import { checkOf, idsWith, referenceWith, runVirtual, testFixtures } from '../testing/verdicts.ts';

describe('faulty Simon sketches', () => testFixtures('simon', 'faulty'));
describe('faulty five-pair sketches', () => testFixtures('five-pair', 'faulty'));

describe('one mistake', () => {
  it('of swapped pins is worked round, though luck won a game without that', async () => {
    const sketch = fixturePath('two-buttons-swapped', 'five-pair');
    const { result } = await runVirtual({ profile: loadProfile('five-pair'), sketch, seed: 2 });
    expect(result.causes.map(({ id }) => id)).to.deep.equal(['swapped-pins']);
  });

  it('costs its own group, blocks nothing else, and is told with place, value and limit', async () => {
    const { result } = await runVirtual({ sketch: referenceWith(['ON_MS = 400', 'ON_MS = 452']) });
    expect(failedGroups(result)).to.deep.equal(['playback']);
    expect(idsWith(result, 'blocked')).to.deep.equal([]);
    expect(checkOf(result, 'playback.on-time').message).to.match(
      /^Round 1, flash 1 \(\w+\) stayed on 45\d\.\d ms; allowed 393 to 407 ms\./,
    );
  });

  it('leaves the checks that it hides blocked, by name, where it is not worked round', async () => {
    const { result } = await runVirtual({
      asOnBoard: true,
      sketch: referenceWith(['begin(115200)', 'begin(9600)']),
    });
    expect(idsWith(result, 'fail')).to.deep.equal(['startup.first-line']);
    expect(checkOf(result, 'playback.on-time')).to.include({
      status: 'blocked',
      blockedBy: 'startup.first-line',
    });
  });

  it('that leaves a button floating gets the same statuses whatever the noise', async () => {
    const sketch = fixturePath('blue-without-pull-up');
    const results = [];
    for (const seed of [1, 2, 6])
      results.push((await runVirtual({ sketch, seed, plan: 'quick', asOnBoard: true })).result);
    const passed = results.map((result) => idsWith(result, 'pass'));
    expect(passed).to.deep.equal(results.map(() => passed[0]));
    expect(passed[0]).to.include('playback.on-time');
    expect(checkOf(results[0], 'answers.wrong').blockedBy).to.equal('startup.pull-ups');
  });

  it('that carries a lost game on is not charged for the early win too', async () => {
    const sketch = fixturePath('loss-keeps-sequence', 'five-pair');
    const { result } = await runVirtual({ profile: loadProfile('five-pair'), sketch });
    expect(failedGroups(result)).to.deep.equal(['restart']);
    expect(checkOf(result, 'answers.win').blockedBy).to.equal('restart.afresh');
    expect(checkOf(result, 'answers.win').message).to.contain('would explain what was seen');
  });

  it('that is no 16-bit timestamp is not called one', async () => {
    const sketch = referenceWith(['else if (elapsed >= TIMEOUT_MS) endGame(now);', '']);
    expect((await runVirtual({ sketch })).result.causes.map(({ id }) => id)).to.deep.equal([
      'no-timeout',
    ]);
  });
});

describe('the quick plan', () => {
  for (const name of ['checks-at-the-end', 'last-colour-unchecked']) {
    it(`tries a mistake at both ends of a sequence, and so fails ${name}`, async () => {
      const sketch = fixturePath(name);
      const { result } = await runVirtual({ sketch, plan: 'quick' });
      expect(failedGroups(result)).to.deep.equal(['answers']);
    });
  }
});

describe('a library that is not simulated', () => {
  it('is named, and fails nothing', async () => {
    const sketch = referenceWith([
      'const int COLOUR_COUNT',
      '#include <LiquidCrystal.h>\nconst int COLOUR_COUNT',
    ]);
    const { result } = await runVirtual({ sketch });
    expect(result.verdict).to.equal('inconclusive');
    expect(result.causes[0].id).to.equal('unsupported-library');
    expect(result.causes[0].evidence).to.contain('LiquidCrystal.h');
  });
});
