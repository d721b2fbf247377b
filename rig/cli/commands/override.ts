import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import type { Ruling } from '../../grade/override.ts';
import { parseMark } from '../../grade/typed-mark.ts';
import { recordPositional } from '../class-options.ts';
import { textOption } from '../options.ts';

function pointsByHand(text: string): NonNullable<Ruling['byHand']>[number] {
  const [, part, typed = ''] = /^(?:(.*)=)?(.*)$/s.exec(text) ?? [];
  const points = parseMark(typed.trim());
  if (points !== undefined || typed.trim() === 'open') return { part: part?.trim(), points };
  throw new InputError(
    `--by-hand must be a part and its points, such as diagram=8, not ${quoted(text)}`,
  );
}

const options = {
  mark: textOption('mark', "The mark to give, out of the student's total"),
  reason: textOption('reason', 'Why. The student reads this in the feedback'),
  clear: { type: 'boolean', conflicts: ['mark', 'reason'], describe: "Go back to the rig's mark" },
  'by-hand': {
    type: 'string',
    requiresArg: true,
    describe:
      "PART=POINTS for a part of the profile's byHand; PART=open takes them back. May be given many times",
    coerce: (given: string | string[]) => [given].flat().map(pointsByHand),
  },
  late: { type: 'boolean', describe: 'Count the work as late; --no-late counts it as on time' },
  name: textOption('name', 'Adds a student who handed in nothing, and is in no gradebook'),
} as const;

type Arguments = InferredOptionTypes<typeof options> & { dir: string; student: string };

function rulingOn(args: Arguments): Ruling['mark'] {
  const { mark: typed, reason, clear, late, 'by-hand': byHand } = args;
  if (clear) return 'clear';
  if ((late ?? byHand) !== undefined && typed === undefined && reason === undefined)
    return undefined;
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
    const ruling = {
      mark: rulingOn(args),
      late: args.late,
      name: args.name,
      byHand: args['by-hand'],
    };
    const { override } = await import('../../grade/override.ts');
    const { publish } = await import('../../grade/publish.ts');
    const { ClassRecord } = await import('../../grade/record/record.ts');
    const { handRemark, markText, nameAndId } = await import('../../grade/record/standing.ts');
    const { logLine } = await import('../../report/log-text.ts');

    await ClassRecord.edit(args.dir, async (record) => {
      const { entry } = await override(record, args.student, ruling);
      const { readers, warnings } = await publish(record);
      const lines = readers
        .filter(({ someone: { work, own } }) =>
          [work, own].some((each) => each?.entry.folder === entry.folder),
        )
        .map(({ standing }) =>
          [
            `${nameAndId(standing.student)} now has ${markText(standing.final)}.`,
            handRemark(standing) ?? [],
          ]
            .flat()
            .join(' '),
        );
      console.log([...lines, ...warnings].map(logLine).join('\n'));
    });
  },
};
