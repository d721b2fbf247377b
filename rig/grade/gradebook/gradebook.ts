import { InputError } from '../../common/errors.ts';
import { listed, printable, quoted } from '../../common/text.ts';
import { idColumnsOf } from '../people/list.ts';
import { ASSIGNMENT_ENDINGS, ID_KEYS, isWorksheet, lmsOfTable, nameColumns } from './columns.ts';
import { pointsOf } from './points.ts';
import { columnsOf, type Gradebook, keyOf, readTable, type Table } from './table.ts';

/** `Grade`, or `Mark (out of 10)`, as a key. */
const MARK_TITLE = /^(grade|mark)((outof|upto|max)?\d+(pts|points)?)?$/;
const MOST_COLUMNS_SHOWN = 12;

const titleOf = (cell: string): string =>
  Object.values(ASSIGNMENT_ENDINGS).reduce((title, ending) => title.replace(ending, ''), cell);

/** Whether two exports mean one column. Its title or its points may have changed under one id. */
export function isSameColumn(one: string, other: string): boolean {
  const [id, otherId] = [one, other].map((cell) => /[(|](\d+)\)?$/.exec(cell)?.[1]);
  return id && otherId ? id === otherId : keyOf(titleOf(one)) === keyOf(titleOf(other));
}

/** The column that `wanted` names, or else the only assignment, or else the one named for the game. */
function chooseColumn(table: Table, taken: number[], game: string, wanted?: string): number {
  const free = table.header
    .map((cell, column) => ({ cell, column, title: keyOf(titleOf(cell)) }))
    .filter(({ cell, column }) => cell !== '' && !taken.includes(column));
  const assignments = free.filter(
    ({ cell, title }) => titleOf(cell) !== cell || MARK_TITLE.test(title),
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
  givenPoints?: number,
): Promise<Gradebook> {
  const table = await readTable(
    file,
    (cells, below) =>
      (cells.filter(Boolean).length > 1 && columnsOf(cells, ID_KEYS).length > 0) ||
      isWorksheet(cells, below),
    'ID (Canvas), Identifier (Moodle) or Username (Blackboard, Brightspace)',
  );
  const [lms, idColumns] = [lmsOfTable(table), idColumnsOf(table)];
  const taken = [...idColumns, ...nameColumns(table.header)];
  const gradebook = {
    ...table,
    lms,
    idColumns,
    givenPoints,
    column: chooseColumn(table, taken, game, column),
  };
  // Points that can be read in two ways are refused now, before any work.
  table.rows.forEach(pointsOf(gradebook));
  return gradebook;
}
