import { counted, listed, quoted } from '../../common/text.ts';
import type { InTable } from '../people/list.ts';
import { type StudentMark, nameAndId } from '../record/standing.ts';
import { rounded } from '../score.ts';
import { decimalMarkOf, numberIn, pointsOf } from './points.ts';
import { type CellChange, type Gradebook, withCells } from './table.ts';

export interface Marked {
  student: { id: string; name: string };
  row?: InTable;
  final?: StudentMark;
}

export interface Filled {
  bytes: Buffer;
  /** What was done, in sentences. */
  summary: string[];
  /** Students who have work in the record and no row. */
  unmatched: string[];
  /** Rows of students who have no work in the record. */
  absent: string[];
  /** Cells that already held something else. */
  clashes: string[];
  warnings: string[];
}

/** Canvas's import takes a last column with one of these in its title for one of its own totals. */
const CANVAS_TOTAL = /(Current|Final|Override) (Score|Points|Grade)/;

function columnWarnings({ lms, header, column }: Gradebook, unknownOutOf?: number): string[] {
  const title = quoted(header[column] ?? '');
  const [total] = (lms === 'canvas' && CANVAS_TOTAL.exec(header[column] ?? '')) || [];
  return [
    unknownOutOf !== undefined &&
      `The points of ${title} are unknown, so its marks are out of ${unknownOutOf}. Give them with --points.`,
    total &&
      `Canvas's import may drop ${title}, since its title holds "${total}". Rename the assignment in Canvas, and export the gradebook again.`,
  ].flatMap((warning) => warning || []);
}

/** Fills the column for those who have a mark. Every other byte stays as it was. */
export function fillGradebook(
  gradebook: Gradebook,
  people: InTable[],
  marked: Marked[],
  fullMarks: number,
): Filled {
  const { header, column } = gradebook;
  const matches = new Map(marked.map((each) => [each.row, each]));
  const [decimalMark, maximumFor] = [decimalMarkOf(gradebook), pointsOf(gradebook)];
  const changes: CellChange[] = [];
  const [absent, clashes]: [string[], string[]] = [[], []];
  const scales = new Set<string>();
  let isUnknown = false;

  const rows = people.flatMap((person) => person.rows.map((row) => ({ row, person })));
  for (const { row, person } of rows.sort((one, other) => one.row.start - other.row.start)) {
    const [id, before = ''] = [person.ids.find(Boolean), row.cells[column]];
    const who = nameAndId({ id: id?.replace(/^#/, '') ?? '', name: person.name });
    const match = matches.get(person);
    if (!match && id && row === person.rows[0]) absent.push(who);
    if (!match?.final) continue;
    // An ungraded Canvas assignment has 0 points, and takes any mark.
    const stated = maximumFor(row) || undefined;
    const maximum = stated ?? fullMarks;
    isUnknown ||= stated === undefined;
    const mark = rounded((match.final.mark / match.final.outOf) * maximum);
    const text = mark.toFixed(2).replace('.', decimalMark);
    if (/^(ex|excused|exempt)$/i.test(before)) {
      clashes.push(`${who} is excused, and stays so.`);
      continue;
    }
    if ((numberIn(before) ?? mark) !== mark) clashes.push(`${who} had ${before}, and now ${text}.`);
    if (stated && stated !== match.final.outOf) scales.add(String(maximum));
    changes.push({ row, column, text });
  }

  const summary = [`${counted(changes.length, 'mark')} in ${quoted(header[column] ?? '')}.`];
  if (scales.size > 0) summary.push(`Marks are scaled to its ${listed([...scales], 'or')} points.`);
  if (gradebook.titleRows > 0)
    summary.push('Delete what stands above the header before importing.');
  return {
    bytes: withCells(gradebook, changes),
    summary,
    unmatched: marked.filter(({ row }) => !row).map(({ student }) => nameAndId(student)),
    absent,
    clashes,
    warnings: columnWarnings(gradebook, isUnknown ? fullMarks : undefined),
  };
}
