import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { examplePath, fixturePath } from '../../../scripts/fixtures.ts';
import { toolScript } from '../../../scripts/tools.ts';
import { runCommand, start } from '../../../testing/command.ts';
import { serveEmulator } from '../../../testing/emulated-bench.ts';
import { labWith, sketchWith } from '../../../testing/labs.ts';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { run } from '../../run/run.ts';
import { eventsOf } from '../../trace/trace.ts';
import { loadProfile } from '../labs.ts';

const CROSSING = packagePath('examples', 'crossing', 'crossing.spec.js');
const PLAIN = [toolScript('mocha'), '--no-config', '--require', 'simon-rig/mocha'];

async function mocha(args, settings = {}) {
  const report = join(scratch(), 'report.json');
  const names = Object.entries(settings).map(([name, value]) => [`SIMON_RIG_${name}`, value]);
  const { exitCode, output } = await start(
    [process.execPath, ...args, '--reporter', 'json', '--reporter-option', `output=${report}`],
    { cwd: packagePath(), env: { ...process.env, ...Object.fromEntries(names) } },
  ).ended;
  if (output.startsWith('simon-rig:')) return { exitCode, output };
  const { passes, failures, pending } = JSON.parse(readFileSync(report, 'utf8'));
  const ids = (tests) => tests.map(({ fullTitle }) => fullTitle.split(':')[0].replace(' ', '.'));
  const errors = failures.map(({ err }) => err);
  return { exitCode, passed: ids(passes), failed: ids(failures), pending: ids(pending), errors };
}

const simon = (settings) => mocha([packagePath('dist', 'scripts', 'specs.js')], settings);
const crossing = (settings, ...flags) =>
  mocha([...PLAIN, CROSSING, ...flags], { PROFILE: examplePath('crossing'), ...settings });

describe('plain mocha', () => {
  it("passes Simon's reference, with no test left pending", async () => {
    const { exitCode, passed, pending } = await simon();
    expect([exitCode, pending]).to.deep.equal([0, []]);
    expect(passed).to.include.members([
      'playback.on-time',
      'build.compiles',
      'nonblocking.no-delay',
    ]);
  });

  it("fails a flash of 410 ms in playback alone, with the rig's sentence", async () => {
    const text = readFileSync(loadProfile().sketch, 'utf8').replace(/\b400\b/g, '410');
    const { exitCode, failed, errors } = await simon({ SKETCH: scratch({ 'slow.ino': text }) });
    expect(exitCode).to.be.above(0);
    expect(failed).to.include('playback.on-time');
    expect(failed.filter((id) => !id.startsWith('playback.'))).to.deep.equal([]);
    expect(errors[0].message).to.match(/stayed on (409|410)\.\d ms; allowed 393 to 407 ms/);
  });

  it('judges a trace, and points at the line of a failed expectation', async () => {
    const [out, sketch] = [scratch(), fixturePath('no-debounce', 'crossing')];
    await runCommand(['--profile', examplePath('crossing'), '--sketch', sketch, '--out', out]);
    const { failed, errors } = await crossing({ TRACE: join(out, 'trace.jsonl') });
    expect(failed).to.deep.equal(['request.debounce']);
    expect(errors[0].stack).to.match(/Noise of 10 ms.*\n.*crossing\.spec\.js:\d+/);
  });

  it('runs only what --grep chooses', async () => {
    const sketch = fixturePath('no-debounce', 'crossing');
    const { exitCode, passed } = await crossing({ SKETCH: sketch }, '--grep', 'remembered');
    expect([exitCode, passed]).to.deep.equal([0, ['request.remembered']]);
  });

  it('plays only the scenarios that the chosen checks read', async () => {
    const spec = `const [a, b, c] = ['a', 'b', 'c'].map((id) => scenario(id, (board) => board.wait('1 s')));
      describe('lab', () => {
        it('two: both', () => expect(c.lines('HI').length).to.equal(a.lines('HI').length));
        it('other: one', () => expect(b.lines('HI')).to.have.lengthOf(1));
      });`;
    const profile = loadProfile(labWith(spec));
    const { trace } = await run({ profile, plan: 'full', seed: 1, chosen: ['lab.two'] });
    expect(eventsOf(trace.events, 'scenario').map(({ id }) => id)).to.deep.equal(['c', 'a']);
  });

  it('leaves blocked checks pending, and does not exit 0 though --grep hides what blocks them', async () => {
    const settings = { SKETCH: scratch({ 'a.ino': 'void setup() { oops }' }) };
    const { exitCode, pending, errors } = await crossing(settings, '--grep', 'amber:');
    expect([exitCode, pending]).to.deep.equal([1, ['cycle.amber']]);
    expect(errors[0].message).to.match(/^build.compiles fails: The build failed/);
  });

  it('does not exit 0 where a board leaves a check undecided', async () => {
    const profile = labWith(
      `const boot = scenario('boot', (board) => board.line('HI'));
      const turned = scenario('turned', (board) => board.set('knob', 1));
      describe('lab', () => {
        it('line: it says HI', () => expect(boot.lines('HI')).to.have.lengthOf(1));
        it('knob: it stays dark', () => expect(turned.pulses('lamp')).to.have.lengthOf(0));
      });`,
      { sketch: sketchWith() },
    );
    const served = await serveEmulator(['--profile', profile]);
    const { exitCode, passed, pending, errors } = await mocha(
      [...PLAIN, profile.replace(/yaml$/, 'spec.js')],
      { PROFILE: profile, PORT: served.port },
    ).finally(served.stop);
    expect([exitCode, passed]).to.deep.equal([1, ['lab.line']]);
    expect(pending).to.include('lab.knob');
    expect(errors[0].message).to.match(/could not decide lab.knob.*cannot set a voltage/);
  });

  it('refuses a profile that is not there, in a sentence', async () => {
    const { exitCode, output } = await crossing({ PROFILE: 'nowhere.yaml' });
    expect([exitCode, output.split('\n').length]).to.deep.equal([2, 2]);
  });
});
