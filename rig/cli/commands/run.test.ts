import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { RIG, runCommand, start } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import { referenceWith } from '../../../testing/verdicts.ts';

const resultIn = (folder) => JSON.parse(readFileSync(join(folder, 'result.json'), 'utf8'));

describe('simon-rig', () => {
  it('passes the reference sketch, and writes five files and the step summary', async () => {
    const [out, summary] = [scratch(), join(scratch(), 'summary.md')];
    const { exitCode, output } = await runCommand(['--out', out], {
      env: { ...process.env, GITHUB_STEP_SUMMARY: summary },
    });
    expect(exitCode).to.equal(0);
    expect(readdirSync(out)).to.have.members([
      'result.json',
      'trace.jsonl',
      'report.html',
      'junit.xml',
      'trace.vcd',
    ]);
    expect(resultIn(out)).to.deep.include({ format: 1, verdict: 'pass', plan: 'full' });
    expect(output).to.contain(join(out, 'report.html')).and.not.contain('\x1b');
    expect(readFileSync(summary, 'utf8')).to.match(/pass/i);
  });

  it('runs where Node is given flags that a thread would refuse', async () => {
    const [node, main] = RIG;
    const command = [
      node,
      '--max-old-space-size=2048',
      main,
      '--plan',
      'quick',
      '--out',
      scratch(),
    ];
    expect((await start(command).ended).exitCode).to.equal(0);
  });

  for (const [args, message] of [
    [['--plan', 'slow'], /--plan must be quick or full/],
    [['--seed', '1.5'], /--seed must be a whole number/],
    [['--deadline', '90'], /--deadline must be a duration with its unit/],
    [['--sketch', 'no-such.ino'], /no-such.ino/],
    [['--console', 'COM4'], /--console needs --port/],
    [['--prot', 'COM3'], /Unknown argument: prot/],
  ]) {
    it(`refuses ${args.join(' ')} in one line, with exit 2`, async () => {
      const { exitCode, output } = await runCommand(args);
      expect([exitCode, output.trim().split('\n').length]).to.deep.equal([2, 1]);
      expect(output).to.match(message);
    });
  }

  it('ends with exit 3 and a result for a missing port, and never falls back', async () => {
    const out = scratch();
    expect((await runCommand(['--port', join(out, 'ttyACM0'), '--out', out])).exitCode).to.equal(3);
    expect(resultIn(out).verdict).to.equal('error');
    expect(resultIn(out).bench.kind).to.equal('serial');
  });

  it('ends with an error at its deadline', async () => {
    const out = scratch();
    expect((await runCommand(['--deadline', '1ms', '--out', out])).exitCode).to.equal(3);
    expect(resultIn(out).summary).to.contain('--deadline');
  });

  it('ends with an error, and still a result, when the disk fills under the trace', async () => {
    const out = scratch();
    symlinkSync('/dev/full', join(out, 'trace.jsonl'));
    expect((await runCommand(['--out', out])).exitCode).to.equal(3);
    expect(resultIn(out).summary).to.contain('disk full');
  });

  it('soaks, and reports drift since a baseline', async () => {
    const [first, second] = [scratch(), scratch()];
    await runCommand(['--plan', 'quick', '--out', first]);
    const sketch = referenceWith(['ON_MS = 400', 'ON_MS = 404']);
    const args = [
      '--plan',
      'quick',
      '--sketch',
      sketch,
      '--repeat',
      '2',
      '--baseline',
      join(first, 'result.json'),
    ];
    const { exitCode, output } = await runCommand([...args, '--out', second]);
    expect(exitCode).to.equal(0);
    expect(output).to.contain('Run 2: pass');
    expect(readFileSync(join(second, 'drift.json'), 'utf8')).to.contain('playback.on-time');
  });

  it('judges a watched sketch again when it is saved', async () => {
    const [sketch, out] = [referenceWith(['ON_MS = 400', 'ON_MS = 500']), scratch()];
    const { child, ended } = start([...RIG, '--watch', '--sketch', sketch, '--out', out]);
    const verdict = async () => {
      while (!String((await once(child.stdout, 'data'))[0]).includes('Watching'));
      return resultIn(out).verdict;
    };
    try {
      expect(await verdict()).to.equal('fail');
      writeFileSync(sketch, readFileSync(referenceWith()));
      expect(await verdict()).to.equal('pass');
    } finally {
      child.kill('SIGINT');
    }
    expect((await ended).exitCode).to.equal(0);
  });

  it('init writes a profile and its schema, and overwrites no profile', async () => {
    const folder = scratch();
    const init = async () => (await runCommand(['init', join(folder, 'mine.yaml')])).exitCode;
    expect([await init(), await init()]).to.deep.equal([0, 2]);
    expect(readdirSync(folder)).to.have.members(['mine.yaml', 'profile.schema.json']);
  });
});
