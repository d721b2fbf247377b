import type { Progress } from '../grade/grade-class.ts';
import { type Gradebook, readGradebook } from '../grade/gradebook/gradebook.ts';
import { changedMarks } from '../grade/overview.ts';
import { keepGradebook, publish } from '../grade/publish.ts';
import type { ClassRecord } from '../grade/record/record.ts';
import type { Standing } from '../grade/record/standing.ts';
import { classSummary, progressLine } from '../grade/terminal.ts';
import { EXIT_CODES } from '../judge/result.ts';

/** Call this before the work, so that a mistake in the gradebook costs no time. */
export async function gradebookIn(
  { gradebook, column }: { gradebook?: string; column?: string },
  game: string,
): Promise<Gradebook | undefined> {
  return gradebook === undefined ? undefined : readGradebook(gradebook, game, column);
}

export function printProgress(progress: Progress): void {
  console.error(progressLine(progress));
}

interface Ending {
  gradebook?: Gradebook;
  /** The standings before the command, to list the marks that it changed. */
  before?: Standing[];
  /** The traces that could not be judged. */
  failures?: string[];
}

/** Writes the class's files and sums it up. Failed students leave the exit code at 0. */
export async function finishClass(record: ClassRecord, ending: Ending = {}): Promise<void> {
  const { gradebook, before = [], failures = [] } = ending;
  if (gradebook) await keepGradebook(record, gradebook);
  const published = await publish(record);
  console.log(
    classSummary(record, published, [
      { title: 'Changed marks', items: changedMarks(before, published.standings) },
      { title: 'Could not be judged again', items: failures },
    ]),
  );
  const rigFailed = published.standings.some(
    ({ outcome, override }) => outcome?.verdict === 'error' && !override,
  );
  if (rigFailed || failures.length > 0) process.exitCode = EXIT_CODES.error;
}
