import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { EXAMPLE_LABS, examplePath, fixturesOf } from '../../scripts/fixtures.ts';
import { runCommand } from '../../testing/command.ts';
import { scratch } from '../../testing/scratch.ts';
import { idsWith, runVirtual } from '../../testing/verdicts.ts';
import { loadProfile } from '../cli/labs.ts';
import { rejudge } from '../run/rejudge.ts';

for (const name of EXAMPLE_LABS) {
  describe(`the ${name} example`, () => {
    const profile = loadProfile(examplePath(name));

    it('passes its reference with a spec of under 125 lines, and so does its saved trace', async () => {
      const outDir = scratch();
      const { result } = await runVirtual({ profile, outDir });
      expect(idsWith(result, 'pass')).to.have.length(result.checks.length);
      expect(result.verdict).to.equal('pass');
      expect(readFileSync(profile.specs[0], 'utf8').split('\n').length).to.be.below(125);
      const file = join(outDir, 'trace.jsonl');
      expect((await rejudge(file, { profile })).result).to.deep.equal(result);
      expect(readFileSync(file, 'utf8')).to.not.match(/"\/\w/);
    });

    for (const { name: fixture, path, fault } of fixturesOf(name)) {
      it(`fails ${fault.fails} alone for ${fixture}`, async () => {
        const { result } = await runVirtual({ profile, sketch: path });
        expect(idsWith(result, 'fail')).to.deep.equal(fault.fails);
        if (fault.cause)
          expect(result.mark.losses.map(({ cause }) => cause)).to.deep.equal([fault.cause]);
      });
    }

    it('gives a class marks and reports', async () => {
      const [faulty] = fixturesOf(name);
      const cwd = scratch({
        'in/ada.ino': readFileSync(profile.sketch),
        'in/ben.ino': readFileSync(faulty.path),
      });
      const args = ['grade', 'in', '--out', 'marks', '--jobs', '1', '--profile', examplePath(name)];
      expect((await runCommand(args, { cwd })).exitCode).to.equal(0);
      expect((await runCommand(['regrade', 'marks', '--jobs', '1'], { cwd })).exitCode).to.equal(0);
      const read = (file) => readFileSync(join(cwd, 'marks', file), 'utf8');
      expect(read('grades.csv')).to.match(/ada,pass,100,100[^]*ben,fail,[6-9]\d(\.\d+)?,100/);
      expect(read('ben/report.html')).to.contain(faulty.fault.fails[0]);
    });
  });
}

describe('init --lab', () => {
  for (const board of ['uno', 'xiao-esp32c3']) {
    it(`writes a lab that passes on the ${board}`, async () => {
      const cwd = scratch();
      await runCommand(['init', 'door.yaml', '--lab', '--board', board], { cwd });
      const profile = loadProfile(join(cwd, 'door.yaml'));
      expect(profile.document.board).to.equal(board);
      expect((await runVirtual({ profile })).result.verdict).to.equal('pass');
    });
  }

  it('writes a lab that passes as it is, and overwrites nothing', async () => {
    const cwd = scratch();
    expect((await runCommand(['init', 'week 1/door.yaml', '--lab'], { cwd })).exitCode).to.equal(0);
    const { result } = await runVirtual({ profile: loadProfile(join(cwd, 'week 1', 'door.yaml')) });
    expect([result.verdict, result.sketch.name]).to.deep.equal(['pass', 'door.ino']);
    const again = await runCommand(['init', 'week 1/door.yml', '--lab'], { cwd });
    expect(again)
      .to.deep.include({ exitCode: 2 })
      .and.have.property('output')
      .that.contains('door.spec.js exists');
  });
});
