import { InputError } from '../../common/errors.ts';
import { listed, printable, quoted } from '../../common/text.ts';
import { ID_KEYS, isPointsRow, nameColumns } from './people.ts';
import { columnsOf, keyOf, readTable, type Row, type Table } from './table.ts';

/** An LMS's export, and the column of it to fill. */
export interface Gradebook extends Table {
  lms?: 'canvas' | 'moodle' | 'blackboard';
  /** The LMS's own first. */
  idColumns: number[];
  column: number;
}

const CANVAS_ASSIGNMENT = / \(\d+\)$/;
const BLACKBOARD_ASSIGNMENT = /( \[Total Pts: ([\d.,]+)[^\]]*\])? ?\|\d+$/i;
/** `Participant 4711`, in any language. */
const MOODLE_IDENTIFIER = /^\p{L}[^\d,;@]{3,}\d+$/u;
const MOST_COLUMNS_SHOWN = 12;

/** A worksheet has at least an identifier, a status, a grade, its maximum and two more columns. */
const isWorksheet = (header: string[], [first = '']: string[]): boolean =>
  header.length >= 6 && !/\d/.test(header.join('')) && MOODLE_IDENTIFIER.test(first);

function lmsOf({ header, rows }: Table): Gradebook['lms'] {
  const has = (...keys: string[]): boolean => columnsOf(header, keys).length === keys.length;
  if (has('id', 'section')) return 'canvas';
  if (has('username') && header.some((cell) => BLACKBOARD_ASSIGNMENT.test(cell)))
    return 'blackboard';
  return has('identifier') || isWorksheet(header, rows[0]?.cells ?? []) ? 'moodle' : undefined;
}

const titleOf = (cell: string): string =>
  cell.replace(CANVAS_ASSIGNMENT, '').replace(BLACKBOARD_ASSIGNMENT, '');

/** The column that `wanted` names, or else the only assignment, or else the one named for the game. */
function chooseColumn(table: Table, taken: number[], game: string, wanted?: string): number {
  const free = table.header
    .map((cell, column) => ({ cell, column, title: keyOf(titleOf(cell)) }))
    .filter(({ cell, column }) => cell !== '' && !taken.includes(column));
  const assignments = free.filter(
    ({ cell, title }) => titleOf(cell) !== cell || title === 'grade' || title === 'mark',
  );
  const key = keyOf(wanted ?? game);
  const containing = assignments.filter(({ title }) => key !== '' && title.includes(key));
  const readings = wanted
    ? [
        free.filter(({ cell }) => cell === wanted),
        free.filter(({ cell, title }) => title === key || keyOf(cell) === key),
        assignments.filter(({ cell }) => /(\d+)\)?$/.exec(cell)?.[1] === wanted),
        containing,
      ]
    : [assignments, containing];
  const [only] = readings.find(({ length }) => length === 1) ?? [];
  if (only) return only.column;

  const choices = [containing, assignments, free].find(({ length }) => length > 0) ?? [];
  const shown = choices.slice(0, MOST_COLUMNS_SHOWN).map(({ cell }) => quoted(cell));
  const problem = wanted
    ? `no single column is ${quoted(wanted)}`
    : 'which column is to be filled?';
  const advice =
    shown.length > 0 ? `--column takes ${listed(shown, 'or')}` : 'It has none for marks';
  throw new InputError(printable(`${table.file}: ${problem}${wanted ? '.' : ''} ${advice}.`));
}

export async function readGradebook(
  file: string,
  game: string,
  column?: string,
): Promise<Gradebook> {
  const table = await readTable(
    file,
    (cells, below) =>
      (cells.filter(Boolean).length > 1 && columnsOf(cells, ID_KEYS).length > 0) ||
      isWorksheet(cells, below),
    'ID (Canvas), Identifier (Moodle) or Username (Blackboard)',
  );
  const lms = lmsOf(table);
  const known = columnsOf(table.header, ID_KEYS);
  const idColumns = known.length > 0 ? known : [0];
  const taken = [...idColumns, ...nameColumns(table.header)];
  return { ...table, lms, idColumns, column: chooseColumn(table, taken, game, column) };
}

/** `12.5`, `12,50`, `1,000.00` or `1.000,00`. */
export function numberIn(cell = ''): number | undefined {
  const [, whole, fraction = '0'] = /^(\d[\d.,]*?)(?:[.,](\d{1,2}|\d{4,}))?$/.exec(cell) ?? [];
  return whole === undefined ? undefined : Number(`${whole.replace(/\D/g, '')}.${fraction}`);
}

/** For each row, the points that the LMS gives the column, if it states them. */
export function maximumOf(gradebook: Gradebook): (row: Row) => number | undefined {
  const { lms, header, rows, column } = gradebook;
  if (lms === 'moodle') {
    const [maximum = column + 1] = columnsOf(header, ['maximumgrade']);
    return ({ cells }) => numberIn(cells[maximum]);
  }
  const inHeader = BLACKBOARD_ASSIGNMENT.exec(header[column] ?? '')?.[2];
  const maximum = numberIn(inHeader ?? rows.find(isPointsRow)?.cells[column]);
  return () => maximum;
}
