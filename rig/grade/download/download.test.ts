import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { InputError } from '../../common/errors.ts';
import { packagePath } from '../../common/package.ts';
import { ADA, type Files, JURGEN, LAYOUTS, ZOE, zipOf } from '../testing/downloads.ts';
import { openDownload } from './download.ts';
import { unpack } from '../../upload/unpack.ts';

const SKETCH = { 'sketch.ino': 'void setup() {}' };

describe('openDownload', () => {
  async function read(path: string, outDir = 'elsewhere') {
    const { submissions, strays, close } = await openDownload(path, outDir);
    const students = [];
    for (const { student, items, notes } of submissions) {
      const { sources, others } = await unpack(items);
      students.push({ ...student, notes, files: [...sources.map(({ name }) => name), ...others] });
    }
    close();
    return { students, strays, ids: students.map(({ id }) => id) };
  }
  const readFolder = (files: Files) => read(scratch(files));
  const readZip = async (zip: Files | Buffer) =>
    read(join(scratch({ 'all.zip': Buffer.isBuffer(zip) ? zip : await zipOf(zip) }), 'all.zip'));
  const inside = (folder: string, files: Files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

  const IDS = { canvas: 'id', moodle: 'id', blackboard: 'username', folders: 'username' };
  for (const [layout, named] of Object.entries(LAYOUTS)) {
    const files = Object.assign({}, ...[ADA, ZOE, JURGEN].map((each) => named(each, SKETCH)));

    it(`finds a ${layout} class in a folder, a zip, or a wrapper round either`, async () => {
      const { ids, students } = await readFolder(files);
      expect(ids).to.have.members([ADA, ZOE, JURGEN].map((each) => each[IDS[layout]]));
      expect(students.map(({ files }) => files)).to.eql(Array(3).fill(['sketch.ino']));
      const fromMac = { ...inside('all', files), '__MACOSX/all/._x.ino': '', 'all/.DS_Store': '' };
      for (const other of [
        await readZip(files),
        await readZip(fromMac),
        await readZip({ 'inner.zip': await zipOf(files) }),
        await readFolder({ 'submissions.zip': await zipOf(files) }),
      ]) {
        expect(other).to.deep.include({ students, strays: [] });
      }
    });

    it(`finds the only student of a ${layout} class`, async () => {
      expect((await readZip(named(JURGEN, SKETCH))).ids).to.eql([JURGEN[IDS[layout]]]);
    });
  }

  it("reads Canvas's late marks, entries without a file, and digits in names", async () => {
    const { students } = await readFolder({
      'sampleada_LATE_4711_90210_sketch-1.ino': '',
      'sampleada_LATE_4711_90211_2026_03_pins.h': '',
      'exemplezoé_4712_text.html': '',
      'team_101_4713_90212_lab.ino': '',
      '_4714_90213_1_2_lab.ino': '',
      'LATE_anon_aB3x9_90214_lab.ino': '',
    });
    expect(students.map(({ id, name, late, files }) => [id, name, late, files])).to.eql([
      ['4714', '', false, ['1_2_lab.ino']],
      ['aB3x9', 'anonymous', true, ['lab.ino']],
      ['4712', 'exemplezoé', false, ['text.html']],
      ['4711', 'sampleada', true, ['sketch-1.ino', '2026_03_pins.h']],
      ['4713', 'team_101', false, ['lab.ino']],
    ]);
  });

  it("keeps apart students whose files only look like Canvas's", async () => {
    const { ids } = await readFolder({ 'ada_2026_03_lab.ino': '', 'zoe_2026_03_lab.ino': '' });
    expect(ids).to.eql(['ada_2026_03_lab', 'zoe_2026_03_lab']);
  });

  it("reads Moodle's flat names, online text and namesakes", async () => {
    const { students } = await readFolder({
      'Ada Sample_1_assignsubmission_file_a.ino': '',
      'Ada Sample_1_assignsubmission_onlinetext/onlinetext.html': '',
      'Ada Sample_2_assignsubmission_file/b.ino': '',
      'Default group_assignsubmission_file/c.ino': '',
    });
    expect(students.map(({ id, name, files }) => [id, name, files])).to.eql([
      ['1', 'Ada Sample', ['a.ino', 'onlinetext.html']],
      ['2', 'Ada Sample', ['b.ino']],
      ['Default group', 'Default group', ['c.ino']],
    ]);
  });

  it("takes Blackboard's last attempt, with the names on its receipt", async () => {
    const start = 'Lab_asample_attempt_2026-03-03-08-00-00';
    const { students } = await readFolder({
      'Lab_asample_attempt_2026-03-02-23-00-00_old.ino': '',
      [`${start}_my20pins.h`]: '',
      [`${start}.txt`]: `Name: Ada Sample (asample)\r\n\tOriginal filename: my pins.h\r\n\tFilename: ${start}_my20pins.h\r\n`,
      'Lab_j_muster_attempt_2026-03-02-23-00-00_lab.ino': '',
    });
    expect(students[0]).to.deep.include({ name: 'Ada Sample', files: ['my pins.h'] });
    expect(students[0].notes).to.eql(['Of 2 attempts, the last (2026-03-03-08-00-00) counts.']);
    expect(students[1].id).to.equal('j_muster');
  });

  it("takes Brightspace's last attempt, whatever the form of its time", async () => {
    for (const times of [
      ['Mar 2, 2026 915 AM', 'Mar 2, 2026 1140 PM'],
      ['Mar 2, 2026 1205 AM', 'Mar 2, 2026 1:05 AM'],
      ['Dec 30, 2025 1140 PM', 'Jan 2, 2026 915 AM'],
      ['28 maart 2026 2359', '2 mei 2026 0900'],
      ['28 févr. 2026 14h02', '1 avr. 2026 9h15'],
    ]) {
      const paths = times.map((time, at) => `50101-777001 - Ada Sample - ${time}/${at}.ino`);
      const { students, strays } = await readZip({
        ...Object.fromEntries(paths.map((path) => [path, ''])),
        [`50102-777001 - Zoe Exemple - ${times[0]} - a - b.ino`]: '',
        'index.html': '',
      });
      expect(
        students.map(({ id, name, files }) => [id, name, files]),
        times[0],
      ).to.eql([
        ['50101', 'Ada Sample', ['1.ino']],
        ['50102', 'Zoe Exemple', ['a - b.ino']],
      ]);
      expect(strays).to.eql(['index.html']);
    }
    const unread = scratch({
      '1-2 - Ada - 02.03.2026 915/a.ino': '',
      '1-2 - Ada - 03.02.2026 915/a.ino': '',
    });
    expect((await openDownload(unread, 'out')).submissions[0].doubt).to.contain(
      'unclear which is the last',
    );
  });

  it("reads Gradescope's export, with its groups and a student id that two have typed", async () => {
    const entry = (number: number, ...people: string[][]) =>
      `submission_${number}:\n  :submitters:\n${people.map(([name, sid]) => `  - :name: ${name}\n    :sid: ${sid}\n    :email: ${name}@x\n`).join('')}  :score: 0.0\n`;
    const { ids, students } = await readZip(
      inside('assignment_1_export', {
        'submission_metadata.yml': `---\n${entry(1, ['Ada', '007'])}...\n---\n${entry(2, ['Bo', '0'], ['Cy', '9'])}${entry(3, ['Di', '0'])}`,
        ...Object.fromEntries([1, 2, 3].map((number) => [`submission_${number}/s.ino`, ''])),
      }),
    );
    expect(ids).to.eql(['007', '9+Bo@x', 'Di@x']);
    expect(students[1].members.map(({ name }) => name)).to.eql(['Bo', 'Cy']);
  });

  it('tells a zipped folder of sketches from the tabs of one', async () => {
    const [sketch, tab] = [SKETCH['sketch.ino'], 'void show() {}'];
    for (const [files, ids] of [
      [{ 'ada.ino': sketch, 'bo.ino': sketch, 'cy.ino': tab }, ['ada', 'bo', 'cy']],
      [{ 'ada/a.ino': sketch, 'bo.ino': sketch }, ['ada', 'bo']],
      [{ 'game.ino': sketch, 'show.ino': tab }, ['Lab 1']],
    ] as const)
      expect((await readZip({ ...inside('Lab 1', files), 'README.md': '' })).ids).to.eql(ids);
  });

  it('finds the folder that --within names, through wrappers and zips', async () => {
    const folder = scratch({
      'ada/week1/a.ino': '',
      'ada/Week2-final/b.ino': '',
      'bo.zip': await zipOf({ 'repo-main/week2/c.ino': '', 'repo-main/week1/week2/d.ino': '' }),
      'cy/week1/e.ino': '',
    });
    const { submissions, labIn, close } = await openDownload(folder, 'out', '*/week2*');
    const found = submissions.map((each) =>
      labIn(each, unpack).then(
        ({ sources }) => sources.map(({ name }) => name),
        ({ message }) => message,
      ),
    );
    expect(await Promise.all(found).finally(close)).to.eql([
      ['b.ino'],
      ['c.ino'],
      'No folder fits --within "*/week2*", among "cy" and "week1".',
    ]);
  });

  it('refuses a layout that it would misread, by name', async () => {
    const section = await zipOf({ ...LAYOUTS.canvas(ADA, SKETCH), ...LAYOUTS.canvas(ZOE, SKETCH) });
    for (const [files, message] of [
      [
        { 'submission_123456789/s.ino': '', 'submission_123456790/s.ino': '' },
        /Gradescope's, without/,
      ],
      [
        {
          'Lab/Sample, Ada(as)/Submission attachment(s)/s.ino': '',
          'Lab/Li, Bo(bl)/Submission attachment(s)/s.ino': '',
        },
        /Sakai's/,
      ],
      [
        { '1-2 - Ada - Mar 2, 2026 915 AM/s.ino': '', '1-2 - Bo - Mar 2, 2026 915 AM/s.ino': '' },
        /Brightspace's, in a form/,
      ],
      [
        { 'ada_2026-03-02_09-15.zip': '', 'ada_2026-03-02_11-40.zip': '' },
        /one student's attempts/,
      ],
      [{ 'a.zip': section, 'b.zip': section }, /"a.zip" is a download of its own/],
    ] as const) {
      const error = await readFolder(files).catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError).with.property('message').that.matches(message);
    }
  });

  it("reads accents from a Mac's zip, which does not mark its names as UTF-8", async () => {
    const zip = await zipOf(LAYOUTS.moodle({ ...ZOE, first: 'Zoé'.normalize('NFD') }, SKETCH));
    zip[zip.indexOf('PK\x01\x02') + 9] &= ~0x08;
    expect((await readZip(zip)).students[0].name).to.equal('Zoé Exemple');
  });

  it('accounts for every item: as a student, or as a stray', async () => {
    const folder = scratch({
      ...LAYOUTS.canvas(ADA, SKETCH),
      'by email/lab.ino': '',
      'zoe.pdf': '',
      'index.html': '',
      'marks/class.json': '',
    });
    symlinkSync(scratch(SKETCH), join(folder, 'linked'));
    const { students, strays } = await read(folder, join(folder, 'marks'));
    expect(students.map(({ id, files }) => [id, files])).to.eql([
      ['by email', ['lab.ino']],
      ['linked', ['linked (is a link)']],
      ['4711', ['sketch.ino']],
      ['zoe', ['zoe.pdf']],
    ]);
    expect(strays).to.eql(['index.html']);
  });

  it('names the cause where there is no class to read', async () => {
    const folder = scratch({ 'not.zip': 'text' });
    for (const [path, outDir, message] of [
      [join(folder, 'absent'), 'out', /no such folder or zip/],
      [join(folder, 'not.zip'), 'out', /cannot be opened as a zip/],
      [scratch(), 'out', /holds no submissions/],
      [packagePath('fixtures', 'class', 'roster.xlsx'), 'out', /a workbook .* not a download/],
      [folder, folder, /--out must be another folder/],
    ] as const) {
      const error = await read(path, outDir).catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError).with.property('message').that.matches(message);
    }
  });
});
