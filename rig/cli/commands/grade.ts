import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import type { BoardPlayer } from '../../grade/on-board.ts';
import { hasUsbChip } from '../../profile/console.ts';
import type { Profile } from '../../profile/profile.ts';
import { benchFlagsOf, benchOptions, claimOptions } from '../bench-options.ts';
import { markingOptions, jobsOption, unconfinedOption, withinOption } from '../class-options.ts';
import {
  DEFAULT_SEED,
  labOptions,
  outOption,
  planOption,
  seedOption,
  textOption,
} from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = {
  out: { ...outOption, demandOption: true },
  ...labOptions,
  within: withinOption,
  ...markingOptions,
  plan: planOption,
  seed: seedOption,
  shard: textOption('shard', 'I/N: grade the I-th of N parts of the class, to merge later'),
  jobs: jobsOption,
  unconfined: unconfinedOption,
  ...benchOptions,
  flash: { type: 'boolean', describe: 'Flash and play each upload on a real board' },
  undecided: {
    type: 'boolean',
    describe: 'With --flash: take only those in --out who need a person',
  },
} as const;
type Arguments = InferredOptionTypes<typeof options>;

function checkBoardFlags(args: Arguments): void {
  const hasBench = args.port !== undefined || args.bench !== undefined;
  if (args.flash && !hasBench) throw new InputError('--flash needs --port or --bench');
  if (args.flash && args.jobs)
    throw new InputError('One board plays one sketch at a time: leave --jobs out');
  const flag = (['port', 'bench', 'console', 'wait', 'undecided'] as const).find(
    (name) => args[name],
  );
  if (flag && !args.flash) throw new InputError(`--${flag} needs --flash`);
}

/** Keeps the bench until `release`, so that no other command uploads between two students. */
async function claimBoard(
  args: Arguments,
  profile: Profile,
  signal: AbortSignal,
): Promise<BoardPlayer & { release: () => Promise<void> }> {
  const { claimBench } = await import('../../claim/claim-bench.ts');
  const { boardPlayer } = await import('../../grade/on-board.ts');
  const { serial, boardPort, release } = await claimBench({
    ...claimOptions(args),
    profile,
    signal,
  });
  // An upload may rename a port that the board serves itself, so it is looked for afresh unless a bench file names it.
  const flash = args.bench === undefined && !hasUsbChip(profile.board) ? {} : { boardPort };
  return { ...boardPlayer({ serial, flash, benchFlags: benchFlagsOf(args) }, signal), release };
}

function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d{1,3})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(`--shard must be I/N with I from 1 to N, such as 2/4, not ${quoted(text)}`);
}

export const command: CommandModule<object, Arguments & { download: string }> = {
  command: 'grade <download>',
  describe: "Grade a class from an LMS's download",
  builder: (yargs) =>
    yargs.options(options).positional('download', {
      type: 'string',
      demandOption: true,
      describe:
        "A folder or zip: an LMS's, GitHub Classroom's or Gradescope's, or with a folder per student",
    }),
  handler: async (args) => {
    checkBoardFlags(args);
    const part = args.shard === undefined ? undefined : parseShard(args.shard);
    const { openDownload } = await import('../../grade/download/download.ts');
    const { gradeClass } = await import('../../grade/grade-class.ts');
    const { startGrading } = await import('../../grade/start.ts');
    const { ClassRecord } = await import('../../grade/record/record.ts');
    const { loadProfile } = await import('../labs.ts');
    const { readMarking } = await import('../class-input.ts');
    const { breakOff, finishClass, printProgress } = await import('../class-output.ts');

    const seen = await ClassRecord.find(args.out);
    if (args.undecided && !seen)
      throw new InputError(
        `--undecided needs a class that has been graded, and ${args.out} has none.`,
      );
    const bench = args.flash ? 'serial' : 'virtual';
    const libraries = args.libraries ?? seen?.file.libraries;
    const profile = loadProfile(args.profile ?? seen?.file.profile.source, { libraries });
    const compiler = (await import('../../grade/compiler.ts')).classCompiler(
      profile.board,
      args.unconfined,
    );
    const applyMarking = await readMarking(args, profile.name);
    const within = args.within ?? seen?.file.within;
    const download = await openDownload(args.download, args.out, within);
    const signal = stopSignal();
    let board: Awaited<ReturnType<typeof claimBoard>> | undefined;
    try {
      if (args.flash) board = await claimBoard(args, profile, signal);
      await ClassRecord.prepare(args.out);
      await ClassRecord.hold(args.out, async (earlier) => {
        const record = await startGrading(args.out, download, {
          profile,
          isSameAssignment: args['same-assignment'],
          bench: (args.undecided && earlier?.file.bench) || bench,
          plan: args.plan ?? earlier?.file.plan ?? (args.flash ? 'quick' : 'full'),
          seed: args.seed ?? earlier?.file.seed ?? DEFAULT_SEED,
          compiler,
          part,
        });
        record.file.libraries = libraries;
        const { warnOfSolution } = await import('../solution.ts');
        const before = await record.standings();
        const failures = await gradeClass(record, download, {
          profile,
          signal: board?.signal ?? signal,
          onBoard: board?.perform,
          onlyUndecided: args.undecided,
          jobs: args.jobs,
          onStart: () => applyMarking(record),
          alongside: (perform) => warnOfSolution(profile, record.file.seed, perform),
          onProgress: printProgress,
        }).catch((error: unknown) => breakOff(record, error, signal));
        await finishClass(record, { before, failures });
      });
    } finally {
      download.close();
      await board?.release();
    }
  },
};
