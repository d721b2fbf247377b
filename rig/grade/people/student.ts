// Who a student is: an id, the system that gave it, and a name.
import { z } from 'zod';
import { likeness } from './names.ts';

/** Each numbers its users in its own way, so its ids mean nothing in another. */
export const LMSS = ['canvas', 'moodle', 'blackboard', 'brightspace'] as const;
export type Lms = (typeof LMSS)[number];

export const personSchema = z.object({
  id: z.string(),
  /** The id again, where no name is known. */
  name: z.string(),
  /** The LMS whose own number the id is, where a table gave it. */
  lms: z.enum(LMSS).optional(),
  /** Other ids of the same person, such as a login or an e-mail address. */
  aliases: z.array(z.string()).optional(),
});

export const studentSchema = personSchema.extend({
  /** A download's layout, a roster, or a team that the student is a member of. */
  origin: z.enum([...LMSS, 'github', 'gradescope', 'folder', 'roster', 'member']),
  late: z.boolean().optional(),
  /** What the LMS calls this very upload: a file's number, or an attempt's time. */
  upload: z.string().optional(),
  /** Canvas's number for one of the files, by which it takes feedback back, and that file's ending. */
  fileId: z.string().regex(/^\d+$/).optional(),
  fileType: z.string().regex(/^\w*$/).optional(),
  /** Where the download itself names those who handed this in together. */
  members: z.array(personSchema).optional(),
});

export type Person = z.output<typeof personSchema>;
export type Student = z.output<typeof studentSchema>;

export const lmsOf = ({ origin, lms }: Student): Lms | undefined =>
  LMSS.find((each) => each === origin) ?? lms;

/** Such a number is on no list that a course keeps, unless it was copied from a download. */
export const hasPrivateId = (student: Student): boolean =>
  ['moodle', 'brightspace'].includes(lmsOf(student) ?? '');

export const isFromDownload = ({ origin }: Student): boolean =>
  origin !== 'roster' && origin !== 'member';

/** Empty where there is only an id. */
export const knownName = ({ id, name }: Person): string => (name === id ? '' : name);

/**
 * Ids are compared without letter case, without the zeros that spreadsheets add and drop, and
 * without the `#` that Brightspace puts before them.
 */
export function idKey(written: string): string {
  const id = written.replace(/^#/, '');
  return /^\d+(\.0+)?$/.test(id) ? id.replace(/^0+(?=\d)|\.0+$/g, '') : id.toLowerCase();
}

/** Whether two who share an id are one. An id that is no LMS's own may be any system's. */
function areOne(one: Student, other: Student): boolean {
  const [lms, otherLms] = [lmsOf(one), lmsOf(other)];
  // A download tells `ada` from `Ada`, and is never at odds with itself.
  if (one.origin === other.origin && isFromDownload(one)) return one.id === other.id;
  const names = likeness(knownName(one), knownName(other));
  const mayAgree = names === 'unknown' || names === 'same' || names === 'part';
  if (!lms && !otherLms) return mayAgree;
  // Canvas gives a group's upload the number of one member.
  if (lms && otherLms)
    return lms === otherLms && (one.origin === other.origin || names !== 'strangers');
  const [numbered, plain] = lms ? [one, other] : [other, one];
  if (plain.origin === 'folder') return true;
  if (isFromDownload(plain)) return false;
  // An older rig did not note which LMS a roster came from.
  if (!isFromDownload(numbered)) return one.name === other.name;
  return mayAgree && !hasPrivateId(numbered);
}

/** A download's aliases are what an older download, or an older rig, took for the id. */
const wasCalled = (student: Student, { id, origin }: Student): boolean =>
  isFromDownload(student) &&
  ['folder', 'gradescope'].includes(origin) &&
  Boolean(student.aliases?.includes(id));

/** A map whose keys are students, in which two descriptions of one student are one key. */
export class ByStudent<Value> {
  readonly #byId = new Map<string, { student: Student; value: Value }[]>();

  #find(student: Student): { student: Student; value: Value } | undefined {
    const withId = (id: string): { student: Student; value: Value }[] =>
      this.#byId.get(idKey(id)) ?? [];
    // What is a member's own is kept apart from the work, which may have that member's id.
    const isMember = student.origin === 'member';
    const alike = withId(student.id).filter(
      (known) => (known.student.origin === 'member') === isMember && areOne(student, known.student),
    );
    const formerly = (student.aliases ?? []).flatMap(withId);
    return (
      alike.find((known) => known.student.origin === student.origin) ??
      (alike.length === 1 ? alike[0] : undefined) ??
      formerly.find((known) => wasCalled(student, known.student))
    );
  }

  get(student: Student): Value | undefined {
    return this.#find(student)?.value;
  }

  /** For a student whom `get` does not find. */
  add(student: Student, value: Value): Value {
    const key = idKey(student.id);
    this.#byId.set(key, [...(this.#byId.get(key) ?? []), { student, value }]);
    return value;
  }

  static of<Value>(values: Value[], studentIn: (value: Value) => Student): ByStudent<Value> {
    const all = new ByStudent<Value>();
    for (const value of values) all.add(studentIn(value), value);
    return all;
  }
}
