import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { recordPositional } from '../class-options.ts';
import { textOption } from '../options.ts';

const options = {
  mark: textOption('mark', "The mark to give, out of the student's total"),
  reason: textOption('reason', 'Why. The student reads this in the feedback'),
  clear: { type: 'boolean', conflicts: ['mark', 'reason'], describe: "Go back to the rig's mark" },
} as const;

type Arguments = InferredOptionTypes<typeof options> & { dir: string; student: string };

function parseOverride({ mark, reason }: Arguments): { mark: number; reason: string } {
  if (!mark || !reason?.trim()) throw new InputError('Give --mark and --reason, or --clear.');
  if (!/^\d+([.,]\d\d?)?$/.test(mark)) {
    throw new InputError(`--mark must be a number such as 85 or 72.5, not ${quoted(mark)}`);
  }
  return { mark: Number(mark.replace(',', '.')), reason };
}

export const command: CommandModule<object, Arguments> = {
  command: 'override <dir> <student>',
  describe: "Set a student's mark by hand",
  builder: (yargs) =>
    yargs
      .options(options)
      .positional('dir', recordPositional)
      .positional('student', { type: 'string', demandOption: true, describe: 'An id or a name' }),
  handler: async (args) => {
    const given = args.clear ? undefined : parseOverride(args);
    const { override } = await import('../../grade/override.ts');
    const { publish } = await import('../../grade/publish.ts');
    const { ClassRecord } = await import('../../grade/record/record.ts');
    const { markText, nameAndId } = await import('../../grade/record/standing.ts');
    const { logLine } = await import('../../report/log-text.ts');

    const record = await ClassRecord.open(args.dir);
    const { student, final } = await override(record, args.student, given);
    await publish(record);
    console.log(logLine(`${nameAndId(student)} now has ${markText(final)}.`));
  },
};
