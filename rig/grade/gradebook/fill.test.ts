import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { scratch } from '../../../testing/scratch.ts';
import { InputError } from '../../common/errors.ts';
import { packagePath } from '../../common/package.ts';
import { listOf } from '../people/list.ts';
import { pairById } from '../people/pair.ts';
import { ADA, JURGEN, ZOE } from '../testing/downloads.ts';
import { fillGradebook } from './fill.ts';
import { readGradebook } from './gradebook.ts';

const sample = (lms: string) =>
  readFileSync(packagePath('fixtures', 'class', `${lms}.csv`), 'utf8');

const marked = (origin, ids: string[], marks = [100, 72.5, undefined]) =>
  ids.map((id, at) => ({
    student: { id, name: id, origin },
    final: marks[at] === undefined ? undefined : { mark: marks[at], outOf: 100 },
  }));

/** For each LMS, the text that the marks replace, and what they replace it with. */
const CHANGES = {
  canvas: [
    ['9.50,,', '9.50,100.00,'],
    ['EX,,', 'EX,72.50,'],
  ],
  moodle: [
    ['asample@example.edu,"Submitted for grading",', '$&100.00'],
    ['zexemple@example.edu,"Submitted for grading",', '$&72.50'],
  ],
  blackboard: [
    ['Needs Grading', '100.00'],
    ['Needs Grading', '72.50'],
  ],
};

const inGerman = (text: string) =>
  stringify(parse(text, { bom: true }), { delimiter: ';' }).replace(/(\d)\.(\d\d)/g, '$1,$2');

/** Ways to save a file, none of which touches a cell that is filled. */
const SAVINGS: Record<string, (text: string) => string | Buffer> = {
  'as exported': (text) => text,
  'with semicolons and decimal commas': inGerman,
  'with CR LF': (text) => text.replace(/\r?\n/g, '\r\n'),
  'with no last line break': (text) => text.trimEnd(),
  'with empty rows': (text) => text.replace(/\n/g, '\n\n,,,\n'),
  'under a title': (text) => `Spring term, all sections\n\n${text.replace('\uFEFF', '')}`,
  'with its header in capitals': (text) => text.replace(/.*/, (header) => header.toUpperCase()),
  'in Windows-1252': (text) => Buffer.from(text.replace('\uFEFF', ''), 'latin1'),
  'in UTF-16 with tabs': (text) =>
    Buffer.from(
      stringify(parse(text, { bom: true }), { delimiter: '\t', bom: true, quoted: true }),
      'utf16le',
    ),
};

describe('fillGradebook', () => {
  async function fill(content: string | Buffer, students, column?: string) {
    const file = join(scratch({ 'export.csv': content }), 'export.csv');
    const gradebook = await readGradebook(file, 'simon', column);
    const list = listOf(gradebook);
    const rows = pairById(
      students.map(({ student }) => student),
      list,
    );
    const placed = students.map((each) => ({ ...each, row: rows.get(each.student).person }));
    const filled = fillGradebook(gradebook, list.people, placed, 100);
    return { ...filled, text: filled.bytes.toString() };
  }

  for (const [lms, changes] of Object.entries(CHANGES)) {
    const ids = [ADA, ZOE, JURGEN].map(({ id, username }) =>
      lms === 'blackboard' ? username : id,
    );
    const expected = changes.reduce((text, [from, to]) => text.replace(from, to), sample(lms));
    for (const [how, save] of Object.entries(SAVINGS)) {
      it(`changes only the marks in ${lms}'s export, saved ${how}`, async () => {
        const filled = await fill(save(sample(lms)), marked(lms, [...ids, '9999']));
        // A cell that was empty had no quotes to keep.
        const shown = (bytes: Buffer) =>
          bytes
            .toString('latin1')
            .replace(/"/g, how.includes('tabs') ? '' : '"')
            .replaceAll('\0', '');
        expect(shown(filled.bytes)).to.equal(shown(Buffer.from(save(expected))));
        expect(filled.unmatched).to.eql(['9999']);
        expect(filled.absent).to.have.length(1);
        expect(filled.absent[0]).to.contain('Placeholder');
      });
    }
  }

  it("scales to the column's points, keeps an excuse, and lists what it replaced", async () => {
    const filled = await fill(
      sample('canvas'),
      marked('canvas', ['4711', '4712'], [85, 50]),
      'blink',
    );
    expect(filled.text).to.equal(sample('canvas').replace('9.50', '8.50'));
    expect(filled.summary).to.contain('Marks are scaled to its 10 points.');
    expect(filled.clashes).to.eql([
      'Sample, Ada (4711) had 9.50, and now 8.50.',
      'Exemple, Zoé (4712) is excused, and stays so.',
    ]);
  });

  it('fills a Moodle worksheet in another language', async () => {
    const header = 'Kennung,Person,Status,Bewertung,Bestwertung,Zuletzt geändert\n';
    const row = (mark: string) => `Teilnehmer/in4711,Ada,Abgegeben,${mark},"20,00",-\n`;
    const filled = await fill(header + row(''), marked('moodle', ['4711']), 'Bewertung');
    expect(filled.text).to.equal(header + row('"20,00"'));
  });

  it('fills a row whose empty last cells were left out', async () => {
    const filled = await fill('ID,Name,Note,Grade\n7,Ada\n', marked('folder', ['007']));
    expect(filled.text).to.equal('ID,Name,Note,Grade\n7,Ada,,100.00\n');
  });

  it('fills a first column, beside ids that were saved as decimals', async () => {
    const filled = await fill('Grade,ID\r\n\r\n,7.0\r\n"1",80.0', marked('folder', ['7', '80']));
    expect(filled.text).to.equal('Grade,ID\r\n\r\n100.00,7.0\r\n"72.50",80.0');
  });

  it('matches folders on the one id column that has most of them', async () => {
    const filled = await fill(sample('canvas'), marked('folder', ['ASample', 'zexemple', '4713']));
    expect(filled.unmatched).to.eql(['4713']);
    expect(filled.text).to.contain('9.50,100.00');
  });

  it("does not take one LMS's ids for another's", async () => {
    const filled = await fill(sample('canvas'), marked('moodle', ['4711']));
    expect(filled).to.deep.include({ text: sample('canvas'), unmatched: ['4711'] });
  });

  for (const [content, column, message] of [
    [sample('canvas').replace('Blink', 'Simon prelab'), undefined, /--column takes "Simon prelab/],
    [sample('canvas'), 'Quiz', /no single column is "Quiz"/],
    [sample('canvas'), 'ID', /no single column is "ID"/],
    ['a,b\n1,2\n', undefined, /no header row with ID/],
    ['ID,Grade\n"1,\n', undefined, /not valid CSV: Quote Not Closed/],
  ] as const) {
    it(`refuses with ${message}`, async () => {
      const error = await fill(content, [], column).catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError).with.property('message').that.matches(message);
    });
  }
});
