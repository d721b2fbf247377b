import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError, messageOf, RigError } from '../common/errors.ts';
import { saveJson } from '../common/save.ts';
import type { Result } from '../judge/result.ts';
import { loadSpecs } from '../judge/check-specs.ts';
import type { RunProfile } from '../run/run.ts';
import { TRACE_FILE } from '../run/run.ts';
import { readShelves, type Shelved } from '../simulator/libraries/shelf.ts';
import type { EventOf } from '../trace/events.ts';
import { digestOf } from './digest.ts';
import { chooseSketch } from '../upload/choose-sketch.ts';
import type { Download } from './download/download.ts';
import { saveSketch } from '../upload/save-sketch.ts';
import type { ChosenSketch } from '../upload/sketch-files.ts';
import type { Submission } from './download/submission.ts';
import { unpack } from '../upload/unpack.ts';
import { introduce } from './publish.ts';
import { forEachInPool, type Perform, type PoolOptions } from './pool.ts';
import type { Upload } from './record/assignment.ts';
import { changeFolder, dropOthers } from './record/draft.ts';
import { libraryFacts, offeredDigest } from './record/libraries.ts';
import { traceDigest } from './record/outcome.ts';
import type { ClassRecord } from './record/record.ts';
import { rigBuild } from './record/rig-build.ts';
import type { Member } from './record/schema.ts';
import { doubtAbout, nameAndId, rigMark, type Standing } from './record/standing.ts';
import { shardOf } from './shard.ts';
import { unrunResult } from './unrun.ts';

export interface Progress {
  done: number;
  total: number;
  standing: Standing;
  /** Whether the record already had this student's result. */
  kept: boolean;
}

export interface ClassOptions extends PoolOptions {
  profile: RunProfile;
  /** Runs once nothing is left to refuse, before the first change to the record. */
  onStart?: () => Promise<void>;
  /** Is done first, on the same workers as the class. */
  alongside?: (perform: Perform) => Promise<void>;
  onProgress?: (progress: Progress) => void;
  /** Plays each sketch on a real board, one at a time, and not on the virtual bench. */
  onBoard?: Perform;
  /** Takes only those who need a person. */
  onlyUndecided?: boolean;
}

type Options = ClassOptions & { perform: Perform; shelved: Shelved[]; download: Download };
type Found = ChosenSketch | InputError;

/** The rig failed on work that it has marked before, and that mark stands. */
class FailedAgain extends RigError {}

/** The sketch in a submission, or why a person must find it. */
export async function sketchIn(download: Download, submission: Submission): Promise<Found> {
  try {
    return chooseSketch(await download.labIn(submission, unpack));
  } catch (error) {
    return error instanceof InputError ? error : new InputError(messageOf(error));
  }
}

const workDigest = (sketch: Found): string =>
  digestOf(sketch instanceof InputError ? [sketch.message] : [...sketch.files].flat());

/** What each student of a download handed in, as a record would know it. */
export async function uploadsIn(download: Download): Promise<(Upload & { refusal?: string })[]> {
  const uploads = [];
  for (const submission of download.submissions) {
    const sketch = await sketchIn(download, submission);
    const refusal = sketch instanceof InputError ? sketch.message : undefined;
    uploads.push({ student: submission.student, work: workDigest(sketch), refusal });
  }
  return uploads;
}

/** Replaces the student's `source`, which the run's command names. Gives the sketch's folder. */
function replaceSource(home: string, sketch: ChosenSketch): Promise<string> {
  return changeFolder(home, async (draft) =>
    join(home, relative(draft, await saveSketch(sketch, join(draft, 'source')))),
  );
}

/** Leaves a result.json in the draft, whatever becomes of the run. */
async function test(
  { file: { plan, seed } }: ClassRecord,
  source: { folder: string; main: string } | InputError,
  draft: string,
  { profile, signal, perform }: Options,
): Promise<{ result: Result; ran: boolean; built?: EventOf<'build'> }> {
  const terms = { profile, plan, seed };
  try {
    if (source instanceof InputError) throw source;
    const reply = await perform({ ...terms, sketch: source.folder, outDir: draft });
    if ('refusal' in reply) throw new InputError(reply.refusal.replace(source.folder, source.main));
    // Ctrl-C reaches the compiler too, and a run that it broke is not the student's result.
    signal?.throwIfAborted();
    const isWhole = [TRACE_FILE, 'result.json'].every((name) => existsSync(join(draft, name)));
    if (!isWhole) throw new RigError(reply.result.summary);
    return { result: reply.result, ran: true, built: reply.build };
  } catch (error) {
    signal?.throwIfAborted();
    const result =
      error instanceof InputError
        ? unrunResult('inconclusive', error.message, terms)
        : unrunResult('error', `The rig failed on this submission: ${messageOf(error)}`, terms);
    await saveJson(join(draft, 'result.json'), result);
    return { result, ran: false };
  }
}

async function gradeOne(
  record: ClassRecord,
  student: Member,
  submission: Submission,
  options: Options,
): Promise<Pick<Progress, 'standing' | 'kept'>> {
  const sketch = await sketchIn(options.download, submission);
  const found = !(sketch instanceof InputError);
  const work = workDigest(sketch);
  const [playedWith, build] = [record.file.profile.digest, rigBuild()];
  const offered = found ? await offeredDigest(sketch, options.shelved) : undefined;

  const before = await record.standingOf(student);
  const isSameWork = before.work === work && !before.superseded;
  const traceFile = record.pathOf(student, TRACE_FILE);
  const isCurrent =
    isSameWork &&
    (before.flashed || !options.onBoard) &&
    before.playedWith === playedWith &&
    before.build === build &&
    before.libraries?.offered === offered &&
    before.outcome?.profile === playedWith &&
    before.outcome.verdict !== 'error' &&
    existsSync(record.pathOf(student, 'result.json')) &&
    (!before.outcome.ran || (existsSync(traceFile) && traceDigest(traceFile) === before.trace));
  if (isCurrent) return { standing: before, kept: true };

  if (before.outcome && !isSameWork) await record.update(student, { superseded: true });
  const source = found
    ? await replaceSource(record.pathOf(student), sketch).then(
        (folder) => ({ folder, main: sketch.main }),
        (error: unknown) => (error instanceof InputError ? error : Promise.reject(error)),
      )
    : sketch;
  const standing = await record.update(student, async (draft) => {
    const { result, ran, built } = await test(record, source, draft, options);
    if (result.verdict === 'error' && isSameWork && rigMark(before))
      throw new FailedAgain(result.summary);
    if (source instanceof InputError) await dropOthers(draft, ['source']);
    return {
      work,
      superseded: undefined,
      playedWith,
      build,
      trace: ran ? traceDigest(join(draft, TRACE_FILE)) : undefined,
      flashed: options.onBoard && true,
      libraries: libraryFacts(offered, built),
      notes: [...submission.notes, ...(found ? sketch.notes : [])],
      outcome: record.outcomeOf(result, options.profile, ran),
    };
  });
  return { standing, kept: false };
}

/**
 * Grades those in the record's shard of a download who have no result yet for the same work, from
 * this profile and this build of the rig. Returns a sentence for each who had to keep an older mark.
 */
export async function gradeClass(
  record: ClassRecord,
  download: Download,
  options: ClassOptions,
): Promise<string[]> {
  // A broken spec file is the profile's fault, and must not turn up as every student's.
  await loadSpecs(options.profile);
  const shelved = await readShelves(options.profile.libraries);
  const { index = 1, count = 1 } = record.file.shard ?? {};
  const submissions = download.submissions.filter(
    ({ student }) => shardOf(student.id, count) === index,
  );
  await options.onStart?.();
  record.file.strays = download.strays;
  const members = await record.enrol(submissions.map(({ student }) => student));
  await introduce(record);
  const failures: string[] = [];
  let done = 0;
  const due: [number, Submission][] = [];
  for (const [at, submission] of submissions.entries()) {
    const isDue =
      !options.onlyUndecided ||
      doubtAbout(await record.standingOf(members[at] as Member), record.file);
    if (isDue) due.push([at, submission]);
  }
  const pool = options.onBoard ? { ...options, jobs: 1 } : options;
  await forEachInPool([undefined, ...due], pool, async (item, perform) => {
    if (!item) return options.alongside?.(perform);
    const [at, submission] = item;
    const student = members[at] as Member;
    const graded = await gradeOne(record, student, submission, {
      ...options,
      perform: options.onBoard ?? perform,
      shelved,
      download,
    }).catch(async (error: unknown) => {
      if (!(error instanceof FailedAgain)) throw error;
      failures.push(`${nameAndId(student)}: ${error.message}`);
      return { standing: await record.standingOf(student), kept: true };
    });
    options.onProgress?.({ ...graded, done: ++done, total: due.length });
  });
  return failures;
}
