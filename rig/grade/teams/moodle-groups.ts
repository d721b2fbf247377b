// A Moodle download does not say whether its numbers are participants' or groups'. The worksheet does.
import type { Student } from '../download/submission.ts';
import type { Gradebook } from '../gradebook/gradebook.ts';
import { idKey, nameColumns, nameIn } from '../gradebook/people.ts';
import { columnsOf } from '../gradebook/table.ts';
import type { Team } from '../record/schema.ts';
import { areStrangers, holdsName, moodleKey } from './names.ts';
import { TEAM_KEYS } from './teams-file.ts';

/** Under blind marking, the name in the download and in the worksheet. */
const NUMBERED = /^\D+\d+$/;

/** In another language, it is the column that holds the download's names, where they are no person's. */
function groupColumn(gradebook: Gradebook, students: Student[]): number | undefined {
  const { header, rows, column, idColumns } = gradebook;
  const [named] = columnsOf(header, TEAM_KEYS);
  if (named !== undefined) return named;
  const names = new Set(students.map(({ name }) => moodleKey(name)));
  // The worksheet's second column is the full name, in any language.
  const taken = [1, column, ...idColumns, ...nameColumns(header)];
  return [...header.keys()].find(
    (at) =>
      !taken.includes(at) && rows.some(({ cells }) => cells[at] && names.has(moodleKey(cells[at]))),
  );
}

export interface Worksheet {
  groups: Team[];
  /** The name in the row that has this student's number, unless it may be the student's own. */
  strangerAt(student: Student): string | undefined;
  /** Whether the row with this student's number is surely the student's own. */
  isOwnRow(student: Student): boolean;
}

export function readWorksheet(gradebook: Gradebook, students: Student[]): Worksheet {
  const {
    lms,
    header,
    rows,
    idColumns: [idColumn = 0],
  } = gradebook;
  const known = nameColumns(header);
  const names = known.length === 0 && lms === 'moodle' ? [1] : known;
  const column = lms === 'moodle' ? groupColumn(gradebook, students) : undefined;
  const groups = new Map<string, Team>();
  const nameByNumber = new Map<string, string>();
  for (const row of rows) {
    const person = { id: row.cells[idColumn] ?? '', name: nameIn(row, names) };
    nameByNumber.set(idKey(person.id.replace(/^\D+/, '')), person.name);
    const name = column === undefined ? '' : (row.cells[column] ?? '');
    if (name === '' || person.id === '') continue;
    const team = groups.get(name) ?? { name, members: [] };
    groups.set(name, team);
    team.members.push(person);
  }
  const rowName = ({ id }: Student): string => nameByNumber.get(idKey(id)) ?? '';
  const isOwnRow = (student: Student): boolean => holdsName(student.name, rowName(student));
  return {
    groups: [...groups.values()],
    isOwnRow,
    strangerAt: (student) => {
      const name = rowName(student);
      if (name === '' || isOwnRow(student)) return undefined;
      if (groups.size > 0) return name;
      return !NUMBERED.test(name) && areStrangers(student.name, name) ? name : undefined;
    },
  };
}
