import { printable } from '../../common/text.ts';
import { rounded } from '../score.ts';
import { penaltyText } from '../../profile/penalty.ts';
import type { ClassFile, MarkFile, Member } from './schema.ts';

export interface Mark {
  mark: number;
  outOf: number;
}

/** Where a student stands. Every file for the class is made from these. */
export interface Standing extends MarkFile {
  student: Member;
  /** The override, or else the rig's mark less any late penalty, if there is either. */
  final?: Mark;
  /** Why a person must look. */
  attention?: string;
  /** The team whose work this is. The student's folder is then the team's. */
  team?: string;
}

function attentionOf(marks: MarkFile, file: ClassFile): string | undefined {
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
    return `A zero, to be confirmed: ${outcome.score.losses?.[0]?.evidence ?? outcome.cause?.title}`;
  return outcome?.score.undecided;
}

/** The rig's mark, before any late penalty. Work that has been replaced has none. */
export function workMark({ outcome, superseded }: MarkFile): Mark | undefined {
  const { mark, outOf = 0 } = outcome?.score ?? {};
  return mark === undefined || superseded ? undefined : { mark, outOf };
}

/** The points that lateness takes off. An override is final, and no mark goes below 0. */
export function lateCost(marks: MarkFile): number {
  const [{ penalty, override }, work] = [marks, workMark(marks)];
  if (!penalty || !work || override) return 0;
  const points = penalty.unit === '%' ? (penalty.amount * work.outOf) / 100 : penalty.amount;
  return rounded(Math.min(points, work.mark));
}

export function finalMark(marks: MarkFile): Mark | undefined {
  const [{ override }, work] = [marks, workMark(marks)];
  if (override) return { mark: override.mark, outOf: override.outOf };
  return work && { ...work, mark: rounded(work.mark - lateCost(marks)) };
}

export function lateRemark(marks: MarkFile): string | undefined {
  if (!marks.penalty || lateCost(marks) === 0) return undefined;
  const share = marks.penalty.unit === '%' ? ` (${penaltyText(marks.penalty)})` : '';
  return `The work earned ${markText(workMark(marks))}; handing it in late cost ${lateCost(marks)}${share}.`;
}

export function standingOf(student: Member, marks: MarkFile, file: ClassFile): Standing {
  return {
    ...marks,
    student: { ...student, late: marks.late ?? student.late },
    final: finalMark(marks),
    attention: attentionOf(marks, file),
  };
}

export const markText = (final?: Mark): string =>
  final ? `${final.mark}/${final.outOf}` : 'no mark';

export const nameAndId = ({ name, id }: { name: string; id: string }): string =>
  printable(name === id || name === '' ? id : `${name} (${id})`);

/** What the reader of a list of marks should know about this one. */
export function remarksOn(marks: MarkFile): string[] {
  const { notes, outcome } = marks;
  const leftOut = outcome?.score.mark === undefined ? [] : outcome.score.leftOut;
  const skipped =
    leftOut.length > 0 && `Skipped, and left out of the total: ${leftOut.join(', ')}.`;
  return [lateRemark(marks), ...notes, skipped].flatMap((remark) => remark || []);
}

export const hasWork = ({ outcome, override }: MarkFile): boolean => Boolean(outcome ?? override);

/** The feedback of a student who has an override and no result. */
export function overrideNote(student: Member, marks: MarkFile): string | undefined {
  if (!marks.override) return undefined;
  const reason = printable(marks.override.reason);
  return `${nameAndId(student)}\n\nMark: ${markText(finalMark(marks))}, set by a grader: ${reason}\n`;
}
