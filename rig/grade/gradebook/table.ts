import { readFile, stat } from 'node:fs/promises';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError, messageOf } from '../../common/errors.ts';
import { listed, printable, quoted } from '../../common/text.ts';
import { MEGABYTE } from '../../upload/limits.ts';
import type { Lms } from '../people/student.ts';

const LARGEST_BYTES = 20 * MEGABYTE;
const SEPARATORS = [',', ';', '\t', '|'];
const MOST_TITLE_ROWS = 20;
const [ZIP_START, OLD_OFFICE_START] = ['504b0304', 'd0cf11e0'];

export interface TableRow {
  line: number;
  /** Trimmed. */
  cells: string[];
  /** The offsets in the file at which the row starts, and at which each cell ends. */
  start: number;
  ends: number[];
}

/** A roster or a gradebook, with the bytes that it was read from, or its sheet as CSV. */
export interface Table {
  file: string;
  bytes: Buffer;
  separator: string;
  /** The rows above the header, which an LMS does not expect. */
  titleRows: number;
  header: string[];
  /** Those below the header that are not empty. */
  rows: TableRow[];
}

/** An LMS's export, and the column of it to fill. */
export interface Gradebook extends Table {
  lms?: Lms;
  /** The LMS's own first. */
  idColumns: number[];
  column: number;
  /** What the grader says that the column is out of. */
  givenPoints?: number;
}

/** A header cell without its letter case, spaces and punctuation: `SIS User ID` is `sisuserid`. */
export const keyOf = (cell: string): string => cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The columns that have these keys, in the order of the keys. */
export function columnsOf(header: string[], keys: readonly string[]): number[] {
  const present = header.map(keyOf);
  return keys.map((key) => present.indexOf(key)).filter((column) => column >= 0);
}

function parseRows(bytes: Buffer, delimiter: string, to?: number): TableRow[] {
  const rows: TableRow[] = [];
  let start = 0;
  let ends: number[] = [];
  parse(bytes, {
    bom: true,
    delimiter,
    to,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    cast: (cell, { bytes: end }) => {
      ends.push(end);
      return cell.trim().replaceAll('\u00a0', ' ').normalize();
    },
    on_record: (cells: string[], { lines, bytes: next }) => {
      // Text that is pasted from a chat or a wiki brings its Markdown fence.
      if (cells.some(Boolean) && !cells[0]?.startsWith('```'))
        rows.push({ line: lines, cells, start, ends });
      [start, ends] = [next, []];
      return [];
    },
  });
  return rows;
}

type IsHeader = (cells: string[], below: string[]) => boolean;

/** The separator is the one that gives the widest header. */
function tableIn(file: string, bytes: Buffer, isHeader: IsHeader): Table | undefined {
  const errors: unknown[] = [];
  const [best] = SEPARATORS.flatMap((separator) => {
    try {
      const top = parseRows(bytes, separator, MOST_TITLE_ROWS);
      const titleRows = top.findIndex(({ cells }, at) => isHeader(cells, top[at + 1]?.cells ?? []));
      const header = top[titleRows]?.cells;
      return header ? [{ separator, titleRows, header }] : [];
    } catch (error) {
      // Under the wrong separator, a sound file's quotes may not pair up.
      errors.push(error);
      return [];
    }
  }).sort((one, other) => other.header.length - one.header.length);
  if (!best && errors.length > 0) throw errors[0];
  return (
    best && {
      file,
      bytes,
      ...best,
      rows: parseRows(bytes, best.separator).slice(best.titleRows + 1),
    }
  );
}

/** A workbook's one sheet that has such a table. */
async function tableInWorkbook(
  file: string,
  bytes: Buffer,
  isHeader: IsHeader,
): Promise<Table | undefined> {
  const { sheetsOf } = await import('./workbook.ts');
  const sheets = await sheetsOf(bytes).catch((cause: unknown) => {
    throw new Error(`it cannot be read as .xlsx (${messageOf(cause)}). Save it as .xlsx or CSV`, {
      cause,
    });
  });
  const found = sheets.flatMap(({ name, csv }) => {
    const table = tableIn(file, csv, isHeader);
    return table ? { name, table } : [];
  });
  if (found.length < 2) return found[0]?.table;
  const names = listed(found.map(({ name }) => quoted(name)));
  throw new Error(`its sheets ${names} each list students. Save the one that is meant as CSV`);
}

/**
 * Reads a CSV or .xlsx table whose header `isHeader` knows, given that row and the next. `wanted`
 * describes that header, for the error.
 */
export async function readTable(file: string, isHeader: IsHeader, wanted: string): Promise<Table> {
  try {
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile()) throw new Error('there is no such file');
    if (stats.size > LARGEST_BYTES) throw new Error(`it is over ${LARGEST_BYTES / MEGABYTE} MB`);
    const bytes = await readFile(file);
    const start = bytes.toString('hex', 0, 4);
    if (start === OLD_OFFICE_START)
      throw new Error('it is an old Excel file, or has a password. Save it as .xlsx or CSV');
    const isWorkbook = start === ZIP_START;
    const table = await (isWorkbook ? tableInWorkbook : tableIn)(file, bytes, isHeader);
    if (table) return table;
    const advice = isWorkbook ? '' : ', and that it is saved as .xlsx or as CSV in UTF-8';
    throw new Error(
      `no header row with ${wanted}. See that it has those titles, in English${advice}.`,
    );
  } catch (cause) {
    const reason =
      cause instanceof CsvError ? `it is not valid CSV: ${cause.message}` : messageOf(cause);
    throw new InputError(printable(`${file}: ${reason}`), { cause });
  }
}

export interface CellChange {
  row: TableRow;
  column: number;
  /** Holds no quote and no line break. */
  text: string;
}

/** The file with these cells replaced, given in the order of their rows, and every other byte kept. */
export function withCells({ bytes, separator }: Table, changes: CellChange[]): Buffer {
  const encoding = bytes[0] === 0xff ? 'utf16le' : 'utf8';
  const parts: Buffer[] = [];
  let copied = 0;
  for (const { row, column, text } of changes) {
    // A spreadsheet may leave out the empty cells at the end of a row.
    const last = Math.min(column, row.ends.length) - 1;
    const start = row.ends[last] ?? row.start;
    const end = row.ends[column] ?? start;
    const quote = bytes.toString(encoding, start, end).endsWith('"') || text.includes(separator);
    const cell = separator.repeat(column - Math.max(0, last)) + (quote ? `"${text}"` : text);
    parts.push(bytes.subarray(copied, start), Buffer.from(cell, encoding));
    copied = end;
  }
  return Buffer.concat([...parts, bytes.subarray(copied)]);
}
