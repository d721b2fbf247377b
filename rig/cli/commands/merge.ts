import type { CommandModule, InferredOptionTypes } from 'yargs';
import { gradebookOptions, recordPositional } from '../class-options.ts';
import { outOption } from '../options.ts';

const options = { out: { ...outOption, demandOption: true }, ...gradebookOptions } as const;

export const command: CommandModule<
  object,
  InferredOptionTypes<typeof options> & { parts: string[] }
> = {
  command: 'merge <parts..>',
  describe: 'Join the shards of a class, or the check-offs of several benches',
  builder: (yargs) =>
    yargs.options(options).positional('parts', { ...recordPositional, array: true }),
  handler: async (args) => {
    const { merge } = await import('../../grade/merge.ts');
    const { finishClass, gradebookIn } = await import('../class-output.ts');

    const record = await merge(args.parts, args.out);
    await finishClass(record, { gradebook: await gradebookIn(args, record.file.profile.name) });
  },
};
