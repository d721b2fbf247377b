import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { InputError } from '../../common/errors.ts';
import { packagePath } from '../../common/package.ts';
import { studentOf } from './list.ts';
import { readRoster as readList } from './roster.ts';

const readRoster = (file: string) =>
  readList(file).then((list) => list.people.map((person) => studentOf(list, person)));

describe('readRoster', () => {
  const read = (content: string | Buffer) =>
    readRoster(join(scratch({ 'roster.csv': content }), 'roster.csv'));

  for (const [name, first] of [
    ['roster', { id: '4711', name: 'Ada Sample' }],
    ['canvas', { id: '4711', name: 'Sample, Ada' }],
    ['moodle', { id: 'Participant 4711', name: 'Ada Sample' }],
    ['blackboard', { id: 'asample', name: 'Ada Sample' }],
  ] as const) {
    it(`finds the four students of ${name}.csv, and nobody else`, async () => {
      const students = await readRoster(packagePath('fixtures', 'class', `${name}.csv`));
      expect(students).to.have.length(4);
      expect(students[0]).to.include(first);
    });
  }

  it("reads a workbook's one sheet of students as it reads the CSV file", async () => {
    const path = (name: string) => packagePath('fixtures', 'class', name);
    expect(await readRoster(path('roster.xlsx'))).to.eql(await readRoster(path('roster.csv')));
  });

  it('reads a roster as people type it', async () => {
    const typed =
      '\uFEFFLab A, Monday\r\n\r\n SURNAME ; first_name;Student-ID\r\n;;\r\nExemple; Zoé ;007\n';
    expect(await read(typed)).to.eql([{ id: '007', name: 'Zoé Exemple', origin: 'roster' }]);
  });

  it('reads one that was pasted with a Markdown fence, and whose ids became decimals', async () => {
    const students = await read('```csv\nid,name\n12.0,Ada\n```\n');
    expect(students).to.eql([{ id: '12', name: 'Ada', origin: 'roster' }]);
  });

  for (const [content, message] of [
    ['id,name\n1,Ada\n,Zoé\n', /roster\.csv:3: "Zoé" has no id/],
    ['id,name\n1,Ada\n01,Zoé\n', /:3: "Zoé" has the same id as "Ada"/],
    ['id,name\n1.23457E+11,Ada\n', /rounded the id/],
    [Buffer.from('id,name\n1,Zoé\n', 'latin1'), /:2: this is not UTF-8/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /an old Excel file/],
    ['PK\x03\x04 and no more', /cannot be read as \.xlsx/],
    ['1,Ada\n', /no header row/],
    ['id,name\n', /lists no students/],
  ] as const) {
    it(`refuses with ${message}`, async () => {
      const error = await read(content).catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError).with.property('message').that.matches(message);
    });
  }
});
