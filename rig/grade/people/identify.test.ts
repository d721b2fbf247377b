import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { uploadOf } from '../checkoff/sources.ts';
import { openDownload } from '../download/download.ts';
import { readGradebook } from '../gradebook/gradebook.ts';
import { override } from '../override.ts';
import { keepGradebook, publish } from '../publish.ts';
import { readGrades } from '../testing/grades.ts';
import { PROFILE, recordOf, resultWith } from '../testing/results.ts';
import { studentOf } from './list.ts';
import { readRoster } from './roster.ts';

const PASSED = resultWith({ 'build.a': 'pass' });
const fileOf = (text: string) => join(scratch({ 'table.csv': text }), 'table.csv');
const downloadOf = (paths: string[]) =>
  openDownload(scratch(Object.fromEntries(paths.map((path) => [path, 'void setup() {}']))), 'out');

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Lab (7002)
    Points Possible,,,,,10
"Sample, Ada",12,S0001,asample,A,
"Example, Bo",13,S0002,bexample,A,
`;
const BRIGHTSPACE = `OrgDefinedId,Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#S0001,#asample,Sample,Ada,,#
#S0002,#wli,Li,Wei,,#
#50101,#lwei,Wei,Li,,#
`;

/** Everyone passes. Gives the first id of each row that is filled. */
async function graded(paths: string[], gradebook: string, roster?: string) {
  const students = (await downloadOf(paths)).submissions.map(({ student }) => student);
  const record = await recordOf(scratch(), {});
  for (const student of await record.enrol(students))
    await record.update(student, { outcome: record.outcomeOf(PASSED, PROFILE, true) });
  const table = await readGradebook(fileOf(gradebook), 'lab');
  await keepGradebook(record, table);
  if (roster) record.file.roster = await readRoster(fileOf(roster));
  const { filled, warnings } = await publish(record);
  const lines = String(filled.bytes)
    .split('\n')
    .filter((line) => !gradebook.includes(`${line}\n`));
  const doubts = readGrades(record.dir)
    .map(({ attention }) => attention)
    .join(' ')
    .trim();
  return { record, filled: lines.filter(Boolean), doubts, warnings };
}

describe('who a student is', () => {
  describe('at a check-off, among the sources', () => {
    async function sources(roster: string, paths: string[]) {
      const [list, { submissions }] = [await readRoster(fileOf(roster)), await downloadOf(paths)];
      return list.people.map((person) => {
        const upload = uploadOf(studentOf(list, person), list, submissions);
        return typeof upload === 'string' ? undefined : upload.student.id;
      });
    }
    const moodle = (...names: string[]) =>
      names.map((name) => `${name}_assignsubmission_file/s.ino`);

    it("takes no namesake's upload, and no number of another system", async () => {
      const roster = 'ID,Name\n1001,Wei Li\n1002,Li Wei\n12,Ada Sample\n13,Bo Example\n';
      const uploads = moodle('Wei Li_77', 'Bo Example_12', 'Ada Sample_40');
      expect(await sources(roster, uploads)).to.eql([undefined, undefined, '40', '12']);
      const settled = roster.replace('Name', 'Name,Upload').replace('Wei Li', 'Wei Li,77');
      expect(await sources(settled, uploads)).to.eql(['77', undefined, '40', '12']);
    });

    it('turns a name round only where the whole list is so', async () => {
      const uploads = moodle('Wei Li_7', 'Ada Sample_8', "Seán O'Brien_9");
      expect(await sources('ID,Name\n1,Li Wei\n2,Ada Sample\n', uploads)).to.eql([undefined, '8']);
      const turned = 'ID,Name\n1,LI Wei\n2,SAMPLE Ada\n3,OBRIEN Sean\n';
      expect(await sources(turned, uploads)).to.eql(['7', '8', '9']);
    });

    it("takes Canvas's ids where the names bear them out, and a folder's name in any column", async () => {
      const roster =
        'ID,Name,Login\n12,Ada Sample,asample\n13,Bo Example,bexample\n14,Cy Muster,cm\n';
      const uploads = ['sampleada_12_90210_s.ino', 'otherdee_13_90211_s.ino', 'cm/s.ino'];
      expect(await sources(roster, uploads)).to.eql(['12', undefined, 'cm']);
    });
  });

  describe('in a gradebook', () => {
    it("is never by a name, nor by another system's id", async () => {
      for (const path of [
        'Ada Sample/s.ino',
        'Ada Sample_12_assignsubmission_file/s.ino',
        '12-7 - Ada Sample - Mar 2, 2026 915 AM/s.ino',
      ])
        expect((await graded([path], CANVAS)).filled, path).to.eql([]);
      const { filled, doubts } = await graded(
        ['Bo Example_12_assignsubmission_file/s.ino'],
        'ID,Name,Grade\n12,Ada Sample,\n',
      );
      expect(filled).to.eql([]);
      expect(doubts).to.contain('also that of "Ada Sample 12"');
    });

    it("keeps apart two systems' students who have one number", async () => {
      const paths = ['sampleada_12_90210_s.ino', 'Bo Example_12_assignsubmission_file/s.ino'];
      const { record, filled } = await graded(paths, CANVAS);
      expect(record.file.students).to.have.length(2);
      expect(filled).to.eql(['"Sample, Ada",12,S0001,asample,A,10.00']);
    });

    it('leaves a row empty that two uploads have, until one has an override', async () => {
      const { record, filled, doubts } = await graded(
        ['sampleada_12_90210_s.ino', 'asample/s.ino'],
        CANVAS,
      );
      expect(filled).to.eql([]);
      expect(doubts).to.contain("are one student's");
      await override(record, 'sampleada_12', { mark: { mark: 7, reason: 'This one.' } });
      expect(String((await publish(record)).filled.bytes)).to.contain('asample,A,7.00');
    });

    it("is a repository's login, or else whom Classroom's roster gives that login", async () => {
      const paths = ['lab-1-submissions/lab-1-asample/s.ino', 'lab-1-submissions/lab-1-x-y/s.ino'];
      expect((await graded(paths, CANVAS)).filled).to.match(/^"Sample, Ada"[^"]*$/);
      expect((await graded(paths, CANVAS)).warnings.join()).to.contain('--roster');
      const renamed = ['hw-1-asample/s.ino', 'hw-1-x-y/s.ino'];
      const roster =
        'identifier,github_username,github_id,name\nS0002,asample,1,xX\n,y,2,\n,x-y,3,\n';
      const grades =
        'github_username,roster_identifier,student_repository_name\nasample,S0002,org/hw-1-asample\n';
      for (const [repositories, list] of [
        [paths, roster],
        [renamed, roster],
        [renamed, grades],
      ] as const)
        expect((await graded(repositories, CANVAS, list)).filled).to.match(/^"Example, Bo"[^"]*$/);
    });

    it("is, in Brightspace's, the one whom its export as a roster can only mean", async () => {
      const paths = ['Ada Sample', 'Wei Li'].map(
        (name, at) => `5010${at}-7 - ${name} - Mar 2, 2026 915 AM/s.ino`,
      );
      const alone = await graded(paths, BRIGHTSPACE);
      expect(alone.filled).to.eql([]);
      expect(alone.doubts).to.contain('Give the export as --roster too');
      const { filled, doubts } = await graded(paths, BRIGHTSPACE, BRIGHTSPACE);
      expect(filled).to.eql(['#S0001,#asample,Sample,Ada,20.00,#']);
      expect(doubts).to.contain('put "50101" into a column "Upload"');
    });
  });

  it("is Brightspace's number only in an export whose names, or all of whose ids, agree", async () => {
    const paths = ['Ada Sample', 'Bo Li'].map(
      (name, at) => `5010${at}-7 - ${name} - Mar 2, 2026 915 AM/s.ino`,
    );
    const header = 'OrgDefinedId,Name,Lab Points Grade <Numeric MaxPoints:5>\n';
    for (const [rows, count] of [
      ['#50100,Ada Sample,\n#50101,Cy Muster,\n', 1],
      ['#50100,,\n#50101,,\n', 2],
      ['#50100,,\n#7,,\n', 0],
    ] as const)
      expect((await graded(paths, header + rows)).filled, rows).to.have.length(count);
  });

  it("is late where Moodle's worksheet says so, in any language", async () => {
    const statuses = {
      'Submitted for grading - 2 days 3 hours late': true,
      'Draft (not submitted) - 12 secs late - Graded': true,
      'Zur Bewertung abgegeben - 1 Stunde 4 Minuten später - Bewertet': true,
      'Remis pour évaluation - En retard de 3 jours': true,
      'Submitted for grading - Extension granted until: Monday, 9 March 2026, 9:00 AM': false,
      'Submitted for grading - Graded': false,
      'No submission - Assignment is overdue by: 2 days': false,
    };
    const rows = Object.keys(statuses).map((status, at) => `Participant ${at},,"${status}",,10\n`);
    const paths = rows.map((_, at) => `Participant ${at}_${at}_assignsubmission_file/s.ino`);
    const { record } = await graded(
      paths,
      `Identifier,Email,Status,Grade,Maximum Grade\n${rows.join('')}`,
    );
    record.file.latePenalty = { amount: 10, unit: '%' };
    expect((await publish(record)).warnings.join()).not.to.contain('--late');
    expect(readGrades(record.dir).map(({ mark }) => mark === '9')).to.eql(Object.values(statuses));
  });
});
