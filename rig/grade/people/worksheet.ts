// What only Moodle's worksheet says of its download: who is in which group, and who was late.
import { nameColumns, TEAM_KEYS } from '../gradebook/columns.ts';
import { columnsOf, type Gradebook } from '../gradebook/table.ts';
import { type InTable, type List, listOf } from './list.ts';
import { moodleKey } from './names.ts';
import type { Student } from './student.ts';

const STATUS_KEYS = ['status', 'statut', 'estado', 'estat', 'stato', 'stand', 'stav', 'tila'];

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

/**
 * Moodle joins a status's parts with dashes, and lateness is the second: `Submitted for grading -
 * 2 days 3 hours late - Graded`. In any language, the only other parts with a figure are the date of
 * an extension, and how long overdue the work is of someone who has handed in none.
 */
function isLate(status: string): boolean {
  const [, second = ''] = status.split(/\s+-\s+/);
  return /\d/.test(second) && !/\d{4}|\d:\d\d|overdue|early/i.test(second);
}

/** The people of a gradebook. `students` are those of the download. */
export function peopleIn(gradebook: Gradebook, students: Student[]): List<InTable> {
  const list = listOf(gradebook);
  const fromMoodle = students.filter(({ origin }) => origin === 'moodle');
  if (list.system !== 'moodle' || fromMoodle.length === 0) return list;
  const group = groupColumn(gradebook, fromMoodle);
  const [status] = columnsOf(gradebook.header, STATUS_KEYS);
  for (const person of list.people) {
    const [{ cells }] = person.rows;
    if (group !== undefined) person.team = cells[group] || undefined;
    if (status !== undefined) person.late = isLate(cells[status] ?? '');
  }
  return list;
}
