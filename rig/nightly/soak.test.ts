import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import fc from 'fast-check';
import { formatSoak } from './format.ts';
import { soak } from './soak.ts';
import { addChecks } from './tally.ts';
import { check, result } from './testing/results.ts';

describe('a soak', () => {
  let outDir;
  beforeEach(() => (outDir = mkdtempSync(join(tmpdir(), 'soak '))));
  afterEach(() => rmSync(outDir, { recursive: true }));

  const saved = (name) => JSON.parse(readFileSync(join(outDir, name), 'utf8'));
  const good = result('pass', check('playback.on', 'pass', [400]));
  const bad = result('fail', check('playback.on', 'fail', [452]));

  /** Seeds start at 1, so `resultOf` gets the run's number. */
  const soakOf = (options, resultOf) =>
    soak({ outDir, seed: 1, ...options }, async ({ seed, outDir: folder }) => {
      const made = { ...(await resultOf(seed)), seed };
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'result.json'), JSON.stringify(made));
      return made;
    });

  it('has no pass in its folder until it has ended', async () => {
    const meanwhile = [];
    await soakOf({ repeat: 3 }, () => {
      meanwhile.push([saved('soak.json').verdict, readdirSync(outDir).includes('result.json')]);
      return good;
    });
    expect(meanwhile).to.deep.equal(Array(3).fill(['error', false]));
    expect([saved('soak.json').verdict, saved('result.json').verdict]).to.deep.equal([
      'pass',
      'pass',
    ]);
  });

  it('gives the spread of the measurements that share a check and limits', async () => {
    const summary = await soakOf({ repeat: 3 }, (run) =>
      result('pass', check('playback.on', 'pass', [398 + run]), check('timeout.turn', 'pass')),
    );
    expect(summary).to.include({ verdict: 'pass', runs: 3, endedBy: 'repeat', format: 1 });
    const figures = { count: 3, min: 399, mean: 400, max: 401, standardDeviation: 1 };
    expect(summary.checks[0].spreads[0]).to.include(figures);
    expect(saved('soak.json')).to.deep.equal(summary);
    expect(formatSoak(summary)).to.match(/playback.on +393.0 to 407.0 +3 +399.0 +400.0 +401.0 +1/);
  });

  it('names a check that flips, and puts the failed run where a single run would be', async () => {
    const soaked = await soakOf({ repeat: 9 }, (run) => (run === 7 ? bad : good));
    expect(soaked).to.deep.include({ verdict: 'fail', flips: ['playback.on'] });
    expect(saved('result.json').seed).to.equal(7);
    expect(formatSoak(soaked))
      .to.include('playback.on flipped: 8 pass and 1 fail.')
      .and.include('soak/run-7 (seed 7), fail');
  });

  it('sees no flip in a check that one seed skips, or in a run that the rig lost', async () => {
    const skipped = result('pass', check('playback.on', 'skipped'));
    const lost = result('error', check('playback.on', 'inconclusive'));
    const summary = await soakOf({ repeat: 4 }, (run) => [good, skipped, lost, good][run - 1]);
    expect(summary).to.deep.include({ flips: [], verdict: 'error', runs: 4 });
  });

  it('keeps five runs of each verdict, and any run that shows something new', async () => {
    const other = result('fail', check('timeout.turn', 'fail'));
    await soakOf({ repeat: 60 }, (run) => (run === 50 ? other : run % 2 ? good : bad));
    const kept = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 50].map((run) => `run-${run}`);
    expect(readdirSync(join(outDir, 'soak'))).to.have.members(kept);
  });

  it('starts no run once its duration is over', async () => {
    const summary = await soakOf({ durationUs: 5000, repeat: 9 }, () => sleep(10, good));
    expect(summary).to.include({ runs: 1, endedBy: 'duration', verdict: 'pass' });
  });

  it('gives up on a bench that stays lost', async () => {
    const summary = await soakOf({ durationUs: 3600e6 }, (run) =>
      run === 3 ? good : result('error'),
    );
    expect(summary).to.include({ runs: 6, endedBy: 'errors', verdict: 'error' });
  });

  it('does not pass when it was stopped early', async () => {
    const stop = new AbortController();
    const options = { repeat: 9, signal: stop.signal, onRun: () => stop.abort() };
    const summary = await soakOf(options, () => good);
    expect(summary).to.include({ runs: 2, endedBy: 'signal', verdict: 'error' });
  });

  it("keeps a sketch's text inert in the terminal", async () => {
    const summary = await soakOf({ repeat: 1 }, () => ({ ...bad, summary: '\x1b[2J' }));
    expect(formatSoak(summary)).to.include('\\x1b[2J').and.not.include('\x1b');
  });

  it('tallies in one pass what two passes would give', () => {
    const values = fc.array(fc.double({ min: 2990, max: 3010, noNaN: true }), { minLength: 2 });
    const agrees = fc.property(values, (times) => {
      const tallies = [];
      addChecks(tallies, [check('timeout.turn', 'pass', times)], 1);
      const mean = times.reduce((sum, time) => sum + time) / times.length;
      const squares = times.reduce((sum, time) => sum + (time - mean) ** 2, 0);
      const [spread] = tallies[0].spreads;
      expect(spread.mean).to.be.closeTo(mean, 1e-9);
      expect(spread.standardDeviation).to.be.closeTo(Math.sqrt(squares / (times.length - 1)), 1e-6);
    });
    fc.assert(agrees, { seed: 1 });
  });

  it('stays bounded when a check has new limits in every run', () => {
    const tallies = [];
    for (let run = 1; run <= 1000; run++) {
      addChecks(tallies, [check('own.spec', 'pass', [1], { max: run })], run);
    }
    expect(tallies[0].spreads).to.have.length(200);
  });
});
