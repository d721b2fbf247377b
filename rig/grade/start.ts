// How grade and checkoff take a record up, and make sure that it is this assignment's.
import { InputError } from '../common/errors.ts';
import { quoted } from '../common/text.ts';
import type { JudgedProfile } from '../judge/reading.ts';
import { digestOf } from './digest.ts';
import type { Download } from './download/download.ts';
import { uploadsIn } from './grade-class.ts';
import { checkLab, checkSameDay, checkUploads, labOf, marksHeld } from './record/assignment.ts';
import { profileFacts } from './record/outcome.ts';
import { ClassRecord, type Settings } from './record/record.ts';

interface Start extends Pick<Settings, 'bench' | 'plan' | 'seed' | 'compiler'> {
  profile: JudgedProfile;
  /** The grader's word, which no evidence outweighs. */
  isSameAssignment?: boolean;
}

/** Reads every upload of the download. The record in `dir` must be held. */
export async function startGrading(
  dir: string,
  download: Download,
  {
    profile,
    isSameAssignment,
    part,
    ...terms
  }: Start & { part?: { index: number; count: number } },
): Promise<ClassRecord> {
  const { assignment, within, place } = download;
  const uploads = await uploadsIn(download);
  if (within !== undefined && uploads.every(({ refusal }) => refusal)) {
    const first = uploads[0]?.refusal;
    throw new InputError(
      `No submission has a sketch within ${quoted(within)}. The first: ${first}`,
    );
  }
  const facts = { profile: profileFacts(profile), lab: await labOf(profile) };
  const held = isSameAssignment ? undefined : await marksHeld(await ClassRecord.find(dir));
  if (held) {
    await checkLab(held, facts);
    checkUploads(held, uploads, download);
  }
  const of = digestOf(uploads.flatMap(({ student, work = '' }) => [student.id, work]));
  const record = await ClassRecord.resume(dir, {
    ...facts,
    ...terms,
    shard: part && { ...part, of },
  });
  Object.assign(record.file, { assignment: assignment ?? record.file.assignment, within, place });
  return record;
}

/** A folder that the grader has not named serves for one day. The record in `dir` must be held. */
export async function startCheckoff(
  dir: string,
  { profile, isSameAssignment, isNamed, ...terms }: Start & { isNamed: boolean },
): Promise<ClassRecord> {
  const facts = { profile: profileFacts(profile), lab: await labOf(profile) };
  const held = isSameAssignment ? undefined : await marksHeld(await ClassRecord.find(dir));
  if (held) await checkLab(held, facts);
  if (held && !isNamed) await checkSameDay(held);
  return ClassRecord.resume(dir, { ...facts, ...terms });
}
