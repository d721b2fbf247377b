import { InputError } from '../common/errors.ts';
import { quoted } from '../common/text.ts';
import { isSameColumn, readGradebook } from '../grade/gradebook/gradebook.ts';
import type { Gradebook } from '../grade/gradebook/table.ts';
import { readRoster } from '../grade/people/roster.ts';
import { keepGradebook, keptGradebook, peopleIn } from '../grade/publish.ts';
import { anotherAssignment, marksHeld } from '../grade/record/assignment.ts';
import type { ClassRecord } from '../grade/record/record.ts';
import { readTeams } from '../grade/people/teams-file.ts';
import type { MarkingArguments } from './class-options.ts';

/** A column in which no student has a row was the wrong export, and may be put right. */
async function checkColumn(record: ClassRecord, { header, column }: Gradebook): Promise<void> {
  const [before, after = ''] = [record.file.gradebookColumn, header[column]];
  if (before === undefined || isSameColumn(before, after) || !(await marksHeld(record))) return;
  const [kept, people] = [await keptGradebook(record), await peopleIn(record)];
  if (!kept || !people.everyone.some(({ row }) => row)) return;
  throw anotherAssignment(record.dir, `${quoted(before)}, and ${quoted(after)} is another column`);
}

/**
 * Reads the files that the marking options name, so that a mistake in one costs no time. Gives the
 * step that enters the options in a record, into which `parts` are being merged.
 */
export async function readMarking(
  args: MarkingArguments,
  lab: string,
): Promise<(record: ClassRecord, parts?: ClassRecord[]) => Promise<void>> {
  const { column, points, 'late-penalty': latePenalty } = args;
  const gradebook =
    args.gradebook === undefined
      ? undefined
      : await readGradebook(args.gradebook, lab, column, points);
  const teams = args.teams === undefined ? undefined : await readTeams(args.teams);
  const roster = args.roster === undefined ? undefined : await readRoster(args.roster);
  return async (record, parts = []) => {
    const { file } = record;
    if (points !== undefined && !gradebook && file.gradebookColumn === undefined)
      throw new InputError('--points needs --gradebook.');
    if (gradebook && !args['same-assignment'])
      for (const each of [record, ...parts]) await checkColumn(each, gradebook);
    file.roster = roster ?? file.roster;
    file.latePenalty = latePenalty ?? file.latePenalty;
    file.teams = teams ?? file.teams;
    file.gradebookPoints = points ?? file.gradebookPoints;
    if (gradebook) await keepGradebook(record, gradebook);
  };
}
