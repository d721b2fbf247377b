import { join } from 'node:path';
import { InputError, RigError } from '../common/errors.ts';
import { EXIT_CODES, type Result } from '../judge/result.ts';
import { loadProfile } from './labs.ts';
import type { BenchClaim } from '../claim/claim-bench.ts';
import { type Baseline, readBaseline, reportDrift } from '../nightly/drift.ts';
import { formatDrift, formatSoak } from '../nightly/format.ts';
import { soak, SOAK_FILE } from '../nightly/soak.ts';
import { dropVerdicts, refuseToReplace } from '../report/out-folder.ts';
import { type Outcome, prepareFolder, run, type RunOptions } from '../run/run.ts';
import { eventsOf } from '../trace/trace.ts';
import { benchFlagsOf, claimOptions } from './bench-options.ts';
import { DEFAULT_SEED } from './options.ts';
import { appendStepSummary, newRunFolder, printResult, progressLine } from './output.ts';
import { peopleAtTerminal } from './people.ts';
import type { RunArguments } from './run-options.ts';
import { stopSignal } from './signals.ts';
import { watchSketch } from './watch.ts';

type Options = RunOptions & { outDir: string; signal: AbortSignal; baseline?: Baseline };

/** A timer cannot be set for longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function signalFor(deadlineUs: number | undefined): AbortSignal {
  if (deadlineUs === undefined) return stopSignal();
  const deadline = new AbortController();
  const reason = new RigError(
    `The run did not end within its --deadline of ${deadlineUs / 1e6} s.`,
  );
  setTimeout(() => deadline.abort(reason), Math.min(deadlineUs / 1000, LONGEST_TIMER_MS)).unref();
  return AbortSignal.any([stopSignal(), deadline.signal]);
}

async function runOnce(options: RunOptions, searches = false): Promise<Outcome> {
  const progress = progressLine(options.serial !== undefined);
  progress.show(options.serial ? `Connecting to ${options.serial.port}` : 'Building the sketch');
  const onVerdict = ({ verdict, summary }: Result): void => {
    progress.clear();
    console.log(`${verdict.toUpperCase()}: ${summary} Trying edits that might mend it…\n`);
  };
  const repair = searches ? { isShown: true, onVerdict } : undefined;
  return run({ ...options, repair, onProgress: progress.show }).finally(progress.clear);
}

const isSoak = ({ repeat, duration }: RunArguments): boolean => (repeat ?? duration) !== undefined;

function printText(text: string): void {
  console.log(`\n${text.trimEnd()}`);
  appendStepSummary(`\n${text.trimEnd().replace(/^/gm, '    ')}\n`);
}

async function runAndPrint(args: RunArguments, options: Options): Promise<void> {
  const { outDir, seed, signal, baseline } = options;
  if (baseline) refuseToReplace('--out', join(outDir, 'drift.json'), /"simon-rig-drift"/);
  if (!isSoak(args) || options.open) {
    const { result, trace } = await runOnce(options, true);
    printResult(result, trace, outDir, args.verbose);
    if (baseline) printText(formatDrift(await reportDrift(baseline, result, outDir)));
    return;
  }

  refuseToReplace('--out', join(outDir, SOAK_FILE), /"simon-rig-soak"/);
  prepareFolder(outDir);
  let { flash } = options;
  const summary = await soak(
    {
      outDir,
      seed,
      signal,
      repeat: args.repeat,
      durationUs: args.duration,
      flashFailed: () => flash !== undefined,
      onRun: (number, result) => console.log(`Run ${number}: ${result.verdict}. ${result.summary}`),
    },
    async (each) => {
      const { result, trace } = await runOnce({ ...options, ...each, flash });
      // The board's own build is recorded once the upload is over.
      if (eventsOf(trace.events, 'build')[0]?.status === 'built') flash = undefined;
      return result;
    },
  );
  printText(formatSoak(summary));
  if (baseline) printText(formatDrift(await reportDrift(baseline, summary, outDir)));
  console.log(`Reports: ${outDir}`);
  process.exitCode = EXIT_CODES[summary.verdict];
}

async function runOnBoard(args: RunArguments, options: Options): Promise<void> {
  const { claimBench } = await import('../claim/claim-bench.ts');
  const { profile, signal } = options;
  let claim: BenchClaim;
  try {
    claim = await claimBench({ ...claimOptions(args), profile, signal });
  } catch (error) {
    if (error instanceof InputError) throw error;
    // A bench that cannot be had still leaves a result for CI to show.
    return runAndPrint(args, {
      ...options,
      serial: { port: args.port ?? 'auto' },
      open: () => Promise.reject(error),
    });
  }
  const serial = { ...claim.serial, ...peopleAtTerminal() };
  const flash = args.flash ? { boardPort: claim.boardPort } : undefined;
  await runAndPrint(args, { ...options, serial, flash }).finally(() => claim.release());
}

/** However the command ends, CI must not show an earlier run's pass as this one's. */
function readLab(args: RunArguments): Pick<Options, 'profile' | 'baseline'> {
  try {
    const profile = loadProfile(args.profile, args);
    // The baseline may be that earlier run.
    return {
      profile,
      baseline: args.baseline === undefined ? undefined : readBaseline(args.baseline, profile),
    };
  } finally {
    if (args.out !== undefined) dropVerdicts(args.out, isSoak(args));
  }
}

/** The default command: tests one board or sketch, once or over and over. */
export async function runCommand(args: RunArguments): Promise<void> {
  const lab = readLab(args);
  const onBoard = args.port !== undefined || args.bench !== undefined;
  const boardFlag = (['console', 'flash', 'wait'] as const).find((flag) => args[flag]);
  if (boardFlag && !onBoard) throw new InputError(`--${boardFlag} needs --port or --bench`);
  if (args.flash && args.sketch === undefined) throw new InputError('--flash needs --sketch');

  const options = {
    ...lab,
    plan: args.plan ?? (onBoard ? 'quick' : 'full'),
    seed: args.seed ?? DEFAULT_SEED,
    sketch: args.sketch,
    outDir: args.out ?? newRunFolder(),
    signal: signalFor(args.deadline),
  };
  if (onBoard) return runOnBoard(args, { ...options, benchFlags: benchFlagsOf(args) });
  const sketch = args.sketch ?? options.profile.sketch;
  if (args.watch && sketch)
    return watchSketch(sketch, options.signal, () => runAndPrint(args, options));
  return runAndPrint(args, options);
}
