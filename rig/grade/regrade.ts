import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf, RigError } from '../common/errors.ts';
import { listed } from '../common/text.ts';
import { loadSpecs } from '../judge/check-specs.ts';
import type { RunProfile } from '../run/run.ts';
import { TRACE_FILE } from '../run/run.ts';
import type { Trace } from '../trace/trace.ts';
import type { ClassOptions } from './grade-class.ts';
import { playAgain } from './overview.ts';
import { forEachInPool, type Perform } from './pool.ts';
import { labOf } from './record/assignment.ts';
import { profileFacts } from './record/outcome.ts';
import type { ClassRecord } from './record/record.ts';
import { nameAndId, type Standing } from './record/standing.ts';
import { differences, readWholeTrace } from './saved-trace.ts';

export interface RegradeOptions extends ClassOptions {
  /** Reads the profile that a trace was played with. */
  profileIn: (trace: Trace, file: string) => RunProfile;
}

export interface Regraded {
  /** A sentence for each trace that could not be judged. Its student keeps the old mark. */
  failures: string[];
  warnings: string[];
}

/** A run that the rig broke off has no mark to change. */
const canBeJudged = ({ outcome }: Standing): boolean =>
  Boolean(outcome?.ran) && outcome?.verdict !== 'error';

/** Looks at every trace before anything is changed. Gives the reason for each that is unfit. */
async function inspect(
  record: ClassRecord,
  standings: Standing[],
  { profile, signal, profileIn }: RegradeOptions,
): Promise<{ unfit: Map<Standing, string>; warnings: string[] }> {
  const unfit = new Map<Standing, string>();
  const [rewired, replayed] = [new Set<string>(), new Set<string>()];
  const advice = playAgain(record.file);
  let sameWires = 0;
  for (const standing of standings) {
    signal?.throwIfAborted();
    try {
      const file = record.pathOf(standing.student, TRACE_FILE);
      const played = profileIn(await readWholeTrace(file, standing.trace), file);
      const { wiring, playing } = differences(played, profile);
      for (const words of wiring) rewired.add(words);
      for (const words of playing) replayed.add(words);
      if (wiring.length > 0) unfit.set(standing, `It was played with ${listed(wiring)}. ${advice}`);
      else sameWires++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unfit.set(standing, `${error.message.replace(/\.?$/, '.')} ${advice}`);
    }
  }
  const playedWith = (all: Set<string>): string =>
    `The class was played with ${listed([...all])} than this profile has`;
  if (rewired.size > 0 && sameWires === 0) {
    throw new InputError(`${playedWith(rewired)}, so it needs playing again. ${advice}`);
  }
  const warning = `${playedWith(replayed)}, so its traces may not try the new limits. ${advice}`;
  return { unfit, warnings: replayed.size > 0 ? [warning] : [] };
}

function judgeAgain(
  record: ClassRecord,
  { student }: Standing,
  { profile, signal, perform }: ClassOptions & { perform: Perform },
): Promise<Standing> {
  return record.update(student, async (outDir) => {
    const reply = await perform({ profile, traceFile: record.pathOf(student, TRACE_FILE), outDir });
    signal?.throwIfAborted();
    if ('refusal' in reply) throw new InputError(reply.refusal);
    const { result } = reply;
    if (result.verdict === 'error' || !existsSync(join(outDir, 'result.json')))
      throw new RigError(result.summary);
    return { outcome: record.outcomeOf(result, profile, true) };
  });
}

/** Judges every saved trace by the profile. */
export async function regrade(record: ClassRecord, options: RegradeOptions): Promise<Regraded> {
  const { profile, signal, onProgress } = options;
  const mendable = await loadSpecs(profile);
  const tested = (await record.standings()).filter(({ outcome }) => outcome);
  const { unfit, warnings } = await inspect(record, tested.filter(canBeJudged), options);
  warnings.push(...mendable);
  await options.onStart?.();
  record.file.profile = profileFacts(profile);
  record.file.lab = await labOf(profile);
  await record.save();
  let done = 0;
  await forEachInPool(tested, options, async (before, perform) => {
    let standing = before;
    if (canBeJudged(before) && !unfit.has(before)) {
      try {
        standing = await judgeAgain(record, before, { ...options, perform });
      } catch (error) {
        signal?.throwIfAborted();
        unfit.set(before, messageOf(error));
      }
    }
    onProgress?.({ done: ++done, total: tested.length, standing, kept: false });
  });
  const failures = [...unfit].map(([{ student }, why]) => `${nameAndId(student)}: ${why}`);
  return { failures, warnings };
}
