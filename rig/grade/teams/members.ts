// A team is marked once, in one folder. In each list of marks its members stand in its place.
import { counted, listed, quoted } from '../../common/text.ts';
import type { Gradebook } from '../gradebook/gradebook.ts';
import { idKey, peopleIn } from '../gradebook/people.ts';
import type { Person, Team } from '../record/schema.ts';
import { hasWork, nameAndId, type Standing } from '../record/standing.ts';
import { readWorksheet, type Worksheet } from './moodle-groups.ts';
import { areStrangers, canvasKey, moodleKey, soundsLikeTeam } from './names.ts';

const MOST_NAMES_SHOWN = 5;

export interface People {
  standings: Standing[];
  /** Submissions whose number would put their mark in another person's row. */
  unplaced: Standing[];
  warnings: string[];
}

/** The id under which a member's own override is kept, as a team's folder may have the member's. */
export const ownId = (id: string): string => `member ${id}`;
export const personId = (id: string): string => id.replace(/^member /, '');

const isSubmission = ({ student, outcome }: Standing): boolean =>
  student.origin !== 'roster' || outcome !== undefined;

/** The teams that this may be the work of: those of its name, or else that of the one who sent it. */
function teamsOf({ student }: Standing, teams: Team[], worksheet?: Worksheet): Team[] {
  const isMoodle = student.origin === 'moodle';
  if (isMoodle && worksheet?.isOwnRow(student) && worksheet.groups.length > 0) return [];
  const keyOf = student.origin === 'canvas' ? canvasKey : moodleKey;
  const named = teams.filter(({ name }) => keyOf(name) === keyOf(student.name));
  // A Moodle team's number is no person's.
  if (isMoodle && !worksheet?.isOwnRow(student)) return named;
  const sender = teams.filter(({ members }) =>
    members.some(({ id }) => idKey(id) === idKey(student.id)),
  );
  return named.length === 1 || sender.length === 0 ? named : sender;
}

function asMember(work: Standing, team: Team, person: Person, own?: Standing): Standing {
  const origin =
    work.student.origin === 'moodle' && /^\D+\d+$/.test(person.id) ? 'moodle' : 'roster';
  const student = { ...work.student, ...person, origin } as const;
  const overridden = own?.override && {
    override: own.override,
    final: own.final,
    attention: undefined,
  };
  return { ...work, student, team: team.name, ...overridden };
}

/** Canvas's groups that nobody has named the members of. */
function groupWarning(alone: Standing[], names: Map<string, string>): string[] {
  const suspects = alone
    .filter(({ student: { origin, id, name } }) => {
      const person = names.get(idKey(id));
      if (origin !== 'canvas' || name === 'anonymous') return false;
      if (person === undefined) return soundsLikeTeam(name);
      return areStrangers(name, person) || (soundsLikeTeam(name) && !soundsLikeTeam(person));
    })
    .map(({ student }) => nameAndId(student));
  if (suspects.length === 0) return [];
  const more = suspects.length - MOST_NAMES_SHOWN;
  const shown = [...suspects.slice(0, MOST_NAMES_SHOWN), ...(more > 0 ? [`${more} more`] : [])];
  return [
    `${listed(shown)} may be the work of a group, and only the member who sent it has the mark. Canvas does not name the others: give them with --teams FILE.`,
  ];
}

function moodleWarning(alone: Standing[]): string[] {
  const team = alone.find(
    ({ student }) => student.origin === 'moodle' && soundsLikeTeam(student.name),
  );
  if (!team) return [];
  return [
    `${nameAndId(team.student)} may be a team, whose number is no student's. Give Moodle's worksheet with --gradebook, and each member gets the mark.`,
  ];
}

export function withMembers(
  submitted: Standing[],
  given: Team[] = [],
  gradebook?: Gradebook,
): People {
  const fromMoodle = submitted.flatMap(({ student }) =>
    student.origin === 'moodle' ? student : [],
  );
  const worksheet =
    gradebook && fromMoodle.length > 0 && (gradebook.lms ?? 'moodle') === 'moodle'
      ? readWorksheet(gradebook, fromMoodle)
      : undefined;
  const teams = worksheet?.groups.length ? worksheet.groups : given;
  const names = new Map(
    (gradebook ? peopleIn(gradebook) : []).flatMap(({ ids, name }) =>
      ids.map((id) => [idKey(id), name] as const),
    ),
  );
  const byId = new Map(submitted.map((standing) => [idKey(standing.student.id), standing]));
  const worksOf = new Map(teams.map((team) => [team, [] as Standing[]]));
  for (const standing of submitted.filter(isSubmission)) {
    const [only, other] = teamsOf(standing, teams, worksheet);
    if (only && !other) worksOf.get(only)?.push(standing);
  }

  const warnings: string[] = [];
  const replaced = new Map<Standing, Standing[]>();
  for (const [team, [work, ...others]] of worksOf) {
    if (work && others.length > 0) {
      const all = listed([work, ...others].map(({ student }) => nameAndId(student)));
      warnings.push(
        `${quoted(team.name)} has ${counted(others.length + 1, 'submission')}, ${all}, so none counts for the whole team.`,
      );
    } else if (work) {
      const members = team.members.map(({ id, name }) => {
        const entries = [ownId(id), id].flatMap((key) => byId.get(idKey(key)) ?? []);
        const own = entries.filter((entry) => !isSubmission(entry));
        for (const entry of own) replaced.set(entry, []);
        const known = name === id ? (names.get(idKey(id)) ?? own[0]?.student.name) : name;
        return asMember(work, team, { id, name: known ?? name }, own.find(hasWork));
      });
      replaced.set(work, members);
    }
  }

  const alone = submitted.filter((standing) => !replaced.has(standing));
  const unplaced = alone.filter(({ student }) => {
    const stranger = student.origin === 'moodle' && worksheet?.strangerAt(student);
    if (stranger) {
      warnings.push(
        `${nameAndId(student)} is left out of the gradebook, where that number belongs to ${quoted(stranger)}. If it is a team, give its members with --teams FILE.`,
      );
    }
    return stranger;
  });
  return {
    standings: submitted.flatMap((standing) => replaced.get(standing) ?? standing),
    unplaced,
    warnings: [
      ...warnings,
      ...groupWarning(alone, names),
      ...(worksheet ? [] : moodleWarning(alone)),
    ],
  };
}
