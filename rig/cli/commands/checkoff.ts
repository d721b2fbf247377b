import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import type { Member } from '../../grade/record/schema.ts';
import type { Result } from '../../judge/result.ts';
import { benchFlagsOf, benchOptions, claimOptions } from '../bench-options.ts';
import { markingOptions, unconfinedOption, withinOption } from '../class-options.ts';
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
  sources: textOption(
    'sources',
    "A download or a folder of the students' sketches, as grade takes",
  ),
  within: { ...withinOption, implies: 'sources' },
  libraries: librariesOption,
  unconfined: { ...unconfinedOption, implies: 'sources' },
  ...benchOptions,
  out: textOption('out', `The folder of the class record (default: ${DEFAULT_OUT})`),
  profile: profileOption,
  plan: planOption,
  seed: seedOption,
  ...markingOptions,
  roster: { ...textOption('roster', 'A CSV or .xlsx file of ids and names'), demandOption: true },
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
    const { readRoster } = await import('../../grade/people/roster.ts');
    const { studentOf } = await import('../../grade/people/list.ts');
    const { startCheckoff } = await import('../../grade/start.ts');
    const { ClassRecord } = await import('../../grade/record/record.ts');
    const { loadProfile } = await import('../labs.ts');
    const { claimBench } = await import('../../claim/claim-bench.ts');
    const { run } = await import('../../run/run.ts');
    const { readMarking } = await import('../class-input.ts');
    const { finishClass } = await import('../class-output.ts');
    const { progressLine } = await import('../output.ts');

    const out = args.out ?? DEFAULT_OUT;
    const earlier = await ClassRecord.find(out);
    const profile = loadProfile(args.profile ?? earlier?.file.profile.source, args);
    const plan = args.plan ?? earlier?.file.plan ?? 'quick';
    const seed = args.seed ?? earlier?.file.seed ?? DEFAULT_SEED;
    const { classCompiler } = await import('../../grade/compiler.ts');
    const compiler = args.sources && classCompiler(profile.board, args.unconfined);
    const roster = await readRoster(args.roster);
    const applyMarking = await readMarking(args, profile.name);
    if (args.sources !== undefined) (await openDownload(args.sources, out, args.within)).close();
    if (!process.stdin.isTTY)
      throw new InputError('checkoff asks questions, so it needs a terminal.');
    await ClassRecord.prepare(out);
    await ClassRecord.hold(out, async () => {
      const record = await startCheckoff(out, {
        ...{ profile, bench: 'serial', plan, seed, compiler },
        isSameAssignment: args['same-assignment'],
        isNamed: args.out !== undefined,
      });
      await applyMarking(record);
      await record.enrol(roster.people.map((person) => studentOf(roster, person)));
    });

    const { unplayableParts } = await import('../../doctor/unplayable.ts');
    const warning = await unplayableParts(profile, '--sources', args.sources !== undefined);
    if (warning) console.log(`${warning}\n`);

    const signal = stopSignal();
    const sourceOf = async (student: Member, attemptDir: string): Promise<string | undefined> => {
      if (args.sources === undefined) return undefined;
      const places = { download: args.sources, within: args.within, out, attemptDir };
      const source = await fetchSource(student, roster, places);
      const isMissing = source instanceof InputError;
      const said = isMissing
        ? `The board is tested without its source: ${source.message}`
        : `The board is tested with the source from ${source.from}.`;
      console.log(printable(said));
      return isMissing ? undefined : source.path;
    };
    // Claimed for each attempt, because each student's board may bring a console port of its own.
    const testBoard = async (outDir: string, student: Member): Promise<Result> => {
      const sketch = await sourceOf(student, outDir);
      const claim = await claimBench({ ...claimOptions(args), profile, signal });
      const serial = { ...claim.serial, ...peopleAtTerminal() };
      const { show: onProgress, clear } = progressLine(true);
      try {
        const board = {
          serial,
          benchFlags: benchFlagsOf(args),
          boardSuffices: true,
          repair: { isShown: true },
        };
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
