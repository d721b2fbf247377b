import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { examplePath, failedGroups, fixturePath } from '../../../scripts/fixtures.ts';
import { runEmulated } from '../../../testing/emulated-run.ts';
import { drawTrial, tryFault } from '../../../testing/fault-campaign.ts';
import { labWith, sketchWith } from '../../../testing/labs.ts';
import { scratch } from '../../../testing/scratch.ts';
import { loadProfile } from '../../cli/labs.ts';
import { packagePath } from '../../common/package.ts';
import { unplayableParts } from '../../doctor/unplayable.ts';
import { formatResult } from '../../report/terminal.ts';
import { rejudge } from '../../run/rejudge.ts';
import { eventsOf } from '../../trace/trace.ts';

const stairs = loadProfile(examplePath('starter'));
const faulty = (name) => fixturePath(name, 'starter');
const onStairs = (options) => runEmulated({ profile: stairs, ...options });
const replays = ({ events }) => eventsOf(events, 'replay').length;
const played = ({ events }) => eventsOf(events, 'scenario').map(({ id }) => id);

function expectOpen({ verdict, mark, causes }, id, words) {
  expect([verdict, mark.mark, causes[0]?.id]).to.deep.equal(['inconclusive', undefined, id]);
  expect(causes[0].title + causes[0].evidence).to.include(words);
}

describe('a board whose bench has a fault', () => {
  for (const [fault, wire, options] of [
    ['missing:A1@20s', 'green LED wire (probe A1 to D3)', {}],
    ['missing:A1@20s', 'green LED wire (probe A1 to D3)', { probe: 'nano33ble', withSource: true }],
    ['missing:D3@20s', 'green button wire (probe D3 to D9)', { withSource: true }],
    ['missing:D3@20s', 'green button wire (probe D3 to D9)', { probe: 'nano33ble' }],
    ['missing:D2@6.2s', 'switch button wire (probe D2 to D8)', { profile: stairs }],
    ['missing:A0@9s', 'lamp output wire (probe A0 to D2)', { profile: stairs }],
    ['missing:A5@2.5s', 'console wire (probe A5 to TX)', { profile: stairs }],
  ]) {
    it(`gets no verdict with ${fault} ${Object.keys(options).join(' ')}, and the wire is named`, async () => {
      expectOpen((await runEmulated({ faults: [fault], ...options })).result, 'loose-wire', wire);
    });
  }

  it('gets no pass for the scenarios that a lost reset wire kept from being played', async () => {
    const { result } = await onStairs({
      sketch: faulty('never-lights'),
      faults: ['missing:D7@5s'],
    });
    expectOpen(result, 'loose-wire', 'reset wire (probe D7 to RST)');
  });

  it('is not failed for a flash that a wire hid, where its own count is one too low', async () => {
    const sketch = fixturePath('play-counts-from-zero');
    const { result } = await runEmulated({ sketch, faults: ['missing:A1@14.3s-22s'] });
    expect(failedGroups(result)).to.deep.equal(['rounds']);
  });

  it('is not failed by a check that reads its scenario in a hook', async () => {
    const spec = `const run = scenario('lit', (board) => board.wait('4 s'));
      describe('lamp', () => {
        let duty;
        before(() => (duty = run.slice(run.pulses('lamp')[0].on).duty('lamp')));
        it('stays: it stays on', () => expect(duty).to.be.above(0.99));
      });`;
    const profile = loadProfile(labWith(spec, { sketch: sketchWith('digitalWrite(2, HIGH);') }));
    expectOpen(
      (await runEmulated({ profile, faults: ['missing:A0@4s'] })).result,
      'loose-wire',
      'lamp',
    );
  });

  it('gets no pass for a start that the rig could not see', async () => {
    const { verdict, checks } = (await runEmulated({ faults: ['missing:D7'] })).result;
    const open = checks.filter(({ status }) => status === 'inconclusive').map(({ id }) => id);
    expect([verdict, open]).to.deep.equal([
      'inconclusive',
      ['startup.first-line', 'startup.once', 'startup.leds-off'],
    ]);
  });

  it('plays the game again after a reset, and its trace is judged alike later', async () => {
    const outDir = scratch();
    const { result, trace } = await runEmulated({ faults: ['reset@20s'], outDir });
    expect([result.verdict, replays(trace)]).to.deep.equal(['pass', 1]);
    expect(result.notes.join()).to.match(/was reset.*played the game again/);
    const again = await rejudge(join(outDir, 'trace.jsonl'), { profile: loadProfile() });
    expect(again.result).to.deep.equal(result);
  });

  for (const fault of ['missing:D2@6.2s-9s', 'no-power@8.5s-8.7s', 'no-gnd@8s-9s']) {
    it(`plays only the scenario that ${fault} spoilt again, and passes`, async () => {
      const { result, trace } = await onStairs({ faults: [fault] });
      expect(result.verdict, result.summary).to.equal('pass');
      expect(played(trace)).to.deep.equal(['nobody presses', 'one press', 'one press']);
    });
  }

  it('does not pass a sketch whose fault a loose button wire hid', async () => {
    const options = {
      profile: loadProfile(examplePath('crossing')),
      sketch: fixturePath('no-debounce', 'crossing'),
    };
    const sound = await runEmulated(options);
    const noiseMs = Math.round(eventsOf(sound.trace.events, 'gesture')[3].edgesUs[0] / 1000);
    const { result } = await runEmulated({
      ...options,
      faults: [`missing:D2@${noiseMs}ms-${noiseMs + 3000}ms`],
    });
    expect(result.notes.join()).to.include('request button wire (probe D2 to D8)');
    expect([result.verdict, result.mark.mark]).to.deep.equal(['fail', sound.result.mark.mark]);
  });

  it('fails what the source fails too, and leaves the rest of the mark open', async () => {
    const sketch = faulty('lit-for-1500-ms');
    const { result } = await onStairs({ sketch, withSource: true, faults: ['missing:D2@6.2s'] });
    expect([failedGroups(result), result.mark.mark]).to.deep.equal([['timer'], undefined]);
  });

  it('is not failed for missing light where it cannot be reset and played again', async () => {
    const { result } = await runEmulated({ faults: ['missing:A1@20s'], rewiring: { reset: null } });
    expectOpen(result, 'loose-wire', 'was not reset and played again');
  });

  // Each lab, probe and kind of fault, for a correct sketch and a faulty one.
  for (const seed of [2, 7, 10, 13, 15, 20, 22, 35]) {
    const trial = drawTrial(seed);
    it(`keeps every promise to ${trial.lab}/${trial.fixture.name} through a fault of ${trial.kind}`, async () => {
      expect((await tryFault(trial)).problems).to.deep.equal([]);
    });
  }
});

describe('a board on sound wires', () => {
  it('is played once if it passes', async () => {
    const { result, trace } = await onStairs();
    expect([result.verdict, replays(trace)]).to.deep.equal(['pass', 0]);
  });

  it('fails once its failure has recurred', async () => {
    const { result, trace } = await onStairs({ sketch: faulty('lit-for-1500-ms') });
    expect([failedGroups(result), result.mark.mark, replays(trace)]).to.deep.equal([
      ['timer'],
      50,
      1,
    ]);
  });

  it('fails at once for what no wire can do', async () => {
    const { result, trace } = await runEmulated({ sketch: fixturePath('flash-500-gap-100') });
    expect([failedGroups(result), replays(trace)]).to.deep.equal([['playback'], 0]);
  });

  it('is never passed with a failure that comes and goes', async () => {
    const { result } = await onStairs({ faults: ['missing:A0@9s-11s'] });
    expectOpen(result, 'comes-and-goes', 'The lamp stayed on');
  });

  it('fails a sketch that itself holds its console low', async () => {
    const text = readFileSync(stairs.sketch, 'utf8').replace(
      'Serial1.println("READY");',
      'Serial1.println("HELLO"); Serial1.flush(); Serial1.end(); pinMode(1, OUTPUT); digitalWrite(1, LOW);',
    );
    const { result } = await onStairs({ sketch: scratch({ 'a.ino': text }) });
    expect(failedGroups(result)).to.deep.equal(['start']);
  });

  it('goes to a person if it fails what its source passes, or the reverse', async () => {
    const [good, bad] = [stairs.sketch, faulty('lit-for-1500-ms')];
    const worse = (await onStairs({ sketch: bad, withSource: good })).result;
    expect([worse.verdict, worse.mark.mark]).to.deep.equal(['fail', undefined]);
    expect(worse.mark.undecided).to.include('The board failed timer.length, and its source passes');
    const better = (await onStairs({ sketch: good, withSource: bad })).result;
    expectOpen(better, 'differs-from-source', 'The board passed timer.length');
  });
});

describe('a lab that a probe cannot wholly play', () => {
  const washer = (...path) => packagePath('fixtures', 'washer', ...path);
  const profile = loadProfile(washer('lab.yaml'));
  const sketch = washer('faulty', 'swapped-hot-cold.ino');

  it('gives a board no verdict and no mark', async () => {
    const { verdict, mark, checks } = (await runEmulated({ profile, sketch })).result;
    expect([verdict, mark.mark]).to.deep.equal(['inconclusive', undefined]);
    expect(checks.find(({ id }) => id === 'build.compiles').status).to.equal('skipped');
  });

  it('says which checks ran on the source', async () => {
    const { result, trace } = await runEmulated({ profile, sketch, withSource: profile.sketch });
    expect(formatResult(result, trace, { columns: 200 })).to.match(
      /1 check ran on the board: idle.*\n9 checks ran on the source/,
    );
  });

  it('marks a board on the rest, once the profile leaves those checks out', async () => {
    const files = {
      'lab.yaml': `extends: ${washer('lab.yaml')}\nleaveOut: [cycles, change, door]`,
    };
    const lighter = loadProfile(join(scratch(files), 'lab.yaml'));
    expect((await runEmulated({ profile: lighter })).result.verdict).to.equal('pass');
  });

  it('says so beforehand, with the ways out', async () => {
    expect(await unplayableParts(profile, '--sources')).to.match(
      /set a voltage.*no mark.*--sources.*leaveOut/s,
    );
    expect(await unplayableParts(stairs, '--sources')).to.equal('');
  });
});
