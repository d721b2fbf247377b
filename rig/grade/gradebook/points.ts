// What a gradebook's column is out of.
import { InputError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/text.ts';
import { isPointsRow } from './columns.ts';
import { columnsOf, type Gradebook, type TableRow } from './table.ts';

const NUMBER = String.raw`\d(?:[\d.,]|[ '](?=\d{3}))*(?<![.,])`;
/** `10`, `10 pts`, `up to 10`: one number, and no percentage. */
const IN_CELL = new RegExp(String.raw`^[^\d%-]*(${NUMBER})[^\d%]*$`);
const IN_HEADER = [
  String.raw`<[^>]*MaxPoints: ?(${NUMBER})[^>]*>$`,
  // Blackboard, in any language: `[Total Pts: up to 10 Score]`.
  String.raw`\[[^\]]*:[^\]\d]*(${NUMBER})[^\]\d]*\] ?\|\d+$`,
  String.raw`(?:\b(?:out of|up to|max(?:imum)?\b[.:]?)|(?<!\d)/) ?(${NUMBER})(?![\d/])`,
  String.raw`(${NUMBER}) ?(?:pts?|points|marks)\b`,
].map((pattern) => new RegExp(pattern, 'i'));
const MAXIMUM_KEYS = ['maximumgrade', 'maxgrade', 'maxpoints', 'maximumpoints', 'outof'];

/** The file's own decimal mark, going by its cells or else by its separator. */
export function decimalMarkOf({ rows, separator }: Pick<Gradebook, 'rows' | 'separator'>): string {
  for (const cell of rows.flatMap(({ cells }) => cells)) {
    const [, mark] = /^\d{1,3}([.,])\d{1,2}$/.exec(cell) ?? [];
    if (mark) return mark;
  }
  return separator === ';' ? ',' : '.';
}

/** `12.5`, `12,50`, `1,000.00` or `1 000,00`. In `10.000`, the mark is taken for a decimal one. */
export function numberIn(cell = ''): number | undefined {
  const [, whole, fraction = '0'] = /^(\d[\d., ']*?)(?:[.,](\d+))?$/.exec(cell) ?? [];
  return whole === undefined ? undefined : Number(`${whole.replace(/\D/g, '')}.${fraction}`);
}

/** In another language, Canvas's row is known by its place: above the students, with no id. */
function pointsRow({ lms, rows, idColumns: [id = 0], column }: Gradebook): TableRow | undefined {
  const above = lms === 'canvas' ? rows.slice(0, 2).filter(({ cells }) => !cells[id]) : [];
  return rows.find(isPointsRow) ?? above.find(({ cells }) => IN_CELL.test(cells[column] ?? ''));
}

/** The number that states the points, as it is written, and its line. */
interface Stated {
  text?: string;
  line?: number;
}

/** A spreadsheet may show 20 as `2.00E+01`, and an East Asian keyboard types wide digits. */
const plainDigits = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace(/^\d([.,]\d+)?E[+-]?\d+$/i, (text) => String(Number(text.replace(',', '.'))));

function statedPoints(gradebook: Gradebook): (row: TableRow) => Stated {
  const { lms, header, rows, column } = gradebook;
  const inCell = (row: TableRow, at: number): Stated => ({
    text: IN_CELL.exec(plainDigits(row.cells[at] ?? ''))?.[1],
    line: row.line,
  });
  // A cell that is spoilt or empty takes the number on which the rest of its column agrees.
  const inColumn = (at: number): ((row: TableRow) => Stated) => {
    const [usual, other] = new Set(rows.flatMap((row) => inCell(row, at).text ?? []));
    return (row) => ({ line: row.line, text: inCell(row, at).text ?? (other ? undefined : usual) });
  };
  const [named] = columnsOf(header, MAXIMUM_KEYS);
  if (named !== undefined) return inColumn(named);
  // In another language, Moodle's maximum is known by its place, and by being the same for all.
  const next = new Set(rows.map(({ cells }) => cells[column + 1] ?? '').filter(Boolean));
  if (lms === 'moodle' && next.size === 1 && numberIn([...next][0]) !== undefined)
    return inColumn(column + 1);
  const row = pointsRow(gradebook);
  if (row) return () => inCell(row, column);
  const [text] = IN_HEADER.flatMap((pattern) => pattern.exec(header[column] ?? '')?.[1] ?? []);
  return () => ({ text });
}

/** For each row, the column's points, if they are known. Throws where they can be read in two ways. */
export function pointsOf(gradebook: Gradebook): (row: TableRow) => number | undefined {
  const { file, givenPoints } = gradebook;
  if (givenPoints !== undefined) return () => givenPoints;
  const [stated, decimalMark] = [statedPoints(gradebook), decimalMarkOf(gradebook)];
  return (row) => {
    const { text = '', line } = stated(row);
    const [, mark] = /^\d{1,3}([.,])\d{3}$/.exec(text) ?? [];
    const points = numberIn(text);
    // As a decimal, 1.000 is one point, which is no likelier than a thousand.
    if (mark === undefined || (mark === decimalMark && !/^1[.,]/.test(text))) return points;
    const place = line === undefined ? file : `${file}:${line}`;
    const readings = `${points} or ${text.replace(mark, '')}`;
    throw new InputError(
      printable(
        `${place}: the column's points, ${quoted(text)}, may mean ${readings}. Say which with --points.`,
      ),
    );
  };
}
