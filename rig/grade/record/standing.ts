import { printable } from '../../common/text.ts';
import type { ClassFile, MarkFile, Member } from './schema.ts';

export interface Mark {
  mark: number;
  outOf: number;
}

/** Where a student stands. Every file for the class is made from these. */
export interface Standing extends MarkFile {
  student: Member;
  /** The override, or else the rig's mark, if there is either. */
  final?: Mark;
  /** Why a person must look. */
  attention?: string;
}

function attentionOf({ outcome, override, work }: MarkFile, file: ClassFile): string | undefined {
  if (override) {
    return override.work === work ? undefined : 'The work has changed since the override was made.';
  }
  if (outcome?.ran && outcome.profile !== file.profile.digest) {
    return 'The mark comes from an earlier version of the profile.';
  }
  return outcome?.score.undecided;
}

export function finalMark({ outcome, override }: MarkFile): Mark | undefined {
  const { mark, outOf = 0 } = override ?? outcome?.score ?? {};
  return mark === undefined ? undefined : { mark, outOf };
}

export function standingOf(student: Member, marks: MarkFile, file: ClassFile): Standing {
  return { ...marks, student, final: finalMark(marks), attention: attentionOf(marks, file) };
}

export const markText = (final?: Mark): string =>
  final ? `${final.mark}/${final.outOf}` : 'no mark';

export const nameAndId = ({ name, id }: { name: string; id: string }): string =>
  printable(name === id || name === '' ? id : `${name} (${id})`);

/** What the reader of a list of marks should know about this one. */
export function remarksOn({ notes, outcome }: MarkFile): string[] {
  const leftOut = outcome?.score.mark === undefined ? [] : outcome.score.leftOut;
  return leftOut.length > 0
    ? [...notes, `Skipped, and left out of the total: ${leftOut.join(', ')}.`]
    : notes;
}
