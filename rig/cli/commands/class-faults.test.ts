import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { RIG, runCommand, start } from '../../../testing/command.ts';
import { COMMANDS, prepareCampaign } from '../../../testing/record-campaign.ts';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { ClassRecord } from '../../grade/record/record.ts';
import { readGrades } from '../../grade/testing/grades.ts';

const REFERENCE = readFileSync(packagePath('sketch', 'sketch.ino'), 'utf8');

describe('a class, when things go wrong', () => {
  let cwd: string;
  const rig = (command: string) => runCommand(command.split(' '), { cwd });
  const marks = (dir = 'out') =>
    readGrades(join(cwd, dir)).map(({ id, mark }) => `${id} ${mark}`.trim());

  it("leaves a user's own files in --out untouched", async () => {
    cwd = scratch({ 'in/ada.pdf': '', 'out/grades.csv': 'mine', 'out/index.html': 'mine' });
    const { exitCode, output } = await rig('grade in --out out');
    expect(exitCode).to.equal(2);
    expect(output).to.contain('out holds grades.csv and index.html, which the rig did not write.');
    for (const name of ['grades.csv', 'index.html'])
      expect(readFileSync(join(cwd, 'out', name), 'utf8')).to.equal('mine');
  });

  it('has commands that come at once wait for each other, and loses no student', async () => {
    cwd = scratch({ 'a/ada.pdf': '', 'b/ben.pdf': '', 'out/.keep': '' });
    const ended = [];
    await ClassRecord.hold(join(cwd, 'out'), async () => {
      for (const download of ['a', 'b']) {
        await new Promise<void>((waits) => {
          const onOutput = (output: string) => output.includes('Waiting for another') && waits();
          ended.push(runCommand(['grade', download, '--out', 'out'], { cwd, onOutput }));
        });
      }
    });
    expect((await Promise.all(ended)).map(({ exitCode }) => exitCode)).to.eql([0, 0]);
    expect(marks()).to.eql(['ada', 'ben']);
  });

  it('moves nobody to another shard when an upload comes late', async () => {
    cwd = scratch({ 'in/ben.pdf': '', 'in/cleo.pdf': '' });
    await rig('grade in --out part-1 --shard 1/2');
    writeFileSync(join(cwd, 'in', 'ada.pdf'), '');
    await rig('grade in --out part-2 --shard 2/2');
    expect((await rig('merge part-1 part-2 --out out')).output).to.contain('Run each shard again');
    await rig('grade in --out part-1 --shard 1/2');
    expect([...marks('part-1'), ...marks('part-2')].sort()).to.eql(['ada', 'ben', 'cleo']);
    await rig('merge part-1 part-2 --out out');
    expect(marks()).to.eql(['ada', 'ben', 'cleo']);
  });

  it('gives no mark, and no earlier pass, where memory is short, and then tries again', async () => {
    cwd = scratch({ 'in/ada.ino': REFERENCE });
    const grade = ['grade', 'in', '--out', 'out', '--plan', 'quick', '--jobs', '1'];
    await runCommand(grade, { cwd });
    // The core is now in the cache, and this sketch is not.
    writeFileSync(join(cwd, 'in', 'ada.ino'), `${REFERENCE}\nint unseen${Date.now()};\n`);
    const limited = ['sh', '-c', 'ulimit -v 16000000; exec "$@"', 'sh', ...RIG, ...grade];
    expect((await start(limited, { cwd }).ended).exitCode).to.equal(3);
    expect(readGrades(join(cwd, 'out'))[0]).to.include({ verdict: 'error', mark: '' });
    await runCommand(grade, { cwd });
    expect(marks()).to.eql(['ada 100']);
  });

  it('plays again a student whose trace has lost a line', async () => {
    cwd = scratch({ 'in/ada.ino': REFERENCE });
    await rig('grade in --out out --plan quick');
    const trace = join(cwd, 'out', 'ada', 'trace.jsonl');
    cpSync(trace, join(cwd, 'whole'));
    writeFileSync(trace, readFileSync(trace, 'utf8').replace(/.*PLAY 2.*\n/, ''));
    expect((await rig('regrade out')).output).to.contain('it has changed since it was recorded');
    expect(marks()).to.eql(['ada 100']);
    await rig('grade in --out out');
    expect(readFileSync(trace)).to.eql(readFileSync(join(cwd, 'whole')));
  });

  it('loses and changes no mark when a command is killed, or its disk fills up', async () => {
    const { trial } = await prepareCampaign();
    for (const name of Object.keys(COMMANDS) as (keyof typeof COMMANDS)[]) {
      expect((await trial(name, 'kill', 0.55)).problems, name).to.eql([]);
    }
    expect(await trial('regrade', 'full', 0.2)).to.deep.include({ exitCode: 3, problems: [] });
  });
});
