import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, RigError } from '../common/errors.ts';
import type { Result, Verdict } from '../judge/result.ts';
import { saveJson } from '../common/save.ts';
import { addChecks, type CheckTally, judgedStatuses } from './tally.ts';

export const SOAK_FORMAT = 1;
export const SOAK_FILE = 'soak.json';

const BEST_FIRST: Verdict[] = ['pass', 'inconclusive', 'fail', 'error'];
const KEPT_PER_VERDICT = 5;
/** A bench that is lost for good would otherwise fill the night with errors. */
const MOST_ERRORS_IN_A_ROW = 3;

export interface SoakOptions {
  outDir: string;
  /** The first run's seed. Each later run takes the next. */
  seed: number;
  repeat?: number;
  /** No run starts after this much time on the host's clock. */
  durationUs?: number;
  signal?: AbortSignal;
  /** Asked after each run. The board would still hold some other sketch. */
  flashFailed?: () => boolean;
  onRun?: (run: number, result: Result) => void;
}

export type RunOnce = (run: { seed: number; outDir: string }) => Promise<Result>;

export interface SoakSummary {
  type: 'simon-rig-soak';
  format: number;
  /** The worst of the runs' verdicts; `error` also if a signal cut it short, and until a passing soak has ended. */
  verdict: Verdict;
  /** Absent while the soak goes on, and if it was killed. */
  endedBy?: 'repeat' | 'duration' | 'signal' | 'errors' | 'flash';
  profile: { name: string };
  startedAt: string;
  elapsedMs: number;
  runs: number;
  verdicts: Record<Verdict, number>;
  /** The ids of the checks that were judged differently from one run to another. */
  flips: string[];
  /** From the runs that the rig saw through: those with the verdict `error` are left out. */
  checks: CheckTally[];
  /** The runs whose files were kept. Folders are relative to this file. */
  kept: { run: number; seed: number; verdict: Verdict; summary: string; folder: string }[];
}

function emptySummary(): SoakSummary {
  return {
    type: 'simon-rig-soak',
    format: SOAK_FORMAT,
    verdict: 'pass',
    profile: { name: '' },
    startedAt: new Date().toISOString(),
    elapsedMs: 0,
    runs: 0,
    verdicts: { pass: 0, fail: 0, inconclusive: 0, error: 0 },
    flips: [],
    checks: [],
    kept: [],
  };
}

/** Counts a run in. True if it is worth keeping: an early one, or one that shows something new. */
function record(summary: SoakSummary, { verdict, checks, profile }: Result): boolean {
  const run = ++summary.runs;
  summary.profile.name = profile.name;
  summary.verdicts[verdict]++;
  summary.verdict = BEST_FIRST.findLast((each) => summary.verdicts[each] > 0) ?? verdict;
  if (verdict !== 'error') addChecks(summary.checks, checks, run);
  summary.flips = summary.checks
    .filter((check) => judgedStatuses(check).length > 1)
    .map(({ id }) => id);
  return (
    summary.verdicts[verdict] <= KEPT_PER_VERDICT ||
    summary.checks.flatMap(judgedStatuses).some(({ firstRun }) => firstRun === run)
  );
}

function reasonToEnd(
  { runs, elapsedMs }: SoakSummary,
  errorsInARow: number,
  { repeat, durationUs, signal, flashFailed }: SoakOptions,
): SoakSummary['endedBy'] {
  if (runs >= (repeat ?? (durationUs === undefined ? 1 : Infinity))) return 'repeat';
  if (elapsedMs * 1000 >= (durationUs ?? Infinity)) return 'duration';
  if (signal?.aborted) return 'signal';
  if (flashFailed?.()) return 'flash';
  return errorsInARow >= MOST_ERRORS_IN_A_ROW ? 'errors' : undefined;
}

interface Kept {
  result: Result;
  outDir: string;
}

/** Puts a run's files where a single run would have left them. */
async function show({ result, outDir }: Kept, dir: string): Promise<void> {
  await cp(outDir, dir, { recursive: true }).catch((error: unknown) => {
    const reason = `${outDir} could not be copied: ${messageOf(error)}`;
    throw new RigError(result.verdict === 'error' ? result.summary : reason, { cause: error });
  });
}

/**
 * Makes run after run, in constant memory and bounded disk. `outDir` gets the summary and the files
 * of the first run with the worst verdict.
 */
export async function soak(options: SoakOptions, runOnce: RunOnce): Promise<SoakSummary> {
  const summary = emptySummary();
  const startMs = performance.now();
  let worst: Kept | undefined;
  let errorsInARow = 0;
  await saveJson(join(options.outDir, SOAK_FILE), { ...summary, verdict: 'error' });
  do {
    const run = summary.runs + 1;
    const seed = options.seed + run - 1;
    const folder = `soak/run-${run}`;
    const outDir = join(options.outDir, folder);
    const result = await runOnce({ seed, outDir });
    const { verdict } = result;

    if (record(summary, result)) {
      summary.kept.push({ run, seed, verdict, summary: result.summary, folder });
    } else {
      await rm(outDir, { recursive: true, force: true });
    }
    if (worst?.result.verdict !== summary.verdict) {
      worst = { result, outDir };
      if (verdict !== 'pass') await show(worst, options.outDir);
    }

    errorsInARow = verdict === 'error' ? errorsInARow + 1 : 0;
    summary.elapsedMs = Math.round(performance.now() - startMs);
    summary.endedBy = reasonToEnd(summary, errorsInARow, options);
    if (summary.endedBy === 'signal') summary.verdict = 'error';
    // A soak may be killed at any moment, and must then leave no pass behind.
    const isOpen = summary.verdict === 'pass' && !summary.endedBy;
    if (summary.verdict === 'pass' && !isOpen) await show(worst, options.outDir);
    await saveJson(
      join(options.outDir, SOAK_FILE),
      isOpen ? { ...summary, verdict: 'error' } : summary,
    );
    options.onRun?.(run, result);
  } while (!summary.endedBy);
  return summary;
}
