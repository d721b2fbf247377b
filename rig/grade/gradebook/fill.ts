import { counted, listed, quoted } from '../../common/text.ts';
import type { Student } from '../download/submission.ts';
import { type Mark, nameAndId } from '../record/standing.ts';
import { rounded } from '../score.ts';
import type { Gradebook } from './gradebook.ts';
import { idKey, isTestStudent, nameColumns, nameIn } from './people.ts';
import { decimalMarkOf, numberIn, pointsOf } from './points.ts';
import { type CellChange, type Row, withCells } from './table.ts';

export interface Marked {
  student: Student;
  final?: Mark;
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

/** Moodle's `Participant 4711` is `4711` in its downloads. */
function keysOf(gradebook: Gradebook, row: Row, column: number): string[] {
  const id = row.cells[column] ?? '';
  const isIdentifier = gradebook.lms === 'moodle' && column === gradebook.idColumns[0];
  return (isIdentifier ? [id, id.replace(/^\D+/, '')] : [id]).filter(Boolean).map(idKey);
}

/**
 * An LMS's own ids are sought in its own column alone. The others are sought in the one column that
 * has most of them, since one person's student number may be another's id.
 */
function matchRows(gradebook: Gradebook, marked: Marked[]): Map<Row, Marked> {
  const matchesIn = (column: number, people: Marked[]): [Row, Marked][] => {
    const byKey = new Map<string, Marked | undefined>();
    for (const each of people) {
      const key = idKey(each.student.id);
      byKey.set(key, byKey.has(key) ? undefined : each);
    }
    return gradebook.rows.flatMap((row): [Row, Marked][] => {
      const [match] = keysOf(gradebook, row, column).flatMap((key) => byKey.get(key) ?? []);
      return match ? [[row, match]] : [];
    });
  };
  const own = marked.filter(({ student }) => student.origin === gradebook.lms);
  const free = marked.filter(
    ({ student: { origin } }) => !gradebook.lms || origin === 'folder' || origin === 'roster',
  );
  const [best = []] = gradebook.idColumns
    .map((column) => matchesIn(column, free))
    .sort((one, other) => other.length - one.length);
  return new Map([...best, ...matchesIn(gradebook.idColumns[0] ?? 0, own)]);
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
export function fillGradebook(gradebook: Gradebook, marked: Marked[], fullMarks: number): Filled {
  const { header, rows, column, idColumns } = gradebook;
  const matches = matchRows(gradebook, marked);
  const [decimalMark, maximumFor] = [decimalMarkOf(gradebook), pointsOf(gradebook)];
  const names = nameColumns(header);
  const changes: CellChange[] = [];
  const [absent, clashes]: [string[], string[]] = [[], []];
  const scales = new Set<string>();
  let isUnknown = false;

  for (const row of rows) {
    const [id = '', before = ''] = [row.cells[idColumns[0] ?? 0], row.cells[column]];
    const who = nameAndId({ id, name: nameIn(row, names) });
    const match = matches.get(row);
    if (!match && id !== '' && !isTestStudent(nameIn(row, names))) absent.push(who);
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

  const matched = new Set(matches.values());
  const summary = [`${counted(changes.length, 'mark')} in ${quoted(header[column] ?? '')}.`];
  if (scales.size > 0) summary.push(`Marks are scaled to its ${listed([...scales], 'or')} points.`);
  if (gradebook.titleRows > 0)
    summary.push('Delete what stands above the header before importing.');
  return {
    bytes: withCells(gradebook, changes),
    summary,
    unmatched: marked.filter((each) => !matched.has(each)).map(({ student }) => nameAndId(student)),
    absent,
    clashes,
    warnings: columnWarnings(gradebook, isUnknown ? fullMarks : undefined),
  };
}
