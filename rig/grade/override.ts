import { InputError } from '../common/errors.ts';
import { counted, listed, quoted } from '../common/text.ts';
import type { ClassRecord } from './record/record.ts';
import type { Member } from './record/schema.ts';
import { nameAndId, type Standing } from './record/standing.ts';
import { searchStudents } from './search.ts';

const MOST_NAMES_SHOWN = 5;

function findStudent({ file: { students } }: ClassRecord, typed: string): Member {
  const exact = students.find(({ id, folder }) => id === typed || folder === typed);
  // A mistyped id must not pass for a part of someone else's.
  const [only, ...others] = exact
    ? [exact]
    : /\d/.test(typed)
      ? []
      : searchStudents(students, typed);
  if (!only) throw new InputError(`No student in the class is ${quoted(typed)}.`);
  if (others.length === 0) return only;
  const names = listed([only, ...others].slice(0, MOST_NAMES_SHOWN).map(nameAndId));
  const many = counted(others.length + 1, 'student');
  throw new InputError(`${quoted(typed)} fits ${many}, among them ${names}. Give the id.`);
}

/** Sets a grader's mark, out of the same total as the rig's, or with none given takes it back. */
export async function override(
  record: ClassRecord,
  typed: string,
  given?: { mark: number; reason: string },
): Promise<Standing> {
  const student = findStudent(record, typed);
  if (!given) return record.update(student, { override: undefined });
  const { outcome, work } = await record.standingOf(student);
  const outOf =
    outcome?.score.mark === undefined ? record.file.profile.fullMarks : outcome.score.outOf;
  if (given.mark > outOf || outOf === 0) {
    throw new InputError(`--mark must be ${outOf} or less, which is the total for this student.`);
  }
  return record.update(student, { override: { ...given, outOf, work } });
}
