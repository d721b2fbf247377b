import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { loadProfile } from '../cli/labs.ts';
import { InputError } from '../common/errors.ts';
import { packagePath } from '../common/package.ts';
import { readGradebook } from './gradebook/gradebook.ts';
import { override } from './override.ts';
import { keepGradebook, publish } from './publish.ts';
import { parsePenalty } from '../profile/penalty.ts';
import { profileFacts } from './record/outcome.ts';
import type { ClassRecord } from './record/record.ts';
import { unzipped } from './testing/downloads.ts';
import { readGrades } from './testing/grades.ts';
import { recordOf, resultWith } from './testing/results.ts';

const [PASSED, FAILED] = [resultWith({ 'build.a': 'pass' }), resultWith({ 'build.a': 'fail' })];
const text = ({ dir }: ClassRecord, ...path: string[]) => readFileSync(join(dir, ...path), 'utf8');
const exported = (lms: string) =>
  readGradebook(packagePath('fixtures', 'class', `${lms}.csv`), 'simon');

const canvasClass = (dir = scratch()) =>
  recordOf(
    dir,
    { sampleada: PASSED, exemplezoé: FAILED, muster_2: PASSED },
    {},
    {
      sampleada: { id: '4711', origin: 'canvas', late: true, fileId: '90210', fileType: 'ino' },
      exemplezoé: { id: '4712', origin: 'canvas', late: true },
      muster_2: { id: '4713', origin: 'canvas', late: false, fileId: '90212' },
    },
  );

async function marksOf(record: ClassRecord) {
  await publish(record);
  return Object.fromEntries(readGrades(record.dir).map(({ id, mark }) => [id, mark]));
}

describe("a class's files", () => {
  it("show a late penalty apart from the work's mark, which never goes below 0", async () => {
    const record = await canvasClass();
    await keepGradebook(record, await exported('canvas'));
    record.file.latePenalty = parsePenalty('20%');
    expect(await marksOf(record)).to.eql({ 4711: '8', 4712: '0', 4713: '10' });
    expect(readGrades(record.dir).at(-1)).to.include({ work_mark: '10', late_penalty: '2' });
    expect(text(record, 'gradebook.csv')).to.contain('9.50,80.00,');
    expect(text(record, 'sampleada_4711', 'feedback.txt'))
      .to.contain('8/10')
      .and.contain('The work earned 10/10; handing it in late cost 2 (20 % of the total).');

    record.file.latePenalty = parsePenalty('3');
    await override(record, '4711', { late: false });
    await override(record, '4713', { late: true });
    await override(record, '4712', { mark: { mark: 5, reason: 'All told.' } });
    expect(await marksOf(record)).to.eql({ 4711: '10', 4712: '5', 4713: '7' });
  });

  it('take the penalty from the profile, whose digest it leaves alone', async () => {
    const factsOf = (line: string) =>
      profileFacts(
        loadProfile(join(scratch({ 'lab.yaml': `extends: simon\n${line}` }), 'lab.yaml')),
      );
    const record = await canvasClass();
    record.file.profile = factsOf('latePenalty: 25 %');
    expect(await marksOf(record)).to.include({ 4711: '7.5', 4713: '10' });
    expect(record.file.profile.digest).to.equal(factsOf('').digest);
    expect(() => factsOf('latePenalty: a lot')).to.throw(
      InputError,
      /lab\.yaml:2: latePenalty: must/,
    );
  });

  it('say so where a late penalty can reach nobody', async () => {
    const record = await recordOf(scratch(), { ada: PASSED });
    record.file.latePenalty = parsePenalty('5');
    expect((await publish(record)).warnings.join()).to.contain('override --late');
    await override(record, 'ada', { late: true });
    expect((await publish(record)).warnings.join()).to.contain('Only those whom you have named');
  });

  for (const [lms, typed, row] of [
    ['canvas', 'placeholder', 'Lab B,,40.00,'],
    ['moodle', '4714', '"No submission",40.00,'],
    ['blackboard', 'pplace', '"Yes","","40.00"'],
  ]) {
    it(`take an override for a student of ${lms}'s gradebook who handed in nothing`, async () => {
      const record = await recordOf(scratch(), {});
      await keepGradebook(record, await exported(lms));
      const { student } = await override(record, typed, {
        mark: { mark: 40, reason: 'On paper.' },
      });
      await publish(record);
      expect(text(record, 'gradebook.csv')).to.contain(row);
      expect(text(record, student.folder, 'feedback.txt')).to.contain(
        '40/100, set by a grader: On paper.',
      );
    });
  }

  it('take one for a student whom nothing lists, only with a name', async () => {
    const record = await recordOf(scratch(), {});
    const mark = { mark: 0, reason: 'Absent.' };
    expect((await override(record, '4714', { mark }).catch((error) => error)).message).to.contain(
      '--name',
    );
    await override(record, '4714', { mark, name: 'Pat' });
    expect(await marksOf(record)).to.eql({ 4714: '0' });
  });

  it('pack the feedback under the names by which each LMS takes it back', async () => {
    const moodle = await recordOf(
      scratch(),
      { 'Zoé Exemple': FAILED },
      {},
      { 'Zoé Exemple': { id: '12', origin: 'moodle' } },
    );
    const packOf = (record: ClassRecord) =>
      publish(record).then(() => unzipped(join(record.dir, 'feedback.zip')));
    expect(await packOf(await canvasClass())).to.have.keys(
      'sampleada_4711_90210_feedback.ino',
      'muster_4713_90212_feedback.txt',
    );
    await override(moodle, '12', { mark: { mark: 4, reason: 'Close.' } });
    expect(
      String((await packOf(moodle))['Zoé Exemple_12_assignsubmission_file_feedback.txt']),
    ).to.contain('4/10');
  });

  for (const name of ['grades.csv', 'index.html', 'feedback.zip', 'gradebook.csv']) {
    it(`never replace a user's own ${name}`, async () => {
      const record = await canvasClass();
      writeFileSync(join(record.dir, name), 'mine');
      const error = await keepGradebook(record, await exported('canvas'))
        .then(() => publish(record))
        .catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError);
      expect(error.message).to.contain(`holds ${name}, which the rig did not write`);
      expect(text(record, name)).to.equal('mine');
    });
  }

  for (const [name, content, cause] of [
    ['mark.json', '{"format": 2, "no', /mark\.json: this file is damaged \(it is cut short/],
    ['mark.json', '{"format": 2}', /mark\.json: this file is damaged \(notes: /],
    ['result.json', '', /result\.json: this file is damaged .* run regrade/],
  ] as const) {
    it(`name a damaged file and the cause: ${cause}`, async () => {
      const record = await canvasClass();
      writeFileSync(join(record.dir, 'sampleada_4711', name), content);
      const error = await override(record, '4711', { late: false }).catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError).with.property('message').that.matches(cause);
    });
  }
});
