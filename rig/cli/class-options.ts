import type { InferredOptionTypes } from 'yargs';
import { parseMark } from '../grade/typed-mark.ts';
import { parsePenalty } from '../profile/penalty.ts';
import { countOption, textOption, valueOption } from './options.ts';

/** How marks reach the students. The record remembers each. */
export const markingOptions = {
  gradebook: textOption('gradebook', "The LMS's gradebook export, to fill one column of"),
  column: {
    ...textOption('column', 'The title or id of that column, if there are several'),
    implies: 'gradebook',
  },
  points: valueOption(
    'points',
    'What that column is out of, where the export does not say',
    'a number above 0, such as 10',
    (text) => parseMark(text) || undefined,
  ),
  roster: textOption(
    'roster',
    "A table that says whose each upload is, such as GitHub Classroom's roster",
  ),
  teams: textOption('teams', "A table of each team's members, who all get its mark"),
  'late-penalty': valueOption(
    'late-penalty',
    "What a late submission loses, in place of the profile's latePenalty",
    'points or a share of the total, such as 5 or 10%',
    parsePenalty,
  ),
  'same-assignment': {
    type: 'boolean',
    describe: 'Go on with the record, though the lab, the column or the uploads are others',
  },
} as const;

export const withinOption = textOption(
  'within',
  'The folder of each submission that holds this lab, such as lab2 or */week2*',
);

export const unconfinedOption = {
  type: 'boolean',
  describe: 'Build for an Uno even where the system cannot keep the compiler from your files',
} as const;

export type MarkingArguments = Partial<InferredOptionTypes<typeof markingOptions>>;

export const jobsOption = countOption('jobs', 'Workers to use (default: one a core)', 1, 256);

export const recordPositional = {
  type: 'string',
  demandOption: true,
  describe: 'The --out folder of grade, merge or checkoff',
} as const;
