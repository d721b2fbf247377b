import { countOption, textOption } from './options.ts';

export const gradebookOptions = {
  gradebook: textOption('gradebook', "The LMS's gradebook export, to fill one column of"),
  column: {
    ...textOption('column', 'The title or id of that column, if there are several'),
    implies: 'gradebook',
  },
};

export const jobsOption = countOption('jobs', 'Workers to use (default: one a core)', 1, 256);

export const recordPositional = {
  type: 'string',
  demandOption: true,
  describe: 'The --out folder of grade, merge or checkoff',
} as const;
