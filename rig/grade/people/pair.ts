// Which person of a list each student is. docs/class-files.md states the rules.
import { grouped } from '../../common/lists.ts';
import { listed, quoted } from '../../common/text.ts';
import type { List, Listed } from './list.ts';
import { asSpoken, fits, isOneWord, likeness, nameIndex } from './names.ts';
import { hasPrivateId, idKey, isFromDownload, knownName, lmsOf, type Student } from './student.ts';

const MOST_NAMES_SHOWN = 3;

/** Neither, where nothing in the list looks like the student. */
export interface Pairing<Each> {
  person?: Each;
  /** Why a person must say. */
  doubt?: string;
}

/** A cell that holds one of a student's ids. */
interface Hit<Each> {
  person: Each;
  column: number;
  id: string;
}

const namesOf = (people: Listed[]): string =>
  listed(
    people
      .slice(0, MOST_NAMES_SHOWN)
      .map(({ name, ids }) => quoted([name, ids.find(Boolean)].filter(Boolean).join(' '))),
    'or',
  );

/** Moodle's `Participant 4711` is `4711` in its downloads. */
export const participantNumber = (id: string): string => id.replace(/^\D+(?=\d+$)/, '');

class Pairer<Each extends Listed> {
  readonly #list: List<Each>;
  readonly #cells: Map<string, Hit<Each>[]>;
  readonly #uploads: Map<string, Each[]>;
  readonly #hasTeams: boolean;
  readonly called: (name: string) => Each[];

  constructor(list: List<Each>) {
    const { system, people } = (this.#list = list);
    const hitsOn = (person: Each): [string, Hit<Each>][] =>
      person.ids.flatMap((id, column) => {
        const forms = system === 'moodle' && column === 0 ? [id, participantNumber(id)] : [id];
        return [...new Set(forms)]
          .filter(Boolean)
          .map((form): [string, Hit<Each>] => [idKey(form), { person, column, id: idKey(form) }]);
      });
    this.#cells = grouped(people.flatMap(hitsOn));
    this.#uploads = grouped(
      people.flatMap((person) =>
        (person.uploads ?? []).map((id): [string, Each] => [idKey(id), person]),
      ),
    );
    this.#hasTeams = people.some(({ team }) => team);
    this.called = nameIndex(people);
  }

  /** Those whose row names this very upload. */
  withUpload(ids: string[]): Each[] {
    return [...new Set(ids.flatMap((id) => this.#uploads.get(idKey(id)) ?? []))];
  }

  /** Brightspace exports no column of the number that its downloads have. */
  hasOwnColumn(student: Student): boolean {
    const lms = lmsOf(student);
    return lms !== undefined && lms !== 'brightspace' && lms === this.#list.system;
  }

  /** A Moodle number may be a group's, or one of another assignment, so the name must bear it out. */
  #isOwnRow(student: Student, { name }: Each): boolean {
    if (student.origin !== 'moodle') return true;
    const isBlind = name === '' || /^\D+\d+$/.test(name);
    if (isBlind) return !this.#hasTeams || participantNumber(student.name) === student.id;
    const names = likeness(student.name, name);
    if (names === 'same' || names === 'part') return true;
    return !this.#hasTeams && names !== 'strangers' && this.called(student.name).length === 0;
  }

  inOwnColumn(student: Student): Pairing<Each> {
    const hits = this.#cells.get(idKey(student.id))?.filter(({ column }) => column === 0) ?? [];
    const people = hits.map(({ person }) => person);
    const [person, other] = people;
    if (other) return { doubt: `Its id is that of ${namesOf(people)}.` };
    if (!person || this.#isOwnRow(student, person)) return { person };
    return {
      doubt: `Its number belongs to ${quoted(person.name)}. If it is a team, give its members with --teams FILE; if not, the worksheet is another assignment's.`,
    };
  }

  /** An LMS's number is never sought in another system's table. Its other ids are. */
  #hitsOf(student: Student): Hit<Each>[] {
    const [lms, { system }] = [lmsOf(student), this.#list];
    const isForeign = lms && system && system !== lms;
    const ids = [...(isForeign ? [] : [student.id]), ...(student.aliases ?? [])];
    const isLmsColumn = system === 'canvas' || system === 'moodle';
    return ids
      .flatMap((id) => (this.#cells.get(idKey(id)) ?? []).map((hit) => ({ hit, id })))
      .filter(({ hit, id }) => !(lms && isLmsColumn && hit.column === 0 && id !== student.id))
      .map(({ hit }) => hit);
  }

  /**
   * For ids whose system the table does not state. One person's student number may be another's id,
   * so the names must agree, and the column that holds most of the class wins.
   */
  inAnyColumn(students: Student[]): Map<Student, Pairing<Each>> {
    const hits = new Map(students.map((student) => [student, this.#hitsOf(student)]));
    const isNamed = (student: Student, { person }: Hit<Each>): boolean =>
      fits(knownName(student), person.name);
    const hasRival = (student: Student, { person }: Hit<Each>): boolean =>
      this.called(knownName(student)).some((other) => other !== person);
    const tally = (weigh: (student: Student, hit: Hit<Each>) => number): number[] => {
      const sums: number[] = [];
      for (const [student, all] of hits)
        for (const hit of all) sums[hit.column] = (sums[hit.column] ?? 0) + weigh(student, hit);
      return sums;
    };
    // For each column: how far the names bear out that its ids are the students'.
    const proof = tally((student, hit) => {
      if (isNamed(student, hit)) return hasRival(student, hit) ? 0 : 1;
      const isStranger = likeness(knownName(student), hit.person.name) === 'strangers';
      return isStranger || hasRival(student, hit) ? -1 : 0;
    });

    const found = tally(() => 1);
    const holds = (student: Student, hit: Hit<Each>): boolean => {
      const names = likeness(knownName(student), hit.person.name);
      const isProven = (proof[hit.column] ?? 0) > 0;
      const isPrivate =
        (hasPrivateId(student) && hit.id === idKey(student.id)) ||
        (this.#list.system === 'moodle' &&
          hit.column === 0 &&
          /^\d+$/.test(hit.id) &&
          names !== 'unknown');
      if (hit.id.includes('@')) return true;
      // An export may lack names. Its ids are then the download's only if it has every one.
      const isOwnSystem = lmsOf(student) === 'brightspace' && this.#list.system === 'brightspace';
      if (isOwnSystem && names === 'unknown') return found[hit.column] === students.length;
      if (isNamed(student, hit)) return !isPrivate || isProven || !hasRival(student, hit);
      if (isPrivate || names === 'strangers' || hasRival(student, hit)) return false;
      const isShort = [student, hit.person].some(({ name }) => isOneWord(name));
      if (isShort && proof[hit.column] === 0) return true;
      return names === 'unknown' || isProven || !/^\d+$/.test(hit.id);
    };
    const counts = tally((student, hit) => Number(holds(student, hit)));
    const most = Math.max(...counts.filter(Number.isFinite));

    const pairingOf = (student: Student, all: Hit<Each>[]): Pairing<Each> => {
      // A bare number counts only in the column that holds most of the class.
      const isInBest = ({ column }: Hit<Each>): boolean => counts[column] === most;
      const sound = all.filter(
        (hit) =>
          holds(student, hit) && (isNamed(student, hit) || isInBest(hit) || !/^\d+$/.test(hit.id)),
      );
      const preferences = [
        ({ id }: Hit<Each>) => id.includes('@'),
        (hit: Hit<Each>) => isNamed(student, hit),
        isInBest,
      ];
      const best = preferences.reduce(
        (left, prefer) => (left.some(prefer) ? left.filter(prefer) : left),
        sound,
      );
      const [person, ...others] = new Set(best.map(({ person }) => person));
      if (person && others.length === 0) return { person };
      if (person) return { doubt: `Its id is that of ${namesOf([person, ...others])}.` };
      const whose = namesOf(all.map(({ person }) => person));
      return whose ? { doubt: `Its id is also that of ${whose}, who may be someone else.` } : {};
    };
    return new Map([...hits].map(([student, all]) => [student, pairingOf(student, all)]));
  }
}

/**
 * A repository's name is a prefix and a login, and both may hold hyphens. The prefix is the one
 * that gives most of the class a login.
 */
function loginsOf(students: Student[], isLogin: (id: string) => boolean): Map<Student, string> {
  const readings = students.flatMap((student) => {
    const repository = student.aliases?.[0] ?? student.id;
    return [...repository.matchAll(/-/g)]
      .map(({ index }) => ({
        student,
        prefix: repository.slice(0, index),
        login: repository.slice(index + 1),
      }))
      .filter(({ login }) => isLogin(login));
  });
  const [best = [], next = []] = [
    ...grouped(readings.map((reading) => [reading.prefix, reading])).values(),
  ].sort((one, other) => other.length - one.length);
  return new Map(
    best.length > next.length ? best.map(({ student, login }) => [student, login]) : [],
  );
}

/** By ids alone. */
export function pairById<Each extends Listed>(
  students: Student[],
  list: List<Each>,
): Map<Student, Pairing<Each>> {
  const pairer = new Pairer(list);
  const folders = students.filter(({ origin }) => origin === 'folder' && list.system === 'github');
  const logins = loginsOf(folders, (id) => pairer.withUpload([id]).length > 0);
  const pairings = new Map<Student, Pairing<Each>>();
  const others: [string, Student][] = [];
  for (const student of students) {
    const { id, aliases = [], origin } = student;
    const named = pairer.withUpload(
      isFromDownload(student) ? [id, ...aliases, logins.get(student) ?? ''] : [],
    );
    if (named.length > 1) pairings.set(student, { doubt: `It is listed for ${namesOf(named)}.` });
    else if (named.length === 1) pairings.set(student, { person: named[0] });
    else if (pairer.hasOwnColumn(student)) pairings.set(student, pairer.inOwnColumn(student));
    // A login is no campus's id, whatever it looks like.
    else if (origin === 'github' && list.system === 'github') pairings.set(student, {});
    else others.push([origin, student]);
  }
  for (const group of grouped(others).values())
    for (const [student, pairing] of pairer.inAnyColumn(group)) {
      // A table of teams may name its members by their GitHub logins.
      const [person] =
        student.origin === 'member' && !student.lms ? pairer.withUpload([student.id]) : [];
      pairings.set(student, person && !pairing.person ? { person } : pairing);
    }
  return pairings;
}

/** Uploads against a roster: by ids, or else by a name with which nobody else could be meant. */
export function pairWithRoster(uploads: Student[], roster: List): Map<Student, Pairing<Listed>> {
  const pairings = pairById(uploads, roster);
  if (roster.system === 'github') return pairings;
  const called = nameIndex(roster.people);
  const taken = new Set([...pairings.values()].map(({ person }) => person));
  // Moodle numbers its participants anew for each assignment. Any other LMS's own id settles it.
  const isSettled = (upload: Student): boolean =>
    Boolean(pairings.get(upload)?.person) ||
    (upload.origin === roster.system && ['canvas', 'blackboard'].includes(upload.origin));
  const open = uploads
    .filter((upload) => !isSettled(upload))
    .map((upload) => ({ upload, people: called(upload.name) }))
    .filter(({ people }) => people.length > 0);
  const wanted = new Map<Listed, number>();
  for (const person of open.flatMap(({ people }) => people))
    wanted.set(person, (wanted.get(person) ?? 0) + 1);

  // Canvas puts the family name first. Li Wei may be Wei Li only where the list is turned round,
  // which one name does not show unless a person typed it.
  const isInOrder = ({ name, origin }: Student, person: Listed): boolean =>
    origin === 'canvas' || asSpoken(name) === asSpoken(person.name);
  const lean = uploads.reduce((sum, upload) => {
    const [only, other] = upload.origin === 'canvas' ? [] : called(upload.name);
    return only && !other ? sum + (isInOrder(upload, only) ? 1 : -1) : sum;
  }, 0);

  for (const { upload, people } of open) {
    const [person, other] = people as [Listed, ...Listed[]];
    const isSure =
      !other &&
      !taken.has(person) &&
      wanted.get(person) === 1 &&
      likeness(upload.name, person.name) === 'same' &&
      (isInOrder(upload, person) || lean < (upload.origin === 'folder' ? 0 : -1));
    const doubt = `By its name it may be from ${namesOf(people)}. To settle that, put ${quoted(upload.id)} into a column "Upload" of the roster.`;
    pairings.set(upload, isSure ? { person } : { doubt });
  }
  return pairings;
}
