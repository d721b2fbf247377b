import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError, RigError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { gradebookOptions, jobsOption } from '../class-options.ts';
import {
  DEFAULT_SEED,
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
  ...gradebookOptions,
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
    const { publish } = await import('../../grade/publish.ts');
    const { ClassRecord, profileFacts } = await import('../../grade/record/record.ts');
    const { loadProfile } = await import('../labs.ts');
    const { finishClass, gradebookIn, printProgress } = await import('../class-output.ts');

    const earlier = await ClassRecord.find(args.out);
    const profile = loadProfile(args.profile ?? earlier?.file.profile.source);
    const gradebook = await gradebookIn(args, profile.name);
    const download = await openDownload(args.download, args.out);
    try {
      const record = await ClassRecord.resume(args.out, {
        profile: profileFacts(profile),
        bench: 'virtual',
        plan: args.plan ?? earlier?.file.plan ?? 'full',
        seed: args.seed ?? earlier?.file.seed ?? DEFAULT_SEED,
        shard: part && { ...part, of: download.digest },
      });
      const before = await record.standings();
      const signal = stopSignal();
      const work = { profile, jobs: args.jobs, signal, onProgress: printProgress };
      await gradeClass(record, download, work).catch(async (error: unknown) => {
        if (!signal.aborted) throw error;
        await publish(record);
        throw new RigError('Stopped. The same command goes on from here.');
      });
      await finishClass(record, { gradebook, before });
    } finally {
      download.close();
    }
  },
};
