import { readFile, stat } from 'node:fs/promises';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import { MEGABYTE } from '../download/limits.ts';

const LARGEST_BYTES = 20 * MEGABYTE;
const SEPARATORS = [',', ';', '\t', '|'];
const MOST_TITLE_ROWS = 20;

export interface Row {
  line: number;
  /** Trimmed. */
  cells: string[];
  /** The offsets in the file at which the row starts, and at which each cell ends. */
  start: number;
  ends: number[];
}

/** A roster or a gradebook, with the bytes that it was read from. */
export interface Table {
  file: string;
  bytes: Buffer;
  separator: string;
  /** The rows above the header, which an LMS does not expect. */
  titleRows: number;
  header: string[];
  /** Those below the header that are not empty. */
  rows: Row[];
}

/** A header cell without its letter case, spaces and punctuation: `SIS User ID` is `sisuserid`. */
export const keyOf = (cell: string): string => cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The columns that have these keys, in the order of the keys. */
export function columnsOf(header: string[], keys: readonly string[]): number[] {
  const present = header.map(keyOf);
  return keys.map((key) => present.indexOf(key)).filter((column) => column >= 0);
}

function parseRows(bytes: Buffer, delimiter: string, to?: number): Row[] {
  const rows: Row[] = [];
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
      if (cells.some(Boolean)) rows.push({ line: lines, cells, start, ends });
      [start, ends] = [next, []];
      return [];
    },
  });
  return rows;
}

/**
 * Reads a table whose header `isHeader` knows, given that row and the next. The separator is the
 * one that gives the widest such header. `wanted` describes it, for the error.
 */
export async function readTable(
  file: string,
  isHeader: (cells: string[], below: string[]) => boolean,
  wanted: string,
): Promise<Table> {
  const refuse = (reason: string): InputError => new InputError(printable(`${file}: ${reason}`));
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) throw refuse('there is no such file');
  if (stats.size > LARGEST_BYTES) throw refuse(`it is over ${LARGEST_BYTES / MEGABYTE} MB`);
  const bytes = await readFile(file).catch(() => Promise.reject(refuse('it cannot be read')));

  try {
    const [best] = SEPARATORS.flatMap((separator) => {
      const top = parseRows(bytes, separator, MOST_TITLE_ROWS);
      const titleRows = top.findIndex(({ cells }, at) => isHeader(cells, top[at + 1]?.cells ?? []));
      const header = top[titleRows]?.cells;
      return header ? [{ separator, titleRows, header }] : [];
    }).sort((one, other) => other.header.length - one.header.length);
    if (!best) throw refuse(`no header row with ${wanted}. Is it saved as CSV in UTF-8?`);
    const rows = parseRows(bytes, best.separator).slice(best.titleRows + 1);
    return { file, bytes, ...best, rows };
  } catch (error) {
    throw error instanceof CsvError ? refuse(`it is not valid CSV: ${error.message}`) : error;
  }
}

export interface CellChange {
  row: Row;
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
