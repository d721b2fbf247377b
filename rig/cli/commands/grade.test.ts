import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { runCommand } from '../../../testing/command.ts';
import { readGrades } from '../../grade/testing/grades.ts';
import { ADA, JURGEN, LAYOUTS, sketchFiles, ZOE, zipOf } from '../../grade/testing/downloads.ts';
import { loadProfile } from '../labs.ts';
import { run } from '../../run/run.ts';

const CORRECT = 'fixtures/simon/correct/three-tabs';
const FAULTY = 'fixtures/simon/faulty/timeout-2950-ms.ino';
const BROKEN = 'fixtures/simon/faulty/missing-semicolon.ino';
const gradebook = packagePath('fixtures', 'class', 'canvas.csv');
const PAT = { id: '4714', first: 'Pat', last: 'Placeholder', username: 'pplace' };

async function rig(...args: string[]) {
  const { exitCode, output } = await runCommand(args);
  expect(exitCode, output).to.equal(0);
  return output;
}

const text = (...path: string[]) => readFileSync(join(...path), 'utf8');

describe('grade', () => {
  let download: string;
  let whole: string;
  let summary: string;
  const copyOfWhole = () => {
    const copy = scratch();
    cpSync(whole, copy, { recursive: true });
    return copy;
  };

  before(async () => {
    const resubmitted = Object.entries(sketchFiles(CORRECT)).map(([name, content]) => [
      name.replace('.', '-1.'),
      content,
    ]);
    // One download in all four layouts: a student's layout has no part in the run.
    const zip = await zipOf({
      ...LAYOUTS.canvas(ADA, Object.fromEntries(resubmitted)),
      ...LAYOUTS.moodle(ZOE, { 'lab.zip': await zipOf(sketchFiles(FAULTY)) }),
      ...LAYOUTS.blackboard(JURGEN, sketchFiles(BROKEN)),
      ...LAYOUTS.folders(PAT, { 'report.pdf': '%PDF' }),
    });
    download = join(scratch({ 'all.zip': zip }), 'all.zip');
    whole = scratch();
    summary = await rig('grade', download, '--out', whole, '--gradebook', gradebook);
  });

  it('gives each student the checks of a single run', async () => {
    const grades = readGrades(whole);
    for (const [id, sketch] of Object.entries({ 4711: CORRECT, 4712: FAULTY, j_muster: BROKEN })) {
      const { result } = await run({ profile: loadProfile(), plan: 'full', seed: 1, sketch });
      const { verdict, folder } = grades.find((row) => row.id === id);
      const statuses = ({ checks }) => checks.map((check) => `${check.id} ${check.status}`);
      expect(verdict).to.equal(result.verdict);
      expect(statuses(JSON.parse(text(whole, folder, 'result.json')))).to.eql(statuses(result));
    }
  });

  it('marks those that it can, lists the rest, and fills the gradebook', () => {
    const marks = Object.fromEntries(readGrades(whole).map(({ id, mark }) => [id, mark]));
    expect(marks).to.include({ 4711: '100', j_muster: '0', pplace: '' });
    expect(Number(marks[4712])).to.be.within(78, 92);
    expect(summary).to.contain(
      'Placeholder, Pat (pplace): No sketch was handed in, only "report.pdf".',
    );
    expect(text(whole, 'gradebook.csv')).to.contain('asample,Lab A,9.50,100.00,');
  });

  it("keeps one result.json in each folder, and nothing of another student's", () => {
    const grades = readGrades(whole);
    for (const { folder } of grades) {
      const files = readdirSync(join(whole, folder), { recursive: true })
        .map((path) => join(whole, folder, path))
        .filter((path) => statSync(path).isFile());
      expect(files.filter((path) => basename(path) === 'result.json')).to.have.length(1);
      const others = grades.filter((row) => row.folder !== folder);
      const all = files.map((path) => text(path)).join();
      expect(others.filter((row) => all.includes(row.name) || all.includes(row.folder))).to.eql([]);
    }
  });

  it('goes on after a kill, to the same marks, and grades nobody twice', async () => {
    const out = scratch();
    const args = ['grade', download, '--out', out, '--gradebook', gradebook, '--jobs', '1'];
    const first = await runCommand(args, {
      onOutput: (output, kill) => output.includes('[2/4]') && kill('SIGKILL'),
    });
    expect(first.exitCode).to.equal(null);
    const again = await rig(...args);
    expect(again).to.match(/\[1\/4\].*graded before\n\[2\/4\].*graded before\n/);
    expect(text(out, 'grades.csv')).to.equal(text(whole, 'grades.csv'));
  });

  it('merges shards into the same marks', async () => {
    const [one, two, out] = [scratch(), scratch(), scratch()];
    await Promise.all([
      rig('grade', download, '--out', one, '--shard', '1/2'),
      rig('grade', download, '--out', two, '--shard', '2/2'),
    ]);
    expect(readGrades(one).length + readGrades(two).length).to.equal(4);
    await rig('merge', two, one, '--out', out, '--gradebook', gradebook);
    expect(text(out, 'grades.csv')).to.equal(text(whole, 'grades.csv'));

    const other = join(
      scratch({ 'other.yaml': 'extends: simon\ncaps: { wrong-duration: 50 }\n' }),
      'other.yaml',
    );
    await rig('regrade', two, '--profile', other);
    const mixed = await runCommand(['merge', two, one, '--out', scratch()]);
    expect(mixed.exitCode).to.equal(2);
    expect(mixed.output).to.contain('differ in their profile');
  });

  it('lists a mark that a late penalty changes', async () => {
    const out = copyOfWhole();
    await rig('override', out, '4711', '--late');
    expect(await rig('regrade', out, '--late-penalty', '10%')).to.match(
      /Changed marks \(\d\):\n.*\(4711\): 100\/100 \(pass\) to 100\/100 \(pass\), less 10 for lateness\n/,
    );
  });

  it('regrades from the traces, lists the changed marks, and keeps an override', async () => {
    const out = copyOfWhole();
    for (const { folder } of readGrades(out)) {
      rmSync(join(out, folder, 'source'), { recursive: true, force: true });
    }
    await rig('override', out, '4711', '--mark', '80', '--reason', 'Two days late.');
    const lenient = 'extends: simon\ntolerance: { percent: 2 }\n';
    const profile = join(scratch({ 'lenient.yaml': lenient }), 'lenient.yaml');
    const output = await rig('regrade', out, '--profile', profile);
    expect(output).to.match(
      /Changed marks \(1\):\n {2}Zoé Exemple \(4712\): \d\d\/100 \(fail\) to 100\/100 \(pass\)\n/,
    );
    expect(readGrades(out).find(({ id }) => id === '4711')).to.include({ mark: '80' });
    expect(text(out, 'gradebook.csv')).to.contain('asample,Lab A,9.50,80.00,');
  });

  it('refuses a bad shard in one line', async () => {
    const { exitCode, output } = await runCommand([
      'grade',
      download,
      '--out',
      scratch(),
      '--shard',
      '3/2',
    ]);
    expect(exitCode).to.equal(2);
    expect(output).to.match(/^simon-rig: --shard must be I\/N.*\n$/);
  });
});
