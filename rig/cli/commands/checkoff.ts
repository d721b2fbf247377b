import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import type { Member } from '../../grade/record/schema.ts';
import type { Result } from '../../judge/result.ts';
import { benchFlagsOf, benchOptions, claimOptions } from '../bench-options.ts';
import { markingOptions } from '../class-options.ts';
import {
  DEFAULT_SEED,
  librariesOption,
  planOption,
  profileOption,
  seedOption,
  textOption,
} from '../options.ts';
import { peopleAtTerminal } from '../people.ts';
import { stopSignal } from '../signals.ts';

const DEFAULT_OUT = join('runs', 'checkoff');

const options = {
  roster: { ...textOption('roster', 'A CSV or .xlsx file of ids and names'), demandOption: true },
  sources: textOption(
    'sources',
    "A download or a folder of the students' sketches, as grade takes",
  ),
  libraries: librariesOption,
  ...benchOptions,
  out: textOption('out', `The folder of the class record (default: ${DEFAULT_OUT})`),
  profile: profileOption,
  plan: planOption,
  seed: seedOption,
  ...markingOptions,
} as const;

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'checkoff',
  describe: "Test students' boards in the lab, one after another",
  builder: options,
  handler: async (args) => {
    if (!args.port && !args.bench) throw new InputError('Name the probe with --port or --bench.');
    const { runQueue } = await import('../../grade/checkoff/queue.ts');
    const { fetchSource } = await import('../../grade/checkoff/sources.ts');
    const { openDownload } = await import('../../grade/download/download.ts');
    const { withLibraries } = await import('../../profile/profile.ts');
    const { readRoster } = await import('../../grade/gradebook/roster.ts');
    const { profileFacts } = await import('../../grade/record/outcome.ts');
    const { ClassRecord } = await import('../../grade/record/record.ts');
    const { loadProfile } = await import('../labs.ts');
    const { claimBench } = await import('../../claim/claim-bench.ts');
    const { run } = await import('../../run/run.ts');
    const { readMarking } = await import('../class-input.ts');
    const { finishClass } = await import('../class-output.ts');
    const { progressLine } = await import('../output.ts');

    const out = args.out ?? DEFAULT_OUT;
    const earlier = await ClassRecord.find(out);
    const profile = withLibraries(
      loadProfile(args.profile ?? earlier?.file.profile.source),
      args.libraries,
    );
    const plan = args.plan ?? earlier?.file.plan ?? 'quick';
    const seed = args.seed ?? earlier?.file.seed ?? DEFAULT_SEED;
    const students = await readRoster(args.roster);
    const applyMarking = await readMarking(args, profile.name);
    if (args.sources !== undefined) (await openDownload(args.sources, out)).close();
    if (!process.stdin.isTTY)
      throw new InputError('checkoff asks questions, so it needs a terminal.');
    const settings = { profile: profileFacts(profile), bench: 'serial', plan, seed } as const;
    await ClassRecord.prepare(out);
    await ClassRecord.hold(out, async () => {
      const record = await ClassRecord.resume(out, settings);
      await applyMarking(record);
      await record.enrol(students);
    });

    const { unplayableParts } = await import('../../doctor/unplayable.ts');
    const warning = await unplayableParts(profile, '--sources', args.sources !== undefined);
    if (warning) console.log(`${warning}\n`);

    const signal = stopSignal();
    const sourceOf = async (student: Member, attemptDir: string): Promise<string | undefined> => {
      const source =
        args.sources && (await fetchSource(args.sources, student, { out, attemptDir }));
      if (!(source instanceof InputError)) return source;
      console.log(printable(`The board is tested without its source: ${source.message}`));
      return undefined;
    };
    // Claimed for each attempt, because each student's board may bring a console port of its own.
    const testBoard = async (outDir: string, student: Member): Promise<Result> => {
      const sketch = await sourceOf(student, outDir);
      const claim = await claimBench({ ...claimOptions(args), profile, signal });
      const serial = { ...claim.serial, ...peopleAtTerminal() };
      const { show: onProgress, clear } = progressLine(true);
      try {
        const board = { serial, benchFlags: benchFlagsOf(args), boardSuffices: true };
        return (await run({ ...board, profile, plan, seed, sketch, outDir, signal, onProgress }))
          .result;
      } finally {
        clear();
        await claim.release();
      }
    };
    await runQueue(out, { profile, signal, testBoard });
    await ClassRecord.edit(out, finishClass);
  },
};
