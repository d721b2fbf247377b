// What the terminal and the class page both say about a class.
import { counted } from '../common/text.ts';
import type { Filled } from './gradebook/fill.ts';
import { rigBuild } from './record/rig-build.ts';
import type { ClassFile } from './record/schema.ts';
import { lateCost, markText, nameAndId, type Standing } from './record/standing.ts';

export interface Listing {
  title: string;
  items: string[];
}

const VERDICT_COUNTS = [
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['inconclusive', 'inconclusive'],
  ['error', 'with a rig error'],
  [undefined, 'not tested yet'],
] as const;

/** `120 students: 80 passed, 38 failed, 2 inconclusive`. */
export function classTally(standings: Standing[]): string {
  const counts = VERDICT_COUNTS.flatMap(([verdict, words]) => {
    const { length } = standings.filter(({ outcome }) => outcome?.verdict === verdict);
    return length > 0 ? `${length} ${words}` : [];
  });
  return `${counted(standings.length, 'student')}: ${counts.join(', ') || 'nobody to test'}`;
}

export const playAgain = ({ bench }: ClassFile): string =>
  bench === 'serial'
    ? 'Run checkoff, or grade with --flash, again.'
    : 'Run grade again on the download.';

/** What is amiss with the record as a whole. */
export function recordWarnings(file: ClassFile, standings: Standing[]): string[] {
  const warnings: string[] = [];
  const { length } = standings.filter(({ outcome, build }) => outcome?.ran && build !== rigBuild());
  if (length > 0) {
    const traces = counted(length, 'trace was', 'traces were');
    warnings.push(
      `${traces} recorded by another build of the rig, which may have played differently. ${playAgain(file)}`,
    );
  }
  const isLatenessKnown = standings.some(({ student }) => student.late !== undefined);
  if ((file.latePenalty ?? file.profile.latePenalty)?.amount && !isLatenessKnown) {
    warnings.push(
      'Nobody has the late penalty, since only a Canvas download says who was late. Name each with override --late.',
    );
  }
  return warnings;
}

/** Whatever could not be paired with a student or a row. */
export function looseEnds({ strays }: ClassFile, filled?: Filled): Listing[] {
  return [
    { title: 'Files that belong to no student', items: strays },
    { title: 'Not found in the gradebook', items: filled?.unmatched ?? [] },
    { title: 'In the gradebook, with nothing submitted', items: filled?.absent ?? [] },
    { title: 'Gradebook cells that were not empty', items: filled?.clashes ?? [] },
  ].filter(({ items }) => items.length > 0);
}

/** The rig's marks that differ between two states of a record, for those tested in both. */
export function changedMarks(before: Standing[], after: Standing[]): string[] {
  const rigMark = (standing: Standing): string | undefined => {
    const { outcome } = standing;
    const { mark, outOf = 0 } = outcome?.score ?? {};
    const late = lateCost(standing) > 0 ? `, less ${lateCost(standing)} for lateness` : '';
    return (
      outcome &&
      `${markText(mark === undefined ? mark : { mark, outOf })} (${outcome.verdict})${late}`
    );
  };
  const earlier = new Map(before.map((standing) => [standing.student.id, rigMark(standing)]));
  return after.flatMap((standing) => {
    const [from, to] = [earlier.get(standing.student.id), rigMark(standing)];
    if (!from || !to || from === to) return [];
    const kept = standing.override ? `; the override of ${markText(standing.final)} stands` : '';
    return `${nameAndId(standing.student)}: ${from} to ${to}${kept}`;
  });
}
