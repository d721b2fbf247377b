import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import type { Ruling } from '../../grade/override.ts';
import { parseMark, recordPositional } from '../class-options.ts';
import { textOption } from '../options.ts';

const options = {
  mark: textOption('mark', "The mark to give, out of the student's total"),
  reason: textOption('reason', 'Why. The student reads this in the feedback'),
  clear: { type: 'boolean', conflicts: ['mark', 'reason'], describe: "Go back to the rig's mark" },
  late: { type: 'boolean', describe: 'Count the work as late; --no-late counts it as on time' },
  name: textOption('name', 'Adds a student who handed in nothing, and is in no gradebook'),
} as const;

type Arguments = InferredOptionTypes<typeof options> & { dir: string; student: string };

function rulingOn({ mark: typed, reason, clear, late }: Arguments): Ruling['mark'] {
  if (clear) return 'clear';
  if (late !== undefined && typed === undefined && reason === undefined) return undefined;
  if (!typed || !reason?.trim()) throw new InputError('Give --mark and --reason, or --clear.');
  const mark = parseMark(typed);
  if (mark !== undefined) return { mark, reason };
  throw new InputError(`--mark must be a number such as 85 or 72.5, not ${quoted(typed)}`);
}

export const command: CommandModule<object, Arguments> = {
  command: 'override <dir> <student>',
  describe: "Set a student's mark by hand",
  builder: (yargs) =>
    yargs.options(options).positional('dir', recordPositional).positional('student', {
      type: 'string',
      demandOption: true,
      describe: 'An id, a name or a team',
    }),
  handler: async (args) => {
    const ruling = { mark: rulingOn(args), late: args.late, name: args.name };
    const { override } = await import('../../grade/override.ts');
    const { publish } = await import('../../grade/publish.ts');
    const { ClassRecord } = await import('../../grade/record/record.ts');
    const { markText, nameAndId } = await import('../../grade/record/standing.ts');
    const { personId } = await import('../../grade/teams/members.ts');
    const { logLine } = await import('../../report/log-text.ts');

    await ClassRecord.edit(args.dir, async (record) => {
      const { student, final } = await override(record, args.student, ruling);
      const { standings, warnings } = await publish(record);
      const members = standings.filter(
        (each) => each.team && each.student.folder === student.folder,
      );
      const who = { ...student, id: personId(student.id) };
      const lines = [{ student: who, final }, ...members].map(
        (each) => `${nameAndId(each.student)} now has ${markText(each.final)}.`,
      );
      console.log([...lines, ...warnings].map(logLine).join('\n'));
    });
  },
};
