import { InputError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/text.ts';
import { checkId, ID_KEYS, nameColumns, TEAM_KEYS } from '../gradebook/columns.ts';
import { columnsOf, readTable } from '../gradebook/table.ts';
import { GITHUB_KEYS, idColumnsOf, type List, listOf, studentOf } from './list.ts';
import { idKey } from './student.ts';

/**
 * A table with an id and a name for each student. An LMS's gradebook will do, and so will GitHub
 * Classroom's roster or its grades.
 */
export async function readRoster(file: string): Promise<List> {
  const table = await readTable(
    file,
    (cells) =>
      columnsOf(cells, ID_KEYS).length > 0 &&
      nameColumns(cells).length + columnsOf(cells, ['upload', ...GITHUB_KEYS]).length > 0,
    'an id column (ID, Username, Student ID or Email) and a name column',
  );
  const list = listOf(table);
  const { system } = list;
  const [teamColumn = -1] = system === 'github' ? columnsOf(table.header, TEAM_KEYS) : [];
  const names = new Map<string, string>();
  const people = list.people.flatMap(({ rows: [row], ...person }) => {
    const refuse = (reason: string): InputError =>
      new InputError(printable(`${file}:${row.line}: ${reason}`));
    const { id } = studentOf(list, person);
    // Classroom lists those who have accepted an assignment and have not said who they are.
    if (system !== 'github' && !person.ids.some(Boolean))
      throw refuse(`${quoted(person.name)} has no ${table.header[idColumnsOf(table)[0] ?? 0]}`);
    checkId({ id, name: person.name }, refuse);
    const other = names.get(idKey(id));
    names.set(idKey(id), person.name);
    if (other === undefined || system === 'github')
      return { ...person, ...(row.cells[teamColumn] && { team: row.cells[teamColumn] }) };
    if (other === person.name) return [];
    throw refuse(`${quoted(person.name)} has the same id as ${quoted(other)}`);
  });
  if (people.length === 0) throw new InputError(printable(`${file}: it lists no students`));
  return { system, people };
}
