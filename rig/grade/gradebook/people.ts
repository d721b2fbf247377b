// How rosters and gradebooks name their people.
import type { InputError } from '../../common/errors.ts';
import type { Person } from '../record/schema.ts';
import type { Gradebook } from './gradebook.ts';
import { columnsOf, keyOf, type Row } from './table.ts';

/** Blackboard's id column, in its commonest languages. */
// prettier-ignore
export const USERNAME_KEYS = [
  'username', 'benutzername', 'nomdutilisateur', 'nombredeusuario', 'nomedeusuário', 'gebruikersnaam',
];
/** Those that an LMS itself matches on come first. */
export const ID_KEYS = [
  ...[
    'id',
    'identifier',
    ...USERNAME_KEYS,
    'studentid',
    'idnumber',
    'studentnumber',
    'userid',
    'netid',
  ],
  ...['sisuserid', 'sisloginid', 'login', 'emailaddress', 'email'],
];
const FULL_NAME_KEYS = [
  'name',
  'student',
  'fullname',
  'studentname',
  'vollständigername',
  'nomcomplet',
];
const FIRST_NAME_KEYS = ['firstname', 'givenname', 'first', 'vorname', 'prénom', 'voornaam'];
const LAST_NAME_KEYS = [
  'lastname',
  'surname',
  'familyname',
  'last',
  'nachname',
  'nom',
  'achternaam',
];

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

/** A spreadsheet may save the id 4711 as `4711.0`. */
export const idIn = ({ cells }: Row, column: number): string =>
  (cells[column] ?? '').replace(/(?<=^\d+)\.0+$/, '');

/** Canvas's row of maximum marks, which stands among the students. */
export const isPointsRow = ({ cells }: Row): boolean =>
  cells.some((cell) => keyOf(cell) === 'pointspossible');

/** The student whom Canvas adds for its Student View. */
export const isTestStudent = (name: string): boolean =>
  /^(student, test|test student)$/i.test(name);

/** Throws what `refuse` makes, where saving the file has spoilt a person's id or name. */
export function checkId({ id, name }: Person, refuse: (reason: string) => InputError): void {
  if ((id + name).includes('\uFFFD')) throw refuse('this is not UTF-8; save it as "CSV UTF-8"');
  if (/^\d([.,]\d+)?E\+\d+$/i.test(id)) throw refuse(`a spreadsheet has rounded the id ${id}`);
}

/** The students of a gradebook, each with the LMS's own id first. */
export function peopleIn({
  header,
  rows,
  idColumns,
}: Gradebook): { ids: string[]; name: string }[] {
  const names = nameColumns(header);
  return rows
    .filter((row) => row.cells[idColumns[0] ?? 0] && !isPointsRow(row))
    .map((row) => ({
      ids: idColumns.flatMap((column) => idIn(row, column) || []),
      name: nameIn(row, names),
    }))
    .filter(({ name }) => !isTestStudent(name));
}
