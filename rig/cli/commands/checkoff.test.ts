import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { serveEmulator } from '../../../testing/emulated-bench.ts';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { RIG } from '../../../testing/command.ts';
import { readGrades } from '../../grade/testing/grades.ts';
import { openTerminal } from '../../grade/testing/terminal.ts';

const [ENTER, DOWN] = ['\r', '\x1b[B'];
const FAULTY = packagePath('fixtures', 'simon', 'faulty', 'ready-in-lower-case.ino');

describe('checkoff', () => {
  let terminal: ReturnType<typeof openTerminal>;
  let bench: Awaited<ReturnType<typeof serveEmulator>> | undefined;

  after(async () => {
    terminal.close();
    await bench?.stop();
  });

  it('takes three students in turn, one of them with a loose wire', async () => {
    const lab = scratch({
      'short.yaml':
        'extends: simon\nquickPlan: 5 s\ntiming: { boot: 1 s }\nbyHand: { wiring: 5 }\n',
    });
    const roster = packagePath('fixtures', 'class', 'roster.csv');
    const args = ['--port', './probe', '--roster', roster, '--profile', 'short.yaml'];
    terminal = openTerminal([...RIG, 'checkoff', ...args], lab);
    const { see, type } = terminal;

    async function pick(keys: string, name: string) {
      await see(/Next student.*Finish/s);
      type(keys + ENTER);
      expect((await see(/Connect the board of (.*) \(/))[1]).to.equal(name);
    }
    /** Puts a board on the bench, and tests it. */
    async function test(...emulated: string[]) {
      await bench?.stop();
      bench = await serveEmulator(emulated);
      rmSync(join(lab, 'probe'), { force: true });
      symlinkSync(bench.port, join(lab, 'probe'));
      type(ENTER);
      const [said, verdict] = await see(/\n(PASS|FAIL|INCONCLUSIVE|ERROR): .*?Recorded for/s);
      if (verdict !== 'PASS') await see(/Another attempt\?.*Next student/s);
      return { said, verdict: verdict.toLowerCase() };
    }
    async function leave({ verdict }: { verdict: string }, points = '') {
      if (verdict !== 'pass') type(verdict === 'fail' ? ENTER : DOWN + ENTER);
      await see(/Points for wiring, out of 5/);
      type(points + ENTER);
      await see(/Disconnect the board/);
      type(ENTER);
    }

    await pick('ada', 'Ada Sample');
    const ada = await test();
    await leave(ada, '4,5');

    await pick('zoe ex', 'Zoé Exemple');
    const loose = await test('--fault', 'missing:A5');
    expect(loose.verdict).to.equal('inconclusive');
    expect(loose.said).to.match(/wire/);
    const zoe = await test();
    await leave(zoe);

    await pick('4713', 'Jürgen Muster');
    const jurgen = await test('--sketch', FAULTY);
    await leave(jurgen);

    // The record is whole before the queue ends, as it would be if the laptop died now.
    const out = join(lab, 'runs', 'checkoff');
    const verdicts = Object.fromEntries(readGrades(out).map(({ id, verdict }) => [id, verdict]));
    expect(verdicts).to.eql({
      4711: ada.verdict,
      4712: zoe.verdict,
      4713: jurgen.verdict,
      4714: '',
    });
    expect(
      readGrades(out)
        .map((row) => row.by_hand_wiring)
        .join(''),
    ).to.equal('4.5');
    // On a busy machine the emulator may fall behind, which gives no verdict but never a wrong one.
    for (const { verdict } of [ada, zoe]) expect(verdict).to.be.oneOf(['pass', 'inconclusive']);
    expect(jurgen.verdict).to.be.oneOf(['fail', 'inconclusive']);
    expect(readdirSync(join(out, 'Zoé-Exemple_4712'))).to.include.members([
      'attempt-1',
      'attempt-2',
    ]);

    await see(/Next student.*Finish/s);
    type(ENTER);
    expect((await see(/1 not tested yet.*exit code (\d+)/s))[1]).to.equal('0');
  });
});
