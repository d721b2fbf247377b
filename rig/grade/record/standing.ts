import { listed, printable } from '../../common/text.ts';
import { rounded } from '../score.ts';
import { type Penalty, penaltyText } from '../../profile/penalty.ts';
import type { ClassFile, MarkFile, Member } from './schema.ts';

export interface StudentMark {
  mark: number;
  outOf: number;
}

/** Where a student stands. Every file for the class is made from these. */
export interface Standing extends MarkFile {
  /** As class.json has them. */
  entry: Member;
  /** With the name and the lateness that count. */
  student: Member;
  /** The override, or else the rig's mark and the points by hand, less any late penalty. */
  final?: StudentMark;
  /** Why a person must look. */
  attention?: string;
  /** The team whose work this is. */
  team?: string;
}

/** Why a person must look at the rig's own part. */
export function doubtAbout(marks: MarkFile, file: ClassFile): string | undefined {
  const { outcome, override, work, superseded } = marks;
  if (superseded) return 'A newer upload has not been marked yet. Run grade again.';
  if (override) {
    return override.work === work ? undefined : 'The work has changed since the override was made.';
  }
  if (outcome?.ran && outcome.profile !== file.profile.digest) {
    return 'The mark comes from an earlier version of the profile.';
  }
  if (outcome?.cause?.id === 'missing-file') return `${outcome.cause.title}. Ask for it.`;
  if (outcome?.score.mark === 0)
    return `A zero, to be confirmed: ${outcome.score.losses?.[0]?.evidence ?? outcome.cause?.title} ${outcome.remark ?? ''}`.trimEnd();
  const { missing = [] } = marks.libraries ?? {};
  if (missing.length > 0 && outcome?.score.undecided)
    return printable(`No library here has ${listed(missing)}, which the sketch includes.`);
  return outcome?.score.undecided;
}

/** The rig's part. Work that has been replaced has none. */
export function rigMark({ outcome, superseded }: MarkFile): StudentMark | undefined {
  const { mark, outOf = 0 } = outcome?.score ?? {};
  return mark === undefined || superseded ? undefined : { mark, outOf };
}

export const sumOf = (points: Record<string, number> = {}): number =>
  rounded(Object.values(points).reduce((sum, each) => sum + each, 0));

/** Each part that a person marks. Points above its maximum were given under another scheme. */
export function partsByHand({
  byHand = {},
  byHandOutOf = {},
}: MarkFile): (Partial<StudentMark> & { part: string; outOf: number })[] {
  const given = new Map(Object.entries(byHand));
  return Object.entries(byHandOutOf).map(([part, outOf]) => {
    const mark = given.get(part);
    return { part, outOf, mark: mark !== undefined && mark <= outOf ? mark : undefined };
  });
}

const openParts = (marks: MarkFile): string[] =>
  partsByHand(marks).flatMap(({ part, mark }) => (mark === undefined ? part : []));

/** The rig's part and a person's, before any late penalty. */
export function workMark(marks: MarkFile): StudentMark | undefined {
  const rigs = rigMark(marks);
  if (!rigs || openParts(marks).length > 0) return undefined;
  const mark = partsByHand(marks).reduce((sum, { mark = 0 }) => sum + mark, rigs.mark);
  return { mark: rounded(mark), outOf: rounded(rigs.outOf + sumOf(marks.byHandOutOf)) };
}

export function handRemark(marks: MarkFile): string | undefined {
  const parts = partsByHand(marks).map(({ part, mark, outOf }) =>
    mark === undefined ? `${part} not marked yet` : `${part} ${mark}/${outOf}`,
  );
  if (parts.length === 0 || marks.override || !marks.outcome) return undefined;
  return `The rig's part: ${markText(rigMark(marks))}. By hand: ${parts.join(', ')}.`;
}

export const penaltyFor = (file: ClassFile, isLate?: boolean): Penalty | undefined =>
  isLate ? (file.latePenalty ?? file.profile.latePenalty) : undefined;

/** The points that lateness takes off. An override is final, and no mark goes below 0. */
export function lateCost(marks: MarkFile): number {
  const [{ penalty, override }, work] = [marks, workMark(marks)];
  if (!penalty || !work || override) return 0;
  const points = penalty.unit === '%' ? (penalty.amount * work.outOf) / 100 : penalty.amount;
  return rounded(Math.min(points, work.mark));
}

export function finalMark(marks: MarkFile): StudentMark | undefined {
  const [{ override }, work] = [marks, workMark(marks)];
  if (override) return { mark: override.mark, outOf: override.outOf };
  return work && { ...work, mark: rounded(work.mark - lateCost(marks)) };
}

export function lateRemark(marks: MarkFile): string | undefined {
  if (!marks.penalty || lateCost(marks) === 0) return undefined;
  const share = marks.penalty.unit === '%' ? ` (${penaltyText(marks.penalty)})` : '';
  return `The work earned ${markText(workMark(marks))}; handing it in late cost ${lateCost(marks)}${share}.`;
}

export function standingOf(entry: Member, marks: MarkFile, file: ClassFile): Standing {
  const { name, late } = { ...entry.listed };
  const open = marks.outcome && !marks.override ? openParts(marks) : [];
  const byHand = open.length > 0 && `Give the points for ${listed(open)} with override --by-hand.`;
  return {
    ...marks,
    entry,
    student: { ...entry, name: name ?? entry.name, late: marks.late ?? late ?? entry.late },
    final: finalMark(marks),
    attention: [doubtAbout(marks, file), byHand].filter(Boolean).join(' ') || undefined,
  };
}

export const markText = (final?: StudentMark): string =>
  final ? `${final.mark}/${final.outOf}` : 'no mark';

export const nameAndId = ({ name, id }: { name: string; id: string }): string =>
  printable(name === id || name === '' ? id : `${name} (${id})`);

/** On the upload, and on its run. */
export const notesOn = ({ notes, outcome, superseded }: MarkFile): string[] => [
  ...new Set([...notes, ...((!superseded && outcome?.notes) || [])]),
];

/** What the reader of a list of marks should know about this one. */
export function remarksOn(marks: MarkFile): string[] {
  const { outcome } = marks;
  const leftOut = outcome?.score.mark === undefined ? [] : outcome.score.leftOut;
  const skipped =
    leftOut.length > 0 && `Skipped, and left out of the total: ${leftOut.join(', ')}.`;
  return [handRemark(marks), lateRemark(marks), ...notesOn(marks), skipped].flatMap(
    (remark) => remark || [],
  );
}

export const hasWork = ({ outcome, override }: MarkFile): boolean => Boolean(outcome ?? override);

/** The feedback of a student who has an override and no result. */
export function overrideNote(student: Member, marks: MarkFile): string | undefined {
  if (!marks.override) return undefined;
  const reason = printable(marks.override.reason);
  return `${nameAndId(student)}\n\nMark: ${markText(finalMark(marks))}, set by a grader: ${reason}\n`;
}
