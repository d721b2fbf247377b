import { expect } from 'chai';
import { failedGroups, fixturePath } from '../../scripts/fixtures.ts';
import { STANDARD_FIRMATA } from '../../testing/emulated-bench.ts';
import { compareBenches } from '../../testing/emulated-campaigns.ts';
import { linesLeftLow, runEmulated } from '../../testing/emulated-run.ts';
import { loadProfile } from '../cli/labs.ts';

describe('a run through the emulated probe, in lockstep', () => {
  for (const name of ['simon', 'five-pair']) {
    it(`passes the reference sketch of ${name} within the quick plan's time`, async () => {
      const profile = loadProfile(name);
      const { result, truth, tookUs } = await runEmulated({ profile });
      expect(result.verdict, result.summary).to.equal('pass');
      expect(tookUs).to.be.below(profile.quickPlanUs);
      expect(linesLeftLow(truth)).to.deep.equal([]);
    });
  }

  it('passes a correct board though a busy host makes the rig miss presses', async () => {
    const faults = Array.from({ length: 40 }, (_, at) => `stall:60ms@${27_000 + at * 61}ms`);
    const { result, trace } = await runEmulated({ faults });
    const missed = trace.events.filter(
      (event) => event.type === 'loss' && event.what === 'buttons',
    );
    expect(missed).to.have.length.above(0);
    expect(result.verdict, result.summary).to.equal('pass');
  });

  for (const [name, game] of [
    ['pin-interrupts', 'simon'],
    ['debounce-15-ms', 'simon'],
    ['timeout-2950-ms', 'simon'],
    ['plain-inputs', 'simon'],
    ['plays-once', 'five-pair'],
  ]) {
    it(`gives ${name} the statuses that the virtual bench gives it`, async () => {
      const options = {
        profile: loadProfile(game),
        sketch: fixturePath(name, game),
        plan: 'quick',
        seed: 1,
      };
      const { compared, differences } = await compareBenches(options);
      expect(differences).to.deep.equal([]);
      expect(compared).to.be.above(game === 'simon' ? 30 : 12);
    });
  }

  it('fails a game that cannot be reset, ends before the rig sees a round, and never restarts', async () => {
    const { result } = await runEmulated({
      profile: loadProfile('five-pair'),
      sketch: fixturePath('plays-once', 'five-pair'),
      faults: ['console-no-reset'],
    });
    expect(failedGroups(result)).to.deep.equal(['restart']);
  });

  describe('with stock StandardFirmata and a console adapter', () => {
    it('fails no check of the reference sketch', async () => {
      const { result, truth } = await runEmulated({ firmware: STANDARD_FIRMATA });
      expect(failedGroups(result)).to.deep.equal([]);
      expect(result.checks.find(({ id }) => id === 'answers.right').status).to.equal('pass');
      expect(linesLeftLow(truth)).to.deep.equal([]);
    });

    it('fails playback for flashes of 500 ms', async () => {
      const { result } = await runEmulated({
        firmware: STANDARD_FIRMATA,
        sketch: fixturePath('flash-500-gap-100'),
      });
      expect(failedGroups(result)).to.deep.equal(['playback']);
    });
  });
});
