import { InputError } from '../common/errors.ts';
import { counted, listed, quoted } from '../common/text.ts';
import type { Student } from './download/submission.ts';
import { idKey, peopleIn } from './gradebook/people.ts';
import { keptGradebook } from './publish.ts';
import type { ClassRecord } from './record/record.ts';
import type { Member } from './record/schema.ts';
import { nameAndId, type Standing } from './record/standing.ts';
import { folded, searchStudents } from './search.ts';
import { ownId, withMembers } from './teams/members.ts';

const MOST_NAMES_SHOWN = 5;

/** Someone whom a grader may mean, and the entry in the record that their override belongs in. */
interface Candidate {
  id: string;
  name: string;
  /** All that names them exactly. */
  ids: string[];
  entry: Student;
}

const withNumber = (id: string): string[] => [id, id.replace(/^\D+ ?(?=\d+$)/, '')];

/** Those in the record, then teams' members, and apart from them the gradebook's other rows. */
async function candidates(record: ClassRecord): Promise<Record<'known' | 'absent', Candidate[]>> {
  const [submitted, gradebook] = [await record.standings(), await keptGradebook(record)];
  const { standings, unplaced } = withMembers(submitted, record.file.teams, gradebook);
  const members = standings.filter(({ team }) => team !== undefined);
  const memberIds = new Set(members.flatMap(({ student: { id } }) => [id, ownId(id)]));
  const known = record.file.students.flatMap((entry): Candidate[] => {
    const team = members.find(({ student }) => student.folder === entry.folder)?.team;
    if (team === undefined && memberIds.has(entry.id)) return [];
    // Canvas gives a team the id of one member, and that id means the member.
    const ids = [entry.folder, ...(memberIds.has(entry.id) ? [] : [entry.id]), team ?? entry.id];
    return [{ id: entry.id, name: team ?? entry.name, ids, entry }];
  });
  for (const { id, name, origin } of members.map(({ student }) => student)) {
    const entry = { id: ownId(id), name, origin: 'roster' } as const;
    known.push({ id, name, ids: origin === 'moodle' ? withNumber(id) : [id], entry });
  }

  const placed = new Map(
    standings
      .filter((each) => !unplaced.includes(each))
      .map(({ student }) => [idKey(student.id), student]),
  );
  const isMoodle = gradebook?.lms === 'moodle';
  const absent = (gradebook ? peopleIn(gradebook) : []).flatMap(
    ({ ids: [id = '', ...more], name }) => {
      const ids = [...(isMoodle ? withNumber(id) : [id]), ...more];
      const [student] = ids.flatMap((each) => placed.get(idKey(each)) ?? []);
      known.findLast((each) => each.id === student?.id)?.ids.push(...ids.slice(0, 1));
      if (student) return [];
      // With the download's own id, a late upload joins this entry. In a class of teams, that id is a group's.
      const isFree = members.length + unplaced.length === 0 && gradebook?.lms;
      const entry: Student = isFree
        ? { id: (isMoodle && ids[1]) || id, name, origin: isFree }
        : { id, name, origin: 'roster' };
      return [{ id, name, ids, entry }];
    },
  );
  return { known, absent };
}

async function findStudent(record: ClassRecord, typed: string, name?: string): Promise<Member> {
  const { known, absent } = await candidates(record);
  const everyone = [...known, ...absent];
  const [only, ...others] =
    [
      everyone.filter(({ ids }) => ids.includes(typed)),
      everyone.filter((each) =>
        [each.name, ...each.ids].some((id) => folded(id) === folded(typed)),
      ),
      // A mistyped id must not pass for a part of someone else's.
      /\d/.test(typed) || name !== undefined ? [] : searchStudents(everyone, typed),
    ].find(({ length }) => length > 0) ?? [];
  if (only && others.length > 0) {
    const names = listed([only, ...others].slice(0, MOST_NAMES_SHOWN).map(nameAndId));
    const many = counted(others.length + 1, 'student');
    throw new InputError(
      `${quoted(typed)} fits ${many}, among them ${names}. Give the id or the whole name.`,
    );
  }
  const entry =
    only?.entry ?? (name !== undefined && ({ id: typed, name, origin: 'roster' } as const));
  if (!entry) {
    throw new InputError(
      `No student in the class is ${quoted(typed)}. To add one who handed in nothing, give the id and --name.`,
    );
  }
  return record.file.students.find(({ id }) => id === entry.id) ?? { ...entry, folder: '' };
}

export interface Ruling {
  /** Out of the same total as the rig's mark. `clear` takes an earlier one back. */
  mark?: { mark: number; reason: string } | 'clear';
  late?: boolean;
  /** For a student whom neither the record nor its gradebook has. */
  name?: string;
}

/** Enters what a grader has decided about one student or team. */
export async function override(
  record: ClassRecord,
  typed: string,
  ruling: Ruling,
): Promise<Standing> {
  const { mark, late, name } = ruling;
  const found = await findStudent(record, typed, name);
  const isNew = found.folder === '';
  if (isNew && typeof mark !== 'object')
    throw new InputError(`${quoted(found.name)} has no work and no override of their own.`);
  const { outcome, work } = isNew ? ({} as Partial<Standing>) : await record.standingOf(found);
  const outOf =
    outcome?.score.mark === undefined ? record.file.profile.fullMarks : outcome.score.outOf;
  if (typeof mark === 'object' && (mark.mark > outOf || outOf === 0)) {
    throw new InputError(`--mark must be ${outOf} or less, which is the total for this student.`);
  }
  const [student = found] = isNew ? await record.enrol([found]) : [];
  return record.update(student, {
    ...(mark && { override: mark === 'clear' ? undefined : { ...mark, outOf, work } }),
    ...(late !== undefined && { late }),
  });
}
