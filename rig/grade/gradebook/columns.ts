// How rosters and gradebooks title their columns.
import type { InputError } from '../../common/errors.ts';
import type { Lms, Person } from '../people/student.ts';
import { columnsOf, keyOf, type TableRow, type Table } from './table.ts';

/** Blackboard's id column, in its commonest languages. */
// prettier-ignore
const USERNAME_KEYS = [
  'username', 'benutzername', 'nomdutilisateur', 'nombredeusuario', 'nomedeusuário', 'gebruikersnaam',
];
/** Those that an LMS itself matches on come first. */
// prettier-ignore
export const ID_KEYS = [
  'id', 'identifier', 'rosteridentifier', 'orgdefinedid', ...USERNAME_KEYS, 'studentid', 'idnumber',
  'studentnumber', 'sid', 'userid', 'netid', 'sisuserid', 'sisloginid', 'login', 'emailaddress', 'email',
];
// prettier-ignore
export const TEAM_KEYS = [
  'groupname', 'teamname', 'team', 'group', 'groups', 'pair', 'teamid', 'groupid',
  'gruppe', 'groupe', 'grupo', 'gruppo', 'groep', 'grupp', 'grupa',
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

export const nameIn = ({ cells }: TableRow, columns: number[]): string =>
  columns.flatMap((column) => cells[column] || []).join(' ');

/** A spreadsheet may save the id 4711 as `4711.0`. */
export const idIn = ({ cells }: TableRow, column: number): string =>
  (cells[column] ?? '').replace(/(?<=^\d+)\.0+$/, '');

/** Canvas's row of maximum marks, which stands among the students. */
export const isPointsRow = ({ cells }: TableRow): boolean =>
  cells.some((cell) => keyOf(cell) === 'pointspossible');

/** The student whom Canvas adds for its Student View. */
export const isTestStudent = (name: string): boolean =>
  /^(student, test|test student)$/i.test(name);

/** Throws what `refuse` makes, where saving the file has spoilt a person's id or name. */
export function checkId({ id, name }: Person, refuse: (reason: string) => InputError): void {
  if ((id + name).includes('\uFFFD')) throw refuse('this is not UTF-8; save it as "CSV UTF-8"');
  if (/^\d([.,]\d+)?E\+\d+$/i.test(id)) throw refuse(`a spreadsheet has rounded the id ${id}`);
}

/** What each LMS adds to an assignment's title. */
export const ASSIGNMENT_ENDINGS = {
  canvas: / \(\d+\)$/,
  blackboard: /( ?\[[^\]]*\])? ?\|\d+$/,
  brightspace: / Points Grade(?: <[^>]*>)?$| <[^>]*MaxPoints:[^>]*>$/i,
};
/** `Participant 4711`, in any language. */
const MOODLE_IDENTIFIER = /^\p{L}[^\d,;@]{3,}\d+$/u;

/** A worksheet has at least an identifier, a status, a grade, its maximum and two more columns. */
export const isWorksheet = (header: string[], [first = '']: string[]): boolean =>
  header.length >= 6 && !/\d/.test(header.join('')) && MOODLE_IDENTIFIER.test(first);

/** A typed roster may have an ID and a Section too, and its ids are then not Canvas's. */
export function lmsOfTable({ header, rows }: Table): Lms | undefined {
  const has = (...keys: string[]): boolean => columnsOf(header, keys).length > 0;
  const hasTitle = (lms: keyof typeof ASSIGNMENT_ENDINGS): boolean =>
    header.some((cell) => ASSIGNMENT_ENDINGS[lms].test(cell));
  const isExport = has('sisuserid', 'sisloginid') || hasTitle('canvas') || rows.some(isPointsRow);
  if (has('id') && has('section') && isExport) return 'canvas';
  if (has('orgdefinedid', 'endoflineindicator') || hasTitle('brightspace')) return 'brightspace';
  if (has(...USERNAME_KEYS) && hasTitle('blackboard')) return 'blackboard';
  const [identifier] = columnsOf(header, ['identifier']);
  const cells = rows[0]?.cells ?? [];
  const isMoodle =
    identifier === undefined
      ? isWorksheet(header, cells)
      : MOODLE_IDENTIFIER.test(cells[identifier] ?? '');
  return isMoodle ? 'moodle' : undefined;
}
