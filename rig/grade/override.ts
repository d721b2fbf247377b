import { InputError } from '../common/errors.ts';
import { counted, listed, quoted } from '../common/text.ts';
import { type Listed, studentOf } from './people/list.ts';
import { participantNumber } from './people/pair.ts';
import type { Someone } from './people/people.ts';
import { ByStudent, idKey, type Student } from './people/student.ts';
import { introduce, peopleIn } from './publish.ts';
import type { ClassRecord } from './record/record.ts';
import { hasRulings, ruled } from './record/rulings.ts';
import type { Member } from './record/schema.ts';
import { nameAndId, type Standing, sumOf } from './record/standing.ts';
import { folded, searchStudents } from './search.ts';

const MOST_NAMES_SHOWN = 5;

/** Someone whom a grader may mean. */
interface Candidate {
  id: string;
  name: string;
  /** The ids that the rig shows for them, and then all else that names them exactly. */
  ids: string[];
  others: string[];
  /** Where a decision on them belongs. Someone who has no folder yet gets one. */
  entry: Member | Student;
  work?: Standing;
}

const withNumber = (id = ''): string[] =>
  /^\D+ \d+$/.test(id) ? [id, participantNumber(id)] : [id];

function candidateFor({ student, name, row, onRoster, work, own }: Someone): Candidate {
  const { entry } = (own ?? work) as Standing;
  const lists = [row, onRoster].flatMap((each) => [...(each?.ids ?? []), ...(each?.uploads ?? [])]);
  return {
    id: student.id,
    name,
    ids: [entry.folder, ...withNumber(student.id), ...withNumber(row?.ids[0])],
    others: [student.name, ...(student.aliases ?? []), ...lists],
    entry,
    work,
  };
}

/** The record's people, its teams, and those whom only the gradebook or the roster has. */
async function candidatesIn(record: ClassRecord): Promise<Candidate[]> {
  const { everyone, gradebook, roster } = await peopleIn(record);
  const teams = new Map(everyone.flatMap(({ team, work }) => (team && work ? [[work, team]] : [])));
  const placed = new Set<Listed | undefined>(
    everyone.flatMap(({ row, onRoster }) => [row, onRoster]),
  );
  const list = gradebook ?? roster ?? { people: [] };
  return [
    ...everyone.map(candidateFor),
    ...[...teams].map(([work, { name }]): Candidate => {
      const { entry } = work;
      // Canvas and a check-off give a team the id of one member, and that id means the member.
      const isOwnId = ['moodle', 'brightspace', 'github'].includes(entry.origin);
      return {
        id: entry.id,
        name,
        ids: [entry.folder, name, isOwnId ? entry.id : ''],
        others: [],
        entry,
        work,
      };
    }),
    ...list.people
      .filter((person) => !placed.has(person))
      .map((person): Candidate => {
        const entry = studentOf(list, person);
        const others = [...person.ids, ...(person.uploads ?? [])];
        return { id: entry.id, name: entry.name, ids: withNumber(entry.id), others, entry };
      }),
  ];
}

async function findStudent(record: ClassRecord, typed: string, name?: string): Promise<Candidate> {
  const everyone = await candidatesIn(record);
  const isTyped = (text: string): boolean =>
    text !== '' && idKey(folded(text)) === idKey(folded(typed));
  const [only, ...others] =
    [
      everyone.filter(({ ids }) => typed !== '' && ids.includes(typed)),
      everyone.filter((each) => [each.name, ...each.ids, ...each.others].some(isTyped)),
      // A mistyped id must not pass for a part of someone else's.
      /\d/.test(typed) || name !== undefined ? [] : searchStudents(everyone, typed),
    ].find(({ length }) => length > 0) ?? [];
  if (only && others.length > 0) {
    const shown = [only, ...others]
      .slice(0, MOST_NAMES_SHOWN)
      .map((each) => nameAndId(each) + ('folder' in each.entry ? ` in ${each.entry.folder}` : ''));
    const many = counted(others.length + 1, 'student');
    throw new InputError(
      `${quoted(typed)} fits ${many}, among them ${listed(shown)}. Give the id, the whole name or the folder.`,
    );
  }
  if (only) return only;
  if (name !== undefined)
    return { id: typed, name, ids: [], others: [], entry: { id: typed, name, origin: 'roster' } };
  throw new InputError(
    `No student in the class is ${quoted(typed)}. To add one who handed in nothing, give the id and --name.`,
  );
}

export interface Ruling {
  /** Out of the student's total. `clear` takes an earlier one back. */
  mark?: { mark: number; reason: string } | 'clear';
  late?: boolean;
  /** No part means the only one. No points take earlier ones back. */
  byHand?: { part?: string; points?: number }[];
  /** For a student whom neither the record nor its gradebook has. */
  name?: string;
}

function pointsByHand(
  { file }: ClassRecord,
  given: Ruling['byHand'] = [],
): [string, number | undefined][] {
  const parts = Object.entries(file.profile.byHand ?? {});
  return given.map(({ part: typed, points }) => {
    if (parts.length === 0)
      throw new InputError(
        "--by-hand: the class's profile has no byHand. If it has gained one, run regrade.",
      );
    const found = parts.find(([part]) =>
      typed === undefined ? parts.length === 1 : folded(part) === folded(typed),
    );
    if (!found)
      throw new InputError(
        `--by-hand takes ${listed(
          parts.map(([part]) => quoted(`${part}=POINTS`)),
          'or',
        )}.`,
      );
    const [part, outOf] = found;
    if ((points ?? 0) > outOf)
      throw new InputError(`--by-hand: ${quoted(part)} has ${outOf} points at most.`);
    return [part, points];
  });
}

/** Enters a decision in one folder. `work` is that which the grader has in view, if it lies elsewhere. */
export async function decide(
  record: ClassRecord,
  student: Member | Student,
  { mark, late, byHand }: Ruling,
  work?: Standing,
): Promise<Standing> {
  const { profile } = record.file;
  const before = 'folder' in student ? await record.standingOf(student) : undefined;
  const { outcome, work: seen } = { ...(work ?? before) };
  const rigs = outcome?.score.mark === undefined ? profile.fullMarks : outcome.score.outOf;
  const outOf = sumOf({ rigs, byHand: sumOf(profile.byHand) });
  if (typeof mark === 'object' && (mark.mark > outOf || outOf === 0))
    throw new InputError(`--mark must be ${outOf} or less, which is the total for this student.`);
  const points = new Map([
    ...Object.entries(before?.byHand ?? {}),
    ...pointsByHand(record, byHand),
  ]);
  const given = [...points].flatMap(([part, each]) => (each === undefined ? [] : [[part, each]]));
  const wanted = {
    override:
      mark === 'clear' ? undefined : mark ? { ...mark, outOf, work: seen } : before?.override,
    late: late ?? before?.late,
    byHand: Object.fromEntries(given),
  };
  const [member] = before ? [before.entry] : await record.enrol([student]);
  return record.update(member as Member, ruled(before ?? {}, wanted));
}

/** A member who has no work yet may still hand in the team's, whose mark must not be theirs. */
function apartFromTeams({ file }: ClassRecord, entry: Member | Student): Member | Student {
  if (!file.teams || entry.origin !== 'roster') return entry;
  const { id, name, lms, aliases } = entry;
  const own: Student = { id, name, lms, aliases, origin: 'member' };
  return ByStudent.of(file.students, (each) => each).get(own) ?? own;
}

/** Enters what a grader has decided about one student or team. */
export async function override(
  record: ClassRecord,
  typed: string,
  ruling: Ruling,
): Promise<Standing> {
  // A record of an older rig has no folders for its teams' members yet.
  await introduce(record);
  const { entry: found, work, name } = await findStudent(record, typed, ruling.name);
  const hasOwn = work ?? ('folder' in found && hasRulings(await record.standingOf(found)));
  const entry = hasOwn ? found : apartFromTeams(record, found);
  if (!('folder' in entry) && typeof ruling.mark !== 'object' && !ruling.byHand)
    throw new InputError(`${quoted(name)} has no work and no override of their own.`);
  return decide(record, entry, ruling, work);
}
