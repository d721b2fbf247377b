import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { markingOptions, jobsOption } from '../class-options.ts';
import {
  DEFAULT_SEED,
  librariesOption,
  outOption,
  planOption,
  profileOption,
  seedOption,
  textOption,
} from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = {
  out: { ...outOption, demandOption: true },
  profile: profileOption,
  libraries: librariesOption,
  ...markingOptions,
  plan: planOption,
  seed: seedOption,
  shard: textOption('shard', 'I/N: grade the I-th of N parts of the class, to merge later'),
  jobs: jobsOption,
} as const;

function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d{1,3})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(`--shard must be I/N with I from 1 to N, such as 2/4, not ${quoted(text)}`);
}

export const command: CommandModule<
  object,
  InferredOptionTypes<typeof options> & { download: string }
> = {
  command: 'grade <download>',
  describe: "Grade a class from an LMS's download",
  builder: (yargs) =>
    yargs.options(options).positional('download', {
      type: 'string',
      demandOption: true,
      describe: 'A folder or zip: from Canvas, Moodle or Blackboard, or with a folder per student',
    }),
  handler: async (args) => {
    const part = args.shard === undefined ? undefined : parseShard(args.shard);
    const { openDownload } = await import('../../grade/download/download.ts');
    const { gradeClass } = await import('../../grade/grade-class.ts');
    const { profileFacts } = await import('../../grade/record/outcome.ts');
    const { ClassRecord } = await import('../../grade/record/record.ts');
    const { loadProfile } = await import('../labs.ts');
    const { withLibraries } = await import('../../profile/profile.ts');
    const { readMarking } = await import('../class-input.ts');
    const { breakOff, finishClass, printProgress } = await import('../class-output.ts');

    const seen = await ClassRecord.find(args.out);
    const libraries = args.libraries ?? seen?.file.libraries;
    const profile = withLibraries(
      loadProfile(args.profile ?? seen?.file.profile.source),
      libraries,
    );
    const applyMarking = await readMarking(args, profile.name);
    const download = await openDownload(args.download, args.out);
    try {
      await ClassRecord.prepare(args.out);
      await ClassRecord.hold(args.out, async (earlier) => {
        const record = await ClassRecord.resume(args.out, {
          profile: profileFacts(profile),
          bench: 'virtual',
          plan: args.plan ?? earlier?.file.plan ?? 'full',
          seed: args.seed ?? earlier?.file.seed ?? DEFAULT_SEED,
          shard: part && { ...part, of: download.digest },
        });
        record.file.libraries = libraries;
        const before = await record.standings();
        const signal = stopSignal();
        const failures = await gradeClass(record, download, {
          profile,
          signal,
          jobs: args.jobs,
          onStart: () => applyMarking(record),
          onProgress: printProgress,
        }).catch((error: unknown) => breakOff(record, error, signal));
        await finishClass(record, { before, failures });
      });
    } finally {
      download.close();
    }
  },
};
