import { resolve } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { markingOptions, jobsOption, recordPositional } from '../class-options.ts';
import { textOption } from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = {
  profile: textOption('profile', "The profile to judge by (default: the class's own, read anew)"),
  ...markingOptions,
  jobs: jobsOption,
};

export const command: CommandModule<object, InferredOptionTypes<typeof options> & { dir: string }> =
  {
    command: 'regrade <dir>',
    describe: 'Judge a class again from its saved traces',
    builder: (yargs) => yargs.options(options).positional('dir', recordPositional),
    handler: async (args) => {
      const { ClassRecord } = await import('../../grade/record/record.ts');
      const { checkLab, labOf, marksHeld } = await import('../../grade/record/assignment.ts');
      const { profileFacts } = await import('../../grade/record/outcome.ts');
      const { regrade } = await import('../../grade/regrade.ts');
      const { loadProfile, profileIn } = await import('../labs.ts');
      const { readMarking } = await import('../class-input.ts');
      const { breakOff, finishClass, printProgress } = await import('../class-output.ts');

      await ClassRecord.edit(args.dir, async (record) => {
        const { source } = record.file.profile;
        const isStored = args.profile === undefined || resolve(args.profile) === source;
        const profile = loadProfile(args.profile ?? source, { isStored });
        const applyMarking = await readMarking(args, profile.name);
        const before = await record.standings();
        const signal = stopSignal();
        const regraded = await regrade(record, {
          profile,
          profileIn,
          signal,
          jobs: args.jobs,
          onStart: async () => {
            const held = args['same-assignment'] ? undefined : await marksHeld(record);
            if (held)
              await checkLab(held, { profile: profileFacts(profile), lab: await labOf(profile) });
            await applyMarking(record);
          },
          onProgress: printProgress,
        }).catch((error: unknown) => breakOff(record, error, signal));
        await finishClass(record, { before, ...regraded });
      });
    },
  };
