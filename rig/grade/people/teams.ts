// Which upload is which team's. A team is marked once, and each member gets that mark.
import { grouped } from '../../common/lists.ts';
import { counted, listed, quoted } from '../../common/text.ts';
import type { Team } from '../record/schema.ts';
import { nameAndId } from '../record/standing.ts';
import type { Identity } from './identify.ts';
import { type List, studentOf } from './list.ts';
import { fits, likeness, moodleKey, nameIndex, runTogether, soundsLikeTeam } from './names.ts';
import { idKey, isFromDownload, knownName, lmsOf, type Person, type Student } from './student.ts';

const MOST_NAMES_SHOWN = 5;

export interface Crew {
  name: string;
  members: Student[];
}

export const crewOf = ({ name, members }: Team): Crew => ({
  name,
  members: members.map((member) => ({ ...member, origin: 'member' })),
});

/** Those of Moodle's worksheet, or of Classroom's roster. */
export function teamsIn(list: List = { people: [] }): Team[] {
  const seats = list.people.flatMap((person): [string, Person][] => {
    const { id, name, lms, aliases } = studentOf(list, person);
    return person.team ? [[person.team, { id, name, lms, aliases }]] : [];
  });
  return [...grouped(seats)].map(([name, members]) => ({ name, members }));
}

/** Whether the download calls this upload by the team's name. */
export function isNamedFor({ origin, name, aliases = [] }: Student, team: string): boolean {
  if (origin === 'canvas' || origin === 'github') return runTogether(name) === runTogether(team);
  // Brightspace may name the sender after the group.
  const [start = name] = origin === 'brightspace' ? name.split(' - ') : [];
  return [name, start, ...aliases].some((each) => moodleKey(each) === moodleKey(team));
}

/** For each upload, the teams that it may be the work of: those of its name, or else its sender's. */
function teamFinder(
  crews: Crew[],
  identities: Map<Student, Identity>,
): (upload: Student) => Crew[] {
  const members = crews.flatMap((crew) =>
    crew.members.map((member) => ({ ...member, member, crew })),
  );
  type Seat = (typeof members)[number];
  const placeOf = (student: Student): object | undefined =>
    identities.get(student)?.row ?? identities.get(student)?.onRoster;
  const keysOf = ({ member, id, aliases = [] }: Seat): unknown[] =>
    [placeOf(member), ...[id, ...aliases].map(idKey)].filter(Boolean);
  const seats = grouped(members.flatMap((seat) => keysOf(seat).map((key) => [key, seat])));
  const byName = grouped(crews.map((crew) => [runTogether(crew.name), crew]));
  const called = nameIndex(members.filter(knownName));

  // A Canvas group's upload has its sender's number, under the group's name.
  const isSender = (upload: Student, seat: Seat): boolean => {
    const [lms, name] = [lmsOf(upload), knownName(upload)];
    if (placeOf(upload) && placeOf(seat.member)) return false;
    if (lms && seat.lms) return lms === seat.lms && upload.origin !== 'moodle';
    if (fits(name, knownName(seat))) return true;
    if (upload.origin === 'moodle' || upload.origin === 'brightspace') return false;
    const isStranger =
      upload.origin !== 'canvas' && likeness(name, knownName(seat)) === 'strangers';
    return !isStranger && called(name).length === 0;
  };
  return (upload) => {
    const names = [upload.name, upload.name.split(' - ')[0] ?? ''];
    // A repository's name may start with anything.
    const endings =
      upload.origin === 'folder'
        ? upload.name
            .split('-')
            .map((_, at, parts) => parts.slice(at).join(''))
            .slice(1)
        : [];
    const near = (all: string[]): Crew[] => [
      ...new Set(all.flatMap((name) => byName.get(runTogether(name)) ?? [])),
    ];
    const named = near(names).filter((crew) => isNamedFor(upload, crew.name));
    const sent = [
      ...(seats.get(placeOf(upload)) ?? []),
      ...(seats.get(idKey(upload.id)) ?? []).filter((seat) => isSender(upload, seat)),
    ].map(({ crew }) => crew);
    if (named.length === 1 && isFromDownload(upload)) return named;
    if (sent.length > 0) return [...new Set(sent)];
    return placeOf(upload) ? [] : near(endings);
  };
}

/** The team of each upload that counts for one, and a warning for each team that has several. */
export function teamsOf(
  uploads: Student[],
  crews: Crew[],
  identities: Map<Student, Identity>,
): { teams: Map<Student, Crew>; warnings: string[] } {
  const find = teamFinder(crews, identities);
  const claims = uploads.flatMap((upload): [Crew, Student][] => {
    const { origin, members } = upload;
    // Older Moodles give each member a copy, under the member's own number.
    const isOwnCopy = origin === 'moodle' && identities.get(upload)?.row?.team !== undefined;
    const [only, other] = isOwnCopy || members ? [] : find(upload);
    return only && !other ? [[only, upload]] : [];
  });
  const [teams, warnings] = [new Map<Student, Crew>(), [] as string[]];
  for (const [crew, all] of grouped(claims)) {
    if (all.length === 1) teams.set(all[0] as Student, crew);
    else
      warnings.push(
        `${quoted(crew.name)} has ${counted(all.length, 'submission')}, ${listed(all.map(nameAndId))}, so none counts for the whole team.`,
      );
  }
  return { teams, warnings };
}

/** Of uploads that look like a team's, where nobody has named the members. */
export function unnamedTeams(
  alone: Student[],
  identities: Map<Student, Identity>,
  hasWorksheet: boolean,
): string[] {
  const isCanvasGroup = (upload: Student): boolean => {
    const [{ origin, name }, person] = [upload, identities.get(upload)?.row?.name ?? ''];
    if (origin !== 'canvas' || name === 'anonymous') return false;
    return (
      likeness(name, person) === 'strangers' || (soundsLikeTeam(name) && !soundsLikeTeam(person))
    );
  };
  const suspects = alone.filter(isCanvasGroup).map(nameAndId);
  const more = suspects.length - MOST_NAMES_SHOWN;
  const shown = [...suspects.slice(0, MOST_NAMES_SHOWN), ...(more > 0 ? [`${more} more`] : [])];
  const team = alone.find(({ origin, name }) => origin === 'moodle' && soundsLikeTeam(name));
  return [
    suspects.length > 0 &&
      `${listed(shown)} may be the work of a group, and only the member who sent it has the mark. Canvas does not name the others: give them with --teams FILE.`,
    team &&
      !hasWorksheet &&
      `${nameAndId(team)} may be a team, whose number is no student's. Give Moodle's worksheet with --gradebook, and each member gets the mark.`,
  ].flatMap((warning) => warning || []);
}
