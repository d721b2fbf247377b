import { existsSync } from 'node:fs';
import { InputError, messageOf } from '../common/errors.ts';
import { RIG_VERSION } from '../common/package.ts';
import type { Result } from '../judge/result.ts';
import { loadSpecs } from '../judge/run-specs.ts';
import type { Profile } from '../profile/profile.ts';
import { digestOf } from './digest.ts';
import { chooseSketch } from './download/choose-sketch.ts';
import type { Download } from './download/download.ts';
import { saveSketch } from './download/save-sketch.ts';
import type { ChosenSketch } from './download/sketch-files.ts';
import type { Submission } from './download/submission.ts';
import { unpack } from './download/unpack.ts';
import { forEachInPool, type Perform, type PoolOptions } from './pool.ts';
import type { ClassRecord } from './record/record.ts';
import { saveJson } from '../common/save.ts';
import type { Member } from './record/schema.ts';
import type { Standing } from './record/standing.ts';
import { unrunResult } from './unrun.ts';

export interface Progress {
  done: number;
  total: number;
  standing: Standing;
  /** Whether the record already had this student's result. */
  kept: boolean;
}

export interface ClassOptions extends PoolOptions {
  profile: Profile;
  onProgress?: (progress: Progress) => void;
}

/** The sketch in a submission, or why a person must find it. */
async function sketchIn({ items }: Submission): Promise<ChosenSketch | InputError> {
  try {
    return chooseSketch(await unpack(items));
  } catch (error) {
    return error instanceof InputError ? error : new InputError(messageOf(error));
  }
}

async function test(
  record: ClassRecord,
  student: Member,
  sketch: ChosenSketch | InputError,
  { profile, signal, perform }: ClassOptions & { perform: Perform },
): Promise<{ result: Result; ran: boolean }> {
  const terms = { profile, plan: record.file.plan, seed: record.file.seed };
  try {
    if (sketch instanceof InputError) throw sketch;
    const folder = await saveSketch(sketch, record.pathOf(student, 'source'));
    const reply = await perform({ ...terms, sketch: folder, outDir: record.pathOf(student) });
    if ('refusal' in reply) throw new InputError(reply.refusal.replace(folder, sketch.main));
    // Ctrl-C reaches the compiler too, and a run that it broke is not the student's result.
    signal?.throwIfAborted();
    return { result: reply.result, ran: true };
  } catch (error) {
    signal?.throwIfAborted();
    const result =
      error instanceof InputError
        ? unrunResult('inconclusive', error.message, terms)
        : unrunResult('error', `The rig failed on this submission: ${messageOf(error)}`, terms);
    await saveJson(record.pathOf(student, 'result.json'), result);
    return { result, ran: false };
  }
}

async function gradeOne(
  record: ClassRecord,
  student: Member,
  submission: Submission,
  options: ClassOptions & { perform: Perform },
): Promise<Pick<Progress, 'standing' | 'kept'>> {
  const sketch = await sketchIn(submission);
  const found = !(sketch instanceof InputError);
  const work = digestOf(found ? [...sketch.files].flat() : [sketch.message]);
  const playedWith = digestOf([record.file.profile.digest, RIG_VERSION]);

  const standing = await record.standingOf(student);
  const { outcome } = standing;
  const isCurrent =
    standing.work === work &&
    standing.playedWith === playedWith &&
    outcome?.profile === record.file.profile.digest &&
    existsSync(record.pathOf(student, 'result.json'));
  if (isCurrent && outcome.verdict !== 'error') return { standing, kept: true };

  await record.clear(student);
  const { result, ran } = await test(record, student, sketch, options);
  const notes = [...submission.notes, ...(found ? sketch.notes : [])];
  const change = {
    work,
    playedWith,
    notes,
    outcome: record.outcomeOf(result, options.profile, ran),
  };
  return { standing: await record.update(student, change, result), kept: false };
}

/** Grades those in the record's shard of a download who have no result yet for the same work. */
export async function gradeClass(
  record: ClassRecord,
  download: Download,
  options: ClassOptions,
): Promise<void> {
  // A broken spec file is the profile's fault, and must not turn up as every student's.
  await loadSpecs(options.profile.specs);
  const { index = 1, count = 1 } = record.file.shard ?? {};
  const submissions = download.submissions.filter((_, at) => at % count === index - 1);
  record.file.strays = download.strays;
  const members = await record.enrol(submissions.map(({ student }) => student));
  let done = 0;
  await forEachInPool([...submissions.entries()], options, async ([at, submission], perform) => {
    const graded = await gradeOne(record, members[at] as Member, submission, {
      ...options,
      perform,
    });
    options.onProgress?.({ ...graded, done: ++done, total: submissions.length });
  });
}
