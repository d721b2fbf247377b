// What the terminal and the class page both say about a class.
import { counted, listed, quoted } from '../common/text.ts';
import type { Recipient } from './feedback-pack.ts';
import type { Filled } from './gradebook/fill.ts';
import { rigBuild } from './record/rig-build.ts';
import type { ClassFile } from './record/schema.ts';
import { lateCost, markText, nameAndId, type Standing } from './record/standing.ts';

export interface Published {
  /** One for each person: a team has given way to its members. */
  standings: Standing[];
  /** The same people, with whose work counts for each. */
  readers: Recipient[];
  filled?: Filled;
  warnings: string[];
  /** Where there is a zip of feedback for the LMS: those whom it does not reach. */
  leftOut?: string[];
}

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
  const isLatenessKnown = standings.some(
    ({ entry }) => (entry.listed?.late ?? entry.late) !== undefined,
  );
  if ((file.latePenalty ?? file.profile.latePenalty)?.amount && !isLatenessKnown) {
    const who = standings.some(({ late }) => late)
      ? 'Only those whom you have named have'
      : 'Nobody has';
    warnings.push(
      `${who} the late penalty, since only a Canvas download or a Moodle worksheet says who was late. Name each with override --late.`,
    );
  }
  if (standings.some(({ entry }) => entry.fileId && entry.fileType === undefined)) {
    warnings.push(
      'Canvas shows feedback under the name of an upload, which this record has not kept. Run grade again before you upload feedback.zip.',
    );
  }
  return warnings;
}

/** Of what Canvas does to a mark as it is imported. */
export function canvasWarnings(standings: Standing[]): string[] {
  const marks = new Map<string, Set<string>>();
  for (const { team, final } of standings)
    if (team) marks.set(team, (marks.get(team) ?? new Set<string>()).add(markText(final)));
  const uneven = [...marks].flatMap(([team, { size }]) => (size > 1 ? quoted(team) : []));
  const { length: late } = standings.filter((each) => lateCost(each) > 0);
  return [
    late > 0 &&
      `${counted(late, 'mark has', 'marks have')} the late penalty taken off. If the course has a late policy in Canvas, that is taken off too: turn it off, or use --late-penalty 0.`,
    uneven.length > 0 &&
      `The members of ${listed(uneven)} have different marks. In a group assignment, Canvas gives one member's mark to all, unless it is set to assign grades to each student individually.`,
  ].flatMap((warning) => warning || []);
}

/** Whatever could not be paired with a student or a row. */
export function looseEnds({ strays }: ClassFile, { filled, leftOut = [] }: Published): Listing[] {
  return [
    { title: 'Files that belong to no student', items: strays },
    { title: 'Not found in the gradebook', items: filled?.unmatched ?? [] },
    { title: 'In the gradebook, with nothing submitted', items: filled?.absent ?? [] },
    { title: 'Gradebook cells that were not empty', items: filled?.clashes ?? [] },
    { title: 'Not in feedback.zip, so hand them their feedback.txt', items: leftOut },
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
  const earlier = new Map(before.map((standing) => [standing.entry.folder, rigMark(standing)]));
  return after.flatMap((standing) => {
    const [from, to] = [earlier.get(standing.entry.folder), rigMark(standing)];
    if (!from || !to || from === to) return [];
    const kept = standing.override ? `; the override of ${markText(standing.final)} stands` : '';
    return `${nameAndId(standing.student)}: ${from} to ${to}${kept}`;
  });
}
