import { InputError } from '../common/errors.ts';
import { readGradebook } from '../grade/gradebook/gradebook.ts';
import { keepGradebook } from '../grade/publish.ts';
import type { ClassRecord } from '../grade/record/record.ts';
import { readTeams } from '../grade/teams/teams-file.ts';
import type { MarkingArguments } from './class-options.ts';

/**
 * Reads the files that the marking options name, so that a mistake in one costs no time. Gives the
 * step that enters the options in a record.
 */
export async function readMarking(
  args: MarkingArguments,
  lab: string,
): Promise<(record: ClassRecord) => Promise<void>> {
  const { column, points, 'late-penalty': latePenalty } = args;
  const gradebook =
    args.gradebook === undefined
      ? undefined
      : await readGradebook(args.gradebook, lab, column, points);
  const teams = args.teams === undefined ? undefined : await readTeams(args.teams);
  return async (record) => {
    const { file } = record;
    if (points !== undefined && !gradebook && file.gradebookColumn === undefined)
      throw new InputError('--points needs --gradebook.');
    file.latePenalty = latePenalty ?? file.latePenalty;
    file.teams = teams ?? file.teams;
    file.gradebookPoints = points ?? file.gradebookPoints;
    if (gradebook) await keepGradebook(record, gradebook);
  };
}
