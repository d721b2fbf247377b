import { cpSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import { InputError } from '../../common/errors.ts';
import { ClassRecord } from '../../grade/record/record.ts';
import { startCheckoff } from '../../grade/start.ts';
import { unzipped, writeFiles, zipOf } from '../../grade/testing/downloads.ts';
import { readGrades } from '../../grade/testing/grades.ts';
import { PROFILE, recordOf, resultWith } from '../../grade/testing/results.ts';
import { SKETCHES, SMALL_LAB } from '../../grade/testing/small-lab.ts';
import { loadProfile } from '../labs.ts';

const EXPORT = `Student,ID,SIS Login ID,Section,Lab 1 (7001),Lab 2 (7002)
    Points Possible,,,,20.00,20.00
"Sample, Ada",4711,asample,A,,
"Example, Bo",4712,bexample,A,,
"Muster, Cy",4713,cmuster,A,,
`;

describe('one record, one assignment', () => {
  let cwd: string;
  const text = (...path: string[]) => readFileSync(join(cwd, ...path), 'utf8');
  async function rig(command: string, expectedCode = 0) {
    const { exitCode, output } = await runCommand(command.split(' '), { cwd });
    expect(exitCode, output).to.equal(expectedCode);
    return output;
  }
  const marks = (dir: string) => readGrades(join(cwd, dir)).map(({ id, mark }) => `${id} ${mark}`);

  describe('of downloads', () => {
    let first: string;
    before(async () => {
      cwd = first = scratch({
        ...SMALL_LAB,
        'export.csv': EXPORT,
        'lab1/sampleada_4711_90210_s.ino': SKETCHES[100],
        'lab1/examplebo_4712_90211_s.ino': SKETCHES[70],
        'lab2/sampleada_4711_99210_s.ino': SKETCHES[100],
      });
      await rig(
        'grade lab1 --out marks --profile lab.yaml --gradebook export.csv --column 7001 --jobs 1',
      );
    });
    beforeEach(() => cpSync(first, (cwd = scratch()), { recursive: true }));

    for (const [command, reason] of [
      ['grade lab2 --out marks', '2 uploads, and none of them is among these'],
      ['grade lab1 --out marks --gradebook export.csv --column 7002', 'is another column'],
      ['grade lab1 --out marks --profile other.yaml', '"other.yaml" is another lab'],
      ['grade lab1 --out marks --profile simon', '"simon" is another lab'],
      ['regrade marks --profile other.yaml', '"other.yaml" is another lab'],
    ]) {
      it(`refuses ${command}, and changes nothing`, async () => {
        const before = [text('marks/class.json'), text('marks/gradebook.csv')];
        expect(await rig(command, 2))
          .to.contain(reason)
          .and.match(/a new --out, such as --out marks-2\..*--same-assignment/);
        expect([text('marks/class.json'), text('marks/gradebook.csv')]).to.eql(before);
      });
    }

    it('joins a fuller download under a changed scheme, and whatever the grader vouches for', async () => {
      writeFiles(cwd, { 'lab1/mustercy_LATE_4713_90300_s.ino': SKETCHES[50] });
      await rig('grade lab1 --out marks --profile rescored.yaml --jobs 1');
      expect(marks('marks')).to.eql(['4712 90', '4713 30', '4711 100']);
      await rig('grade lab2 --out marks --gradebook export.csv --column 7002 --same-assignment');
      expect(text('marks/gradebook.csv')).to.contain('bexample,A,,18.00');
    });
  });

  it("does not carry checkoff's own folder into another lab, or another day", async () => {
    const record = await recordOf(
      scratch(),
      { ada: resultWith({ 'build.a': 'pass' }) },
      { bench: 'serial' },
    );
    const terms = {
      profile: PROFILE,
      bench: 'serial',
      plan: 'full',
      seed: 1,
      isNamed: false,
    } as const;
    const start = (more = {}) =>
      startCheckoff(record.dir, { ...terms, ...more }).catch((error) => error);
    const other = loadProfile(join(scratch(SMALL_LAB), 'lab.yaml'));
    expect(await start()).to.be.instanceOf(ClassRecord);
    expect((await start({ profile: other, isNamed: true })).message).to.contain('another lab');

    const lastWeek = new Date(Date.now() - 7 * 24 * 3600e3);
    utimesSync(join(record.dir, 'ada', 'mark.json'), lastWeek, lastWeek);
    expect(await start())
      .to.be.instanceOf(InputError)
      .with.property('message')
      .that.matches(/a check-off on \d+ \w+ \d{4}\. .* a new --out/);
    for (const more of [{ isNamed: true }, { isSameAssignment: true }])
      expect(await start(more)).to.be.instanceOf(ClassRecord);
  });

  it("replaces no file of the user's, and its own again", async () => {
    const mine = ['submissions.zip', 'simon.ino', 'truth.txt', 'out/wiring.svg', 'out/soak.json'];
    cwd = scratch(Object.fromEntries(mine.map((name) => [name, 'MINE'])));
    for (const command of [
      'gradescope --out submissions.zip',
      '--port none --log simon.ino',
      'emulate --link probe --truth truth.txt',
      'wiring --out out',
      '--repeat 2 --out out',
    ])
      expect(await rig(command, 2), command).to.contain('is a file that the rig did not write');
    expect(mine.map((name) => text(name))).to.eql(mine.map(() => 'MINE'));
    for (const time of [1, 2]) {
      await rig('gradescope --out own.zip');
      await rig('wiring --out own');
      await rig(`doctor --port none-${time} --log own.log`, 3);
    }
  });

  it('takes one folder of each repository, points by hand, and hands on no path', async () => {
    const repository = (login: string, folder: string, sketch: string) => ({
      [`labs-submissions/labs-${login}/lab1/src/main.cpp`]: `#include <Arduino.h>\n${SKETCHES[50]}`,
      [`labs-submissions/labs-${login}/${folder}/src/main.cpp`]: `#include <Arduino.h>\n${sketch}`,
    });
    cwd = scratch({
      ...SMALL_LAB,
      'hand.yaml': 'extends: lab.yaml\nbyHand: { diagram: 15, demo: 10 }\n',
      'export.csv': EXPORT,
      'roster.csv':
        'identifier,github_username,github_id,name\nasample,ada-s,1,\nbexample,asample,2,\n4713,,,\n',
      'repos.zip': await zipOf({
        ...repository('ada-s', 'lab2', SKETCHES[100]),
        ...repository('asample', 'Lab2', SKETCHES[70]),
        ...repository('cmuster', 'lab3', SKETCHES[100]),
      }),
    });
    const grade = ['grade', join(cwd, 'repos.zip'), '--out', join(cwd, 'marks'), '--jobs', '1'];
    const files = ['--profile', join(cwd, 'hand.yaml'), '--roster', join(cwd, 'roster.csv')];
    const more = ['--within', 'lab2', '--gradebook', join(cwd, 'export.csv'), '--column', '7002'];
    const { output } = await runCommand([...grade, ...files, ...more], { cwd: '/' });
    expect(output)
      .to.contain('Sample, Ada (ada-s): Give the points for diagram and demo')
      .and.match(/cmuster: The roster does not say whose login.* No folder fits --within "lab2"/);
    expect(text('marks/gradebook.csv')).to.equal(EXPORT);

    expect(await rig('override marks ada-s --by-hand diagram=16', 2)).to.contain(
      '15 points at most',
    );
    expect(await rig('override marks ada-s --by-hand diagram=12')).to.contain('now has no mark');
    expect(await rig('override marks ada-s --by-hand Demo=8')).to.contain('now has 120/125');
    await rig('override marks Bo --by-hand diagram=0 --by-hand demo=5');
    writeFileSync(join(cwd, 'hand.yaml'), text('hand.yaml').replace('lab.yaml', 'rescored.yaml'));
    await rig('regrade marks --jobs 1');
    expect(text('marks/gradebook.csv'))
      .to.contain('asample,A,,19.20\n')
      .and.contain('bexample,A,,15.20\n');
    expect(text('marks/ada-s/feedback.txt')).to.contain(
      "The rig's part: 100/100. By hand: diagram 12/15, demo 8/10.",
    );
    for (const page of ['index.html', 'ada-s/report.html', 'ada-s/feedback.txt'])
      expect(text('marks', page), page)
        .not.to.contain(`${tmpdir().slice(1)}/`)
        .and.not.contain('simon rig');
    expect(await rig('grade repos.zip --out marks --within lab1', 2)).to.contain('a new --out');
  });

  it('gives each member of a team their own feedback, and Canvas a file that opens', async () => {
    cwd = scratch({
      ...SMALL_LAB,
      'export.csv': EXPORT,
      'teams.csv': 'Team,ID\nTeam 1,4711\nTeam 1,4712\n',
      'in/team1_LATE_4711_90210_lab.zip': await zipOf({ 's.ino': SKETCHES[70] }),
      'in/team1_LATE_4711_90211_notes.pdf': '%PDF',
      'in/mustercy_4713_90212_s.pdf': '%PDF',
    });
    const flags = '--gradebook export.csv --column 7001 --teams teams.csv --late-penalty 5';
    expect(await rig(`grade in --out marks --profile lab.yaml ${flags} --jobs 1`))
      .to.match(/Not in feedback\.zip.*\n {2}Muster, Cy \(4713\): .* their \.pdf file/)
      .and.contain('If the course has a late policy in Canvas');
    const pack = () => unzipped(join(cwd, 'marks', 'feedback.zip'));
    const [[name, inner], ...others] = Object.entries(await pack());
    expect([name, others]).to.eql(['team_4711_90210_feedback.zip', []]);
    const files = await unzipped(join(scratch({ 'lab.zip': inner }), 'lab.zip'));
    expect(files).to.have.keys('feedback.txt', 'report.html');
    expect(String(files['feedback.txt'])).to.contain('Team 1').and.contain('Mark: 65/100');

    expect(await rig('override marks 4712 --mark 30 --reason Absent'))
      .to.match(/^Example, Bo \(4712\) now has 30\/100\.\n/)
      .and.contain('The members of "Team 1" have different marks.');
    for (const { id, name, mark, folder } of readGrades(join(cwd, 'marks')).filter(
      ({ team }) => team,
    )) {
      expect(mark).to.equal(id === '4712' ? '30' : '65');
      for (const page of ['feedback.txt', 'report.html']) {
        expect(text('marks', folder, page))
          .to.contain(`${name} (${id})`)
          .and.contain(`${mark}/100`);
        expect(text('marks', folder, page).includes('Absent')).to.equal(id === '4712');
      }
    }
    expect(await pack()).to.eql({});
    expect(await rig('override marks 4712 --clear')).to.contain(
      'Example, Bo (4712) now has 65/100.',
    );
  });
});
