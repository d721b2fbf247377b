import { InputError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/text.ts';
import type { Student } from '../download/submission.ts';
import {
  checkId,
  ID_KEYS,
  idIn,
  idKey,
  isPointsRow,
  isTestStudent,
  nameColumns,
  nameIn,
} from './people.ts';
import { columnsOf, readTable } from './table.ts';

/** The students of a table with an id and a name for each. An LMS's gradebook will do. */
export async function readRoster(file: string): Promise<Student[]> {
  const { header, rows } = await readTable(
    file,
    (cells) => columnsOf(cells, ID_KEYS).length > 0 && nameColumns(cells).length > 0,
    'an id column (ID, Username, Student ID or Email) and a name column',
  );
  const [idColumn = 0] = columnsOf(header, ID_KEYS);
  const columns = nameColumns(header);
  const students = new Map<string, Student>();
  for (const row of rows) {
    const refuse = (reason: string): InputError =>
      new InputError(printable(`${file}:${row.line}: ${reason}`));
    const [id, name] = [idIn(row, idColumn), nameIn(row, columns)];
    if (isPointsRow(row) || isTestStudent(name) || id + name === '') continue;
    if (id === header[idColumn]) continue;
    if (id === '') throw refuse(`${quoted(name)} has no ${header[idColumn]}`);
    checkId({ id, name }, refuse);
    const namesake = students.get(idKey(id));
    if (namesake && namesake.name !== name) {
      throw refuse(`${quoted(name)} has the same id as ${quoted(namesake.name)}`);
    }
    students.set(idKey(id), { id, name, origin: 'roster' });
  }
  if (students.size === 0) throw new InputError(printable(`${file}: it lists no students`));
  return [...students.values()];
}
