import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { readGradebook } from '../gradebook/gradebook.ts';
import { override } from '../override.ts';
import { keepGradebook, publish } from '../publish.ts';
import { readGrades } from '../testing/grades.ts';
import { recordOf, resultWith } from '../testing/results.ts';
import { readTeams } from './teams-file.ts';

const [PASSED, FAILED] = [resultWith({ 'build.a': 'pass' }), resultWith({ 'build.a': 'fail' })];
const sample = (name: string) => readFileSync(packagePath('fixtures', 'class', name), 'utf8');
const fileOf = (text: string) => join(scratch({ 'table.csv': text }), 'table.csv');
const given = (mark: number) => ({ mark: { mark, reason: 'Seen.' } });

const WORKSHEET = `Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 11,Ada Sample,Submitted,Team 1.1,,100.00,-
Participant 12,Ben Example,Submitted,Team 1.1,,100.00,-
Participant 77,Pat Placeholder,No submission,Team 11,,100.00,-
Participant 13,Cleo Test,Submitted,R&D_two,,100.00,-
`;

/** The first of the submissions passes, and the others fail. */
async function classOf(origin, ids: Record<string, string>, gradebook?: string, teams?: string) {
  const entries = Object.entries(ids);
  const record = await recordOf(
    scratch(),
    Object.fromEntries(entries.map(([name], at) => [name, at === 0 ? PASSED : FAILED])),
    {},
    Object.fromEntries(entries.map(([name, id]) => [name, { id, origin }])),
  );
  const column = gradebook?.includes('Bewertung') ? 'Bewertung' : undefined;
  const table = gradebook && (await readGradebook(fileOf(gradebook), 'simon', column));
  if (table) await keepGradebook(record, table);
  if (teams) record.file.teams = await readTeams(fileOf(teams));
  async function marks() {
    const { filled, warnings } = await publish(record);
    const rows = parse(filled?.bytes ?? '', { bom: true }).slice(origin === 'canvas' ? 3 : 1, 7);
    return { cells: rows.map((row) => table && row[table.column]).join(), warning: warnings[0] };
  }
  return { record, marks };
}

describe('teams', () => {
  describe('from Moodle', () => {
    const TEAMS = { 'Team 1.1': '77', 'RD two': '11' };

    it("gives each member the mark, and nothing to the participant with the group's number", async () => {
      const german = WORKSHEET.replace(
        /.*/,
        'Kennung,Person,Stand,Kleingruppe,Bewertung,Bestwertung,Geändert',
      );
      for (const worksheet of [WORKSHEET, german]) {
        const { record, marks } = await classOf('moodle', TEAMS, worksheet);
        expect((await marks()).cells).to.equal('100.00,100.00,,0.00');
        expect(readGrades(record.dir).map(({ name, team }) => `${name}, ${team}`)).to.eql([
          'Ada Sample, Team 1.1',
          'Ben Example, Team 1.1',
          'Cleo Test, R&D_two',
        ]);
      }
    });

    it("fills no stranger's row where the worksheet lacks the group, or the column", async () => {
      for (const worksheet of [
        WORKSHEET.replaceAll('Team 1.1', 'Renamed'),
        WORKSHEET.replace(/^((?:.*?,){3}).*?,/gm, '$1'),
      ]) {
        const { record, marks } = await classOf('moodle', { 'Team 1.1': '77' }, worksheet);
        expect((await marks()).cells).to.equal(',,,');
        expect(readGrades(record.dir)[0].attention).to.match(
          /belongs to "Pat Placeholder".*--teams/,
        );
      }
    });

    it("keeps to the numbers where the download has each member's own copy", async () => {
      const { marks } = await classOf('moodle', { 'Team 1.1-Ben Example': '12' }, WORKSHEET);
      expect((await marks()).cells).to.equal(',100.00,,');
    });

    it('warns where there is no worksheet', async () => {
      const { warning } = await (await classOf('moodle', TEAMS)).marks();
      expect(warning).to.match(/Team 1\.1 \(77\) may be a team.*--gradebook/);
    });

    it('takes an override for a team, a member and an absentee, and no number that means two', async () => {
      const { record, marks } = await classOf('moodle', TEAMS, WORKSHEET);
      await override(record, 'Team 1.1', given(9));
      await override(record, '12', given(5));
      await override(record, 'Participant 77', given(5));
      expect((await marks()).cells).to.equal('90.00,50.00,5.00,0.00');
      const error = await override(record, '11', given(1)).catch((thrown) => thrown);
      expect(error.message).to.contain('fits 2 students');
    });
  });

  describe('from Canvas', () => {
    const GROUPS = { team1: '4711', wizards: '4713' };

    it('warns that only the sender has the mark, with or without a gradebook', async () => {
      const { cells, warning } = await (
        await classOf('canvas', GROUPS, sample('canvas.csv'))
      ).marks();
      expect(cells).to.equal('100.00,,0.00,');
      expect(warning).to.match(/^team1 \(4711\) and wizards \(4713\) may be .* --teams FILE/);
      expect((await (await classOf('canvas', GROUPS)).marks()).warning).to.contain('--teams');
    });

    for (const [how, teams] of Object.entries({
      'a row for each student': sample('teams.csv'),
      "Canvas's own export":
        'name,canvas_user_id,user_id,group_name\nA,4711,S1,X\nZ,4712,S2,X\nJ,4713,S3,Y\nP,4714,S4,\n',
      'a row for each team': 'Group;Members\nX;4711, 4712\nY;4713\n',
      logins: 'Team,Member 1,Member 2\nTeam 1,asample,zexemple\nWizards,j_muster,\n',
    })) {
      it(`gives each member the mark, from a file with ${how}`, async () => {
        const { cells, warning } = await (
          await classOf('canvas', GROUPS, sample('canvas.csv'), teams)
        ).marks();
        expect(cells).to.equal('100.00,100.00,0.00,');
        expect(warning).not.to.contain('--teams');
      });
    }

    it("takes the sender's id for the sender alone", async () => {
      const { record, marks } = await classOf(
        'canvas',
        GROUPS,
        sample('canvas.csv'),
        sample('teams.csv'),
      );
      await override(record, '4711', given(6));
      expect((await marks()).cells).to.equal('60.00,100.00,0.00,');
      expect(readGrades(record.dir).map(({ id }) => id)).to.have.members(['4711', '4712', '4713']);
    });

    it('leaves members who each handed something in their own marks', async () => {
      const own = { sampleada: '4711', exemplezoé: '4712' };
      const { cells, warning } = await (
        await classOf('canvas', own, sample('canvas.csv'), sample('teams.csv'))
      ).marks();
      expect(cells).to.equal('100.00,0.00,,');
      expect(warning).to.contain('"Team 1" has 2 submissions');
    });
  });

  it('refuses a student who is in two teams', async () => {
    const error = await readTeams(fileOf('Team,ID\nA,1\nB,01\n')).catch((thrown) => thrown);
    expect(error.message).to.match(/table\.csv:3: "01" is in both "A" and "B"/);
  });
});
