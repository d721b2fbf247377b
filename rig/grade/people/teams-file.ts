import { InputError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/text.ts';
import { checkId, ID_KEYS, idIn, nameColumns, nameIn, TEAM_KEYS } from '../gradebook/columns.ts';
import { columnsOf, keyOf, readTable, type TableRow } from '../gradebook/table.ts';
import type { Team } from '../record/schema.ts';
import { moodleKey } from './names.ts';
import { idKey, type Person } from './student.ts';

/** Canvas's own export of a group set has the first, which is the id in its downloads. */
const MEMBER_KEYS = ['canvasuserid', ...ID_KEYS, 'loginid', 'githubusername'];
const MEMBER_LIST = /^(members?|students?|partners?)(ids?)?\d*$|^id\d+$/;

/** One id column, with a row for each student; or else columns that list a team's members. */
function memberColumns(header: string[]): { columns: number[]; areLists: boolean } {
  const single = columnsOf(header, MEMBER_KEYS).slice(0, 1);
  const lists = header.flatMap((cell, column) => (MEMBER_LIST.test(keyOf(cell)) ? column : []));
  return single.length > 0
    ? { columns: single, areLists: false }
    : { columns: lists, areLists: true };
}

/** A table that says who is in which team. */
export async function readTeams(file: string): Promise<Team[]> {
  const { header, rows } = await readTable(
    file,
    (cells) => columnsOf(cells, TEAM_KEYS).length > 0 && memberColumns(cells).columns.length > 0,
    'a Team column, and an ID or a Members column',
  );
  const [teamColumn = 0] = columnsOf(header, TEAM_KEYS);
  const { columns, areLists } = memberColumns(header);
  const names = nameColumns(header);
  const isCanvas = columnsOf(header, ['canvasuserid']).length > 0;
  const otherIds = columnsOf(header, MEMBER_KEYS).slice(1);
  const peopleIn = (row: TableRow): Person[] => {
    const cells = columns.map((column) => idIn(row, column));
    const aliases = otherIds.flatMap((column) => idIn(row, column) || []);
    const more = {
      ...(isCanvas && { lms: 'canvas' as const }),
      ...(aliases.length > 0 && { aliases }),
    };
    if (!areLists) return cells.map((id) => ({ id, name: nameIn(row, names) || id, ...more }));
    // Ids that were typed with the file's own separator between them run on past the header.
    const ids = [...cells, ...row.cells.slice(header.length)].flatMap((cell) =>
      cell.split(/[\s,;|]+/),
    );
    return ids.filter(Boolean).map((id) => ({ id, name: id }));
  };

  const teams = new Map<string, Team>();
  const teamOf = new Map<string, Team>();
  for (const row of rows) {
    const refuse = (reason: string): InputError =>
      new InputError(printable(`${file}:${row.line}: ${reason}`));
    const name = row.cells[teamColumn] ?? '';
    // Canvas's export also lists those who are in no group.
    if (name === '' || name === header[teamColumn]) continue;
    const team = teams.get(moodleKey(name)) ?? { name, members: [] };
    teams.set(moodleKey(name), team);
    for (const person of peopleIn(row)) {
      if (person.id === '') throw refuse(`a member of ${quoted(name)} has no id`);
      checkId(person, refuse);
      const other = teamOf.get(idKey(person.id));
      if (other && other !== team)
        throw refuse(`${quoted(person.id)} is in both ${quoted(other.name)} and ${quoted(name)}`);
      if (!other) team.members.push(person);
      teamOf.set(idKey(person.id), team);
    }
  }
  if (teamOf.size === 0) throw new InputError(printable(`${file}: it lists no teams`));
  return [...teams.values()];
}
