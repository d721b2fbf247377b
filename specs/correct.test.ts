import { expect } from 'chai';
import { loadProfile } from '../rig/cli/labs.ts';
import { groupOf } from '../rig/judge/result.ts';
import { checkOf, idsWith, referenceWith, runVirtual, testFixtures } from '../testing/verdicts.ts';

describe('the reference sketches', () => {
  it('Simon passes every check of every group, with the debounce threshold as a figure', async () => {
    const { result } = await runVirtual();
    expect(idsWith(result, 'pass')).to.have.length(result.checks.length);
    expect([...new Set(result.checks.map(groupOf))]).to.deep.equal(
      'build startup rounds playback answers debounce timeout restart nonblocking'.split(' '),
    );
    expect(checkOf(result, 'debounce.threshold').measurements[0].value).to.be.within(19, 20.5);
  });

  it('Simon passes across the wrap of millis()', async () => {
    const sketch = referenceWith([
      'const int COLOUR_COUNT',
      '#define millis() (millis() - 40000UL)\nconst int COLOUR_COUNT',
    ]);
    expect((await runVirtual({ sketch })).result.verdict).to.equal('pass');
  });

  it('Simon stays inside a buffer that is full', async () => {
    const { result, trace } = await runVirtual({
      sketch: referenceWith(['MAX_LENGTH = 100', 'MAX_LENGTH = 6']),
    });
    expect(trace.events.filter(({ type }) => type === 'overrun' || type === 'halt')).to.deep.equal(
      [],
    );
    expect(checkOf(result, 'rounds.keeps-colours').status).to.equal('pass');
  });

  it('the five-pair sketch passes, in the groups that its game has', async () => {
    const { result } = await runVirtual({ profile: loadProfile('five-pair') });
    expect(result.verdict).to.equal('pass');
    expect([...new Set(result.checks.map(groupOf))]).to.deep.equal([
      'build',
      'startup',
      'rounds',
      'playback',
      'answers',
      'restart',
    ]);
  });

  for (const [name, other] of [
    ['simon', 'five-pair'],
    ['five-pair', 'simon'],
  ]) {
    it(`the ${other} sketch fails the ${name} profile, with a hint`, async () => {
      const { result } = await runVirtual({
        profile: loadProfile(name),
        sketch: loadProfile(other).sketch,
      });
      expect(result.verdict).to.equal('fail');
      expect(result.causes[0]).to.include({ id: 'other-game' });
      expect(result.causes[0].evidence).to.contain(`the ${other} profile`);
    });
  }
});

describe('correct Simon sketches', () => testFixtures('simon', 'correct'));
describe('correct five-pair sketches', () => testFixtures('five-pair', 'correct'));
