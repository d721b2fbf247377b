import type { CommandModule, InferredOptionTypes } from 'yargs';
import { outOption, textOption, verboseOption } from '../options.ts';

const options = {
  profile: textOption('profile', 'Judge by this profile, and not by the one in the trace'),
  out: outOption,
  verbose: verboseOption,
};

export const command: CommandModule<
  object,
  InferredOptionTypes<typeof options> & { trace: string }
> = {
  command: 'judge <trace>',
  describe: 'Judge a saved trace again',
  builder: (yargs) =>
    yargs
      .positional('trace', { type: 'string', demandOption: true, describe: "A run's trace.jsonl" })
      .options(options),
  handler: async (args) => {
    const { profileFor } = await import('../labs.ts');
    const { rejudge } = await import('../../run/rejudge.ts');
    const { newRunFolder, printResult } = await import('../output.ts');
    const outDir = args.out ?? newRunFolder();
    const { result, trace } = await rejudge(args.trace, {
      profile: (stored) => profileFor(stored, args.trace, args.profile),
      outDir,
    });
    printResult(result, trace, outDir, args.verbose);
  },
};
