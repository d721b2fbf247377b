import type { CommandModule, InferredOptionTypes } from 'yargs';
import { gradebookOptions, jobsOption, recordPositional } from '../class-options.ts';
import { textOption } from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = {
  profile: textOption('profile', "The profile to judge by (default: the class's own, read anew)"),
  ...gradebookOptions,
  jobs: jobsOption,
};

export const command: CommandModule<object, InferredOptionTypes<typeof options> & { dir: string }> =
  {
    command: 'regrade <dir>',
    describe: 'Judge a class again from its saved traces',
    builder: (yargs) => yargs.options(options).positional('dir', recordPositional),
    handler: async (args) => {
      const { ClassRecord } = await import('../../grade/record/record.ts');
      const { regrade } = await import('../../grade/regrade.ts');
      const { loadProfile } = await import('../labs.ts');
      const { finishClass, gradebookIn, printProgress } = await import('../class-output.ts');

      const record = await ClassRecord.open(args.dir);
      const profile = loadProfile(args.profile ?? record.file.profile.source);
      const gradebook = await gradebookIn(args, profile.name);
      const before = await record.standings();
      const work = { profile, jobs: args.jobs, signal: stopSignal(), onProgress: printProgress };
      await finishClass(record, { gradebook, before, failures: await regrade(record, work) });
    },
  };
