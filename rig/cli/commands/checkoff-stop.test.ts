import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { RIG } from '../../../testing/command.ts';
import { serveEmulator } from '../../../testing/emulated-bench.ts';
import { labWith } from '../../../testing/labs.ts';
import { scratch } from '../../../testing/scratch.ts';
import { readGrades } from '../../grade/testing/grades.ts';
import { openTerminal } from '../../grade/testing/terminal.ts';

describe('checkoff, when it is told to stop', () => {
  let bench, profile, terminal;

  before(async () => {
    profile = labWith(`const run = scenario('long', (board) => board.wait('500 s'));
      describe('lab', () => it('line: once', () => expect(run.lines('HI')).to.have.lengthOf(1)));`);
    bench = await serveEmulator(['--profile', profile]);
  });
  afterEach(() => terminal.close());
  after(() => bench.stop());

  async function start() {
    const lab = scratch({ 'roster.csv': 'ID,Name\n4711,Ada Sample\n' });
    const args = ['--port', bench.port, '--roster', 'roster.csv', '--profile', profile];
    const notePid = ['sh', '-c', 'echo $$ >pid; exec "$@"', 'sh'];
    terminal = openTerminal([...notePid, ...RIG, 'checkoff', ...args, '--out', 'out'], lab);
    await terminal.see(/Next student.*Finish/s);
    const pid = Number(readFileSync(join(lab, 'pid'), 'utf8'));
    return { stop: (signal) => process.kill(pid, signal), out: join(lab, 'out') };
  }

  for (const signal of ['SIGINT', 'SIGTERM']) {
    it(`saves the attempt under way, and ends, on ${signal}`, async () => {
      const { stop, out } = await start();
      terminal.type('4711\r');
      await terminal.see(/Connect the board.*Back to the list/s);
      terminal.type('\r');
      await terminal.see(/Scenario 1/);
      stop(signal);
      expect((await terminal.see(/exit code (\d+)/))[1]).to.equal('3');
      expect(readGrades(out)[0].verdict).to.equal('error');
    });
  }

  it('ends on SIGTERM at a question', async () => {
    (await start()).stop('SIGTERM');
    await terminal.see(/1 not tested yet.*exit code/s);
  });
});
