// How rosters and gradebooks name their people.
import { columnsOf, keyOf, type Row } from './table.ts';

/** Those that an LMS itself matches on come first. */
export const ID_KEYS = [
  ...['id', 'identifier', 'username', 'studentid', 'idnumber', 'studentnumber', 'userid', 'netid'],
  ...['sisuserid', 'sisloginid', 'login', 'emailaddress', 'email'],
];
const FULL_NAME_KEYS = ['name', 'student', 'fullname', 'studentname'];
const FIRST_NAME_KEYS = ['firstname', 'givenname', 'first'];
const LAST_NAME_KEYS = ['lastname', 'surname', 'familyname', 'last'];

export function nameColumns(header: string[]): number[] {
  const first = (keys: string[]): number[] => columnsOf(header, keys).slice(0, 1);
  const parts = [...first(FIRST_NAME_KEYS), ...first(LAST_NAME_KEYS)];
  const full = first(FULL_NAME_KEYS);
  return parts.length === 2 || full.length === 0 ? parts : full;
}

export const nameIn = ({ cells }: Row, columns: number[]): string =>
  columns.flatMap((column) => cells[column] || []).join(' ');

/** Ids are compared without letter case, and without the zeros that spreadsheets add and drop. */
export const idKey = (id: string): string =>
  /^\d+(\.0+)?$/.test(id) ? id.replace(/^0+(?=\d)|\.0+$/g, '') : id.toLowerCase();

/** Canvas's row of maximum marks, which stands among the students. */
export const isPointsRow = ({ cells }: Row): boolean =>
  cells.some((cell) => keyOf(cell) === 'pointspossible');

/** The student whom Canvas adds for its Student View. */
export const isTestStudent = (name: string): boolean =>
  /^(student, test|test student)$/i.test(name);
