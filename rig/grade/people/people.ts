// From a record's folders to its people: whose work each is, and which gradebook row is theirs.
import { listed } from '../../common/text.ts';
import type { Gradebook } from '../gradebook/table.ts';
import { hasRulings } from '../record/rulings.ts';
import type { ClassFile, Member } from '../record/schema.ts';
import { penaltyFor, type Standing, standingOf } from '../record/standing.ts';
import { identify, type Identity, type Lists } from './identify.ts';
import { ByStudent, isFromDownload, knownName, type Student } from './student.ts';
import { type Crew, crewOf, teamsIn, teamsOf, unnamedTeams } from './teams.ts';
import { peopleIn } from './worksheet.ts';

export interface Someone extends Identity {
  /** As the download, the roster or the team has them. */
  student: Student;
  /** The gradebook's, if it has one. */
  name: string;
  /** The folder of the work that counts for them. */
  work?: Standing;
  team?: Crew;
  /** The folder of what is theirs alone, where the work's is not: an override, and feedback. */
  own?: Standing;
}

export interface ClassPeople extends Lists {
  /** A team has given way to its members. */
  everyone: Someone[];
  /** For each person, the folders that hold what was decided about them alone. Any work comes first. */
  folders: Standing[][];
  warnings: string[];
}

/** Not a place on a roster, nor the override of someone who handed in nothing. */
const isWork = ({ entry, outcome, override }: Standing): boolean =>
  outcome !== undefined || (isFromDownload(entry) && !override);

const nameOf = (student: Student, { row, onRoster }: Identity): string =>
  row?.name || onRoster?.name || knownName(student) || onRoster?.ids.find(Boolean) || student.name;

/** One person's claims: each folder that is theirs, and each team of theirs that has one. */
function settle(claims: Someone[]): Someone[] {
  const owns = claims.filter(({ own }) => own);
  const ruled = owns.filter(({ own }) => own && hasRulings(own));
  const own = (ruled[0] ?? owns.find(({ student }) => student.origin === 'member') ?? owns[0])?.own;
  const works = claims.filter(({ work }) => work);
  const [first, second] = works;
  if (!second && ruled.length < 2) {
    // Someone who is in no team any more, or whose own work has come, leaves an empty folder.
    if (first) return [{ ...first, own: first.team || ruled[0] ? own : undefined }];
    return ruled[0] ? ruled : owns.filter(({ student }) => student.origin !== 'member').slice(0, 1);
  }
  const rivals = [...works, ...ruled];
  const folderOf = (claim: Someone): Standing => (claim.work ?? claim.own) as Standing;
  const [decided, alsoDecided] = rivals.filter((claim) => folderOf(claim).override);
  const all = listed(rivals.map((claim) => folderOf(claim).entry.folder));
  const doubt = `The folders ${all} are one student's. Give one of them, and no other, an override.`;
  const chosen = alsoDecided ? undefined : decided;
  return rivals.map((claim) => {
    const spare =
      claim.team &&
      !ruled.some((each) => each.own === own) &&
      claim === works.find(({ team }) => team);
    const placed = { ...claim, own: claim.own ?? (spare ? own : undefined) };
    return claim === chosen
      ? placed
      : { ...placed, row: undefined, doubt: chosen ? undefined : doubt };
  });
}

function foldersIn(claims: Someone[]): Standing[][] {
  const works = claims.flatMap(({ work, team }) => (work && !team ? work : []));
  const owns = claims.flatMap(({ own }) => own ?? []);
  return works.length > 1 ? [...works.map((work) => [work]), owns] : [[...works, ...owns]];
}

export function peopleOf(entries: Standing[], file: ClassFile, table?: Gradebook): ClassPeople {
  const students = entries.map(({ entry }) => entry);
  const lists = { roster: file.roster, gradebook: table && peopleIn(table, students) };
  const uploads = entries.filter(isWork).map(({ entry }) => entry);
  const crews = [teamsIn(lists.gradebook), file.teams ?? [], teamsIn(file.roster)]
    .find(({ length }) => length > 0)
    ?.map(crewOf);
  const together = uploads.flatMap((upload): [Student, Crew][] =>
    upload.members ? [[upload, crewOf({ name: upload.name, members: upload.members })]] : [],
  );
  const members = [...(crews ?? []), ...together.map(([, crew]) => crew)].flatMap(
    (crew) => crew.members,
  );
  const identities = identify([...students, ...members], lists);
  const { teams, warnings } = teamsOf(uploads, crews ?? [], identities);
  for (const [upload, crew] of together) teams.set(upload, crew);

  const claims = new Map<object, Someone[]>();
  const unlisted = new ByStudent<object>();
  function claim(student: Student, parts: Pick<Someone, 'work' | 'team' | 'own'>): void {
    const identity = identities.get(student) ?? {};
    const plain: Student = student.origin === 'member' ? { ...student, origin: 'roster' } : student;
    const key = identity.row ?? identity.onRoster ?? unlisted.get(plain) ?? unlisted.add(plain, {});
    const someone = { ...identity, student, name: nameOf(student, identity), ...parts };
    claims.set(key, [...(claims.get(key) ?? []), someone]);
  }
  for (const standing of entries) {
    const team = teams.get(standing.entry);
    for (const member of team?.members ?? []) {
      // A table of teams may have ids alone.
      const isSender =
        !knownName(member) && member.id === standing.entry.id && standing.entry.origin === 'roster';
      if (isSender) member.name = standing.entry.name;
      claim(member, { work: standing, team });
    }
    if (!team) claim(standing.entry, isWork(standing) ? { work: standing } : { own: standing });
  }
  const isGuessed = (upload: Student): boolean =>
    upload.origin === 'github' && !file.roster && identities.get(upload)?.row !== undefined;
  if (uploads.some(isGuessed)) {
    warnings.push(
      "GitHub logins were taken for the gradebook's ids. Unless your students' logins are their campus ids, give Classroom's roster with --roster.",
    );
  }
  const alone = uploads.filter((upload) => !teams.has(upload));
  return {
    ...lists,
    everyone: [...claims.values()].flatMap(settle),
    folders: [...claims.values()].flatMap(foldersIn),
    warnings: [
      ...warnings,
      ...unnamedTeams(alone, identities, lists.gradebook?.system === 'moodle'),
    ],
  };
}

/** What the gradebook adds to what the download or the roster says of a student. */
export function listedAs({ name, row, student, work }: Someone): Member['listed'] {
  const late = work?.entry.origin === 'moodle' ? row?.late : undefined;
  return name === student.name && late === undefined ? undefined : { name, late };
}

/** Where they stand. What is their own comes before what is the team's. */
export function standingFor(someone: Someone, file: ClassFile): Standing {
  const { student, work, own, team, doubt } = someone;
  const base = (work ?? own) as Standing;
  const isShared = work !== undefined && (own !== undefined || team !== undefined);
  let standing = base;
  if (isShared) {
    const name = knownName({ ...student, name: someone.name }) || own?.entry.name || someone.name;
    const entry = {
      ...student,
      late: work.entry.late,
      folder: (own ?? work).entry.folder,
      listed: { ...listedAs(someone), name },
    };
    const late = own?.late ?? work.late;
    // An older rig did not note which work a member's override was for.
    const seen = own?.history?.override ? own.override?.work : work.work;
    standing = standingOf(
      entry,
      {
        ...work,
        override: own?.override ? { ...own.override, work: seen } : work.override,
        byHand: { ...work.byHand, ...own?.byHand },
        late,
        penalty: penaltyFor(file, late ?? entry.listed.late ?? entry.late),
      },
      file,
    );
  }
  const attention = [doubt, standing.attention].filter(Boolean).join(' ') || undefined;
  return {
    ...standing,
    team: team?.name,
    attention: standing.outcome || standing.override ? attention : standing.attention,
  };
}
