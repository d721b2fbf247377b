// A record is one assignment's. Marks of another must never reach its gradebook column.
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { counted, printable, quoted } from '../../common/text.ts';
import type { JudgedProfile } from '../../judge/reading.ts';
import { outlineOf } from '../../spec/own-specs.ts';
import { ByStudent, lmsOf, type Student } from '../people/student.ts';
import type { ClassRecord } from './record.ts';
import { hasRulings } from './rulings.ts';
import type { ClassFile, StoredLab } from './schema.ts';
import { rigMark, type Standing } from './standing.ts';
import { readResult } from './stored.ts';

/** Longer than a day of labs has between two students, and shorter than a night. */
const LONGEST_BREAK_HOURS = 10;

/** What a student handed in. `work` is the digest that mark.json keeps. */
export interface Upload {
  student: Student;
  work?: string;
}

/** A record, where it holds anything that could pass for another assignment's mark. */
export interface Held {
  record: ClassRecord;
  standings: Standing[];
}

export async function marksHeld(record?: ClassRecord): Promise<Held | undefined> {
  const standings = (await record?.standings()) ?? [];
  const hasMarks = standings.some((each) => rigMark(each) ?? hasRulings(each));
  return record && hasMarks ? { record, standings } : undefined;
}

export function anotherAssignment(dir: string, reason: string): InputError {
  return new InputError(
    printable(
      `${dir} holds the marks of ${reason}. Give each assignment a new --out, such as --out ${dir.replace(/[\\/]+$/, '')}-2. If this is the same assignment, add --same-assignment.`,
    ),
  );
}

export async function labOf(profile: JudgedProfile): Promise<StoredLab> {
  return {
    board: profile.board.name,
    isGame: profile.lab.specs.length > 0,
    signals: profile.signals.map(({ name }) => name),
    specs: profile.specs.map((file) => basename(file)),
    checks: (await outlineOf(profile)).checks.map(({ id }) => id),
  };
}

/** A record of format 1 or 2 says which lab it is only in its results. */
async function labHeld({ record, standings }: Held): Promise<StoredLab | undefined> {
  if (record.file.lab) return record.file.lab;
  const tested =
    standings.find(({ outcome }) => outcome?.ran) ?? standings.find(({ outcome }) => outcome);
  const result = tested && (await readResult(record.pathOf(tested.entry, 'result.json')));
  if (!result) return undefined;
  const { board, colours, signals = [] } = result.profile;
  const [names, checks] = [signals.map(({ name }) => name), result.checks.map(({ id }) => id)];
  return { board, isGame: colours.length > 0, signals: names, specs: [], checks };
}

/** Whether most of the shorter list is in the other. */
function overlap(one: string[], other: string[]): boolean {
  const fewest = Math.min(one.length, other.length);
  return fewest === 0 || 2 * one.filter((each) => other.includes(each)).length > fewest;
}

/** A lab may gain a check or a signal. A game's own specs only add to the game's. */
const isSameLab = (one: StoredLab, other: StoredLab): boolean =>
  one.board === other.board &&
  one.isGame === other.isGame &&
  overlap(one.signals, other.signals) &&
  (one.isGame || (overlap(one.specs, other.specs) && overlap(one.checks, other.checks)));

export async function checkLab(
  held: Held,
  { profile, lab }: Pick<ClassFile, 'profile' | 'lab'>,
): Promise<void> {
  const { dir, file } = held.record;
  if (file.profile.digest === profile.digest) return;
  const known = await labHeld(held);
  if (known && lab ? isSameLab(known, lab) : file.profile.name === profile.name) return;
  throw anotherAssignment(
    dir,
    `${quoted(file.profile.title)}, and ${quoted(basename(profile.source))} is another lab`,
  );
}

/** A student may hand the same file in twice, so the LMS's name for an upload comes first. */
function isSameUpload(one: Upload, other: Upload): boolean {
  const [name, otherName] = [one, other].map(({ student }) => student.fileId ?? student.upload);
  return name && otherName ? name === otherName : one.work === other.work;
}

/** `uploads` are those of a whole download, or of all the parts of a merge. */
export function checkUploads(
  { record: { dir, file }, standings }: Held,
  uploads: Upload[],
  { assignment, within, place }: Pick<ClassFile, 'assignment' | 'within' | 'place'>,
): void {
  if (assignment && file.assignment && assignment !== file.assignment)
    throw anotherAssignment(
      dir,
      `${quoted(file.assignment)}, and these uploads are for ${quoted(assignment)}`,
    );
  // Two uploads that hold no sketch are alike in any week.
  const played = standings.filter(({ outcome }) => outcome?.ran);
  const earlier = played.length > 0 ? played : standings.filter(({ outcome }) => outcome);
  const now = ByStudent.of(earlier, ({ entry }) => entry);
  const sameness = uploads.flatMap((upload) => {
    const before = now.get(upload.student);
    if (!before) return [];
    const work = before.entry.origin === 'roster' ? before.trace : before.work;
    // Under another --within, one upload holds another lab.
    return within === file.within
      ? isSameUpload({ student: before.entry, work }, upload)
      : work === upload.work;
  });
  // Files that were edited or pulled where they lie replace every mark, and leave none behind.
  const isInPlace =
    place !== undefined &&
    place === file.place &&
    within === file.within &&
    sameness.length === earlier.length &&
    standings.every((each) => !hasRulings(each) && !lmsOf(each.entry));
  if (isInPlace) return;
  const shared = sameness.filter(Boolean).length;
  if (earlier.length > 0 && shared === 0)
    throw anotherAssignment(
      dir,
      `${counted(earlier.length, 'upload')}, and none of them is among these`,
    );
  // Someone may leave last week's file as it was. A fuller download, though, lacks nobody.
  if (sameness.length < earlier.length && 2 * shared <= sameness.length && earlier.length > 0)
    throw anotherAssignment(
      dir,
      `${counted(earlier.length, 'upload')}, and only ${shared} of them came again`,
    );
}

/** Nothing but the time tells this week's boards from last week's. */
export async function checkSameDay({ record, standings }: Held): Promise<void> {
  let lastMs = 0;
  // An override made since does not bring the day of the lab back.
  const tested = standings.filter(({ outcome }) => outcome);
  for (const standing of tested.length > 0 ? tested : standings.filter(hasRulings)) {
    const result = await readResult(record.pathOf(standing.entry, 'result.json'));
    const { mtimeMs } = await stat(record.pathOf(standing.entry, 'mark.json'));
    lastMs = Math.max(lastMs, Math.min(Date.parse(result?.startedAt ?? '') || mtimeMs, mtimeMs));
  }
  if (Date.now() - lastMs <= LONGEST_BREAK_HOURS * 3600e3) return;
  const day = new Date(lastMs).toLocaleDateString('en-GB', { dateStyle: 'long' });
  throw anotherAssignment(record.dir, `a check-off on ${day}`);
}
