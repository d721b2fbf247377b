import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { unzipped } from '../../grade/testing/downloads.ts';
import { readGrades } from '../../grade/testing/grades.ts';

const OTHER_BUILD = /2 traces were recorded by another build of the rig.*Run grade again/;

describe('a class record of the first release', () => {
  let cwd: string;
  beforeEach(async () => {
    cwd = scratch(await unzipped(packagePath('fixtures', 'class', 'format-1.zip')));
  });

  async function rig(command: string, expectedCode = 0) {
    const { exitCode, output } = await runCommand(command.split(' '), { cwd });
    expect(exitCode, output).to.equal(expectedCode);
    return output;
  }
  const text = (path: string) => readFileSync(join(cwd, path), 'utf8');
  const column = (dir: string, name: string) =>
    Object.fromEntries(readGrades(join(cwd, dir)).map((row) => [row.id, row[name]]));
  const VERDICTS = { 4711: 'pass', 4712: 'fail', 4713: 'inconclusive' };

  it('takes an override, keeps every other cell, and says which build played it', async () => {
    const [grades, gradebook] = [readGrades(join(cwd, 'simon')), text('simon/gradebook.csv')];
    expect(await rig('override simon 4711 --mark 90 --reason Why')).to.match(OTHER_BUILD);
    const changed = (row) => (row.id === '4711' ? { ...row, mark: '90', override: 'Why' } : row);
    const NAMES = { 4711: 'Sample, Ada', 4712: 'Exemple, Zoé', 4713: 'Muster, Jürgen' };
    const named = grades.map((row) => ({ ...changed(row), name: NAMES[row.id] }));
    expect(readGrades(join(cwd, 'simon'))).to.eql(named);
    expect(text('simon/gradebook.csv')).to.equal(gradebook.replace('9.50,100.00', '9.50,90.00'));
  });

  it('is judged again, and then played again, once', async () => {
    expect(await rig('regrade simon')).to.match(OTHER_BUILD);
    expect(column('simon', 'verdict')).to.eql(VERDICTS);
    expect(column('simon', 'mark')).to.include({ 4711: '100', 4713: '40' });
    expect(await rig('grade in --out simon')).not.to.match(/graded before|another build/);
    expect(column('simon', 'verdict')).to.eql(VERDICTS);
    expect(column('simon', 'mark')).to.include({ 4711: '100', 4713: '40' });
    expect(column('simon', 'attention')).to.include({ 4713: '' });
    expect((await rig('grade in --out simon')).match(/graded before/g)).to.have.length(3);
  });

  it("is merged, and judged again by its profile's own spec", async () => {
    const MARKS = { 4711: '110', 4712: '105', 4713: '' };
    await rig('merge part-1 part-2 --out all');
    expect(column('all', 'mark')).to.eql(MARKS);
    await rig('regrade all --profile own.yaml');
    expect(column('all', 'mark')).to.eql(MARKS);
    expect(text('all/sampleada_4711/result.json')).to.contain('pace.first-flash');
  });

  it('is merged once its shards are run again, though students then change shards', async () => {
    for (const part of [1, 2])
      await rig(`grade in --out part-${part} --shard ${part}/2 --profile own.yaml`);
    expect(await rig('merge part-1 part-2 --out all')).not.to.contain('another build');
    expect(column('all', 'mark')).to.eql({ 4711: '110', 4712: '105', 4713: '' });
  });

  it('keeps the marks of traces that are doubled or cut short, and says so', async () => {
    const [ada, zoe] = ['sampleada_4711', 'exemplezoé_4712'].map(
      (name) => `simon/${name}/trace.jsonl`,
    );
    writeFileSync(join(cwd, ada), text(ada) + text(ada).replace(/.*\n/, ''));
    writeFileSync(join(cwd, zoe), text(zoe).slice(0, 5000));
    const output = await rig('regrade simon', 3);
    expect(output.match(/trace\.jsonl.* damaged.*Run grade again/g)).to.have.length(2);
    expect(column('simon', 'mark')).to.eql({ 4711: '100', 4712: '94', 4713: '40' });
  });

  for (const [words, change] of Object.entries({
    'other pins':
      'colours: [{ name: red, led: D5, button: D11 }, { name: green, led: D6, button: D12 }, { name: blue, led: D7, button: D13 }]',
    'another baud rate': 'console: { baud: 9600 }',
  })) {
    it(`is not judged by a profile with ${words}`, async () => {
      writeFileSync(join(cwd, 'other.yaml'), `extends: simon\n${change}\n`);
      const before = text('simon/class.json');
      const output = await rig('regrade simon --profile other.yaml', 2);
      expect(output).to.match(
        new RegExp(`played with ${words} .* playing again\\. Run grade again`),
      );
      expect(text('simon/class.json')).to.equal(before);
    });
  }
});

describe('a class record of format 2', () => {
  let cwd: string;
  beforeEach(async () => {
    cwd = scratch(await unzipped(packagePath('fixtures', 'class', 'format-2.zip')));
  });
  const rig = (command: string) => runCommand(command.split(' '), { cwd });
  const text = (...path: string[]) => readFileSync(join(cwd, ...path), 'utf8');
  const byId = (dir: string) =>
    Object.fromEntries(
      readGrades(join(cwd, dir)).map((row) => [row.id, { ...row, name: '', folder: '' }]),
    );

  it('keeps its teams, its penalty, and the overrides of a member and an absentee', async () => {
    const [rows, gradebook] = [byId('teams'), text('teams/gradebook.csv')];
    expect((await rig('override teams 4713 --late')).exitCode).to.equal(0);
    expect(byId('teams')).to.eql(rows);
    expect(text('teams/gradebook.csv')).to.equal(gradebook);
    expect(JSON.parse(text('teams/class.json')).format).to.equal(3);
    const { folder } = readGrades(join(cwd, 'teams')).find(({ id }) => id === '4712');
    expect(text('teams', folder, 'report.html')).to.match(/Exemple, Zoé \(4712\).*\s*.*30\/100/);

    expect((await rig('override teams 4712 --clear')).output).to.contain('now has 100/100');
    expect((await rig('grade lab-1-submissions --out teams')).output).to.contain('a new --out');
    expect((await rig('grade in --out teams --jobs 1')).exitCode).to.equal(0);
    expect(byId('teams')).to.have.keys(4711, 4712, 4713, 4714);
    expect(byId('teams')[4714].mark).to.equal('55');
  });

  it('knows its students again, now that their repositories give their logins', async () => {
    await rig('grade lab-1-submissions --out repos --gradebook canvas.csv --jobs 1');
    expect(Object.values(byId('repos')).map(({ id, mark }) => `${id} ${mark}`)).to.eql([
      'zexemple 70',
      'asample 100',
    ]);
    expect(text('repos/gradebook.csv')).to.contain('9.50,100.00').and.contain('EX,70.00');
  });
});
