import type { CommandModule, InferredOptionTypes } from 'yargs';
import { markingOptions, recordPositional } from '../class-options.ts';
import { outOption } from '../options.ts';

const options = { out: { ...outOption, demandOption: true }, ...markingOptions } as const;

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
    const { readMarking } = await import('../class-input.ts');
    const { finishClass } = await import('../class-output.ts');

    await merge(args.parts, args.out, {
      isSameAssignment: args['same-assignment'],
      before: async (record, parts) =>
        (await readMarking(args, record.file.profile.name))(record, parts),
      after: finishClass,
    });
  },
};
