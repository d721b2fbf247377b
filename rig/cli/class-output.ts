import { InputError, messageOf, RigError } from '../common/errors.ts';
import type { Progress } from '../grade/grade-class.ts';
import { changedMarks } from '../grade/overview.ts';
import { publish } from '../grade/publish.ts';
import type { ClassRecord } from '../grade/record/record.ts';
import type { Standing } from '../grade/record/standing.ts';
import { classSummary, progressLine } from '../grade/terminal.ts';
import { EXIT_CODES } from '../judge/result.ts';

export function printProgress(progress: Progress): void {
  console.error(progressLine(progress));
}

interface Ending {
  /** The standings before the command, to list the marks that it changed. */
  before?: Standing[];
  /** Those who keep an older mark, and why. */
  failures?: string[];
  warnings?: string[];
}

/** Writes the class's files and sums it up. Failed students leave the exit code at 0. */
export async function finishClass(record: ClassRecord, ending: Ending = {}): Promise<void> {
  const { before = [], failures = [], warnings = [] } = ending;
  const published = await publish(record);
  published.warnings.unshift(...warnings);
  console.log(
    classSummary(record, published, [
      { title: 'Changed marks', items: changedMarks(before, await record.standings()) },
      { title: 'Could not be judged again, and left as they were', items: failures },
    ]),
  );
  const rigFailed = published.standings.some(
    ({ outcome, override }) => outcome?.verdict === 'error' && !override,
  );
  if (rigFailed || failures.length > 0) process.exitCode = EXIT_CODES.error;
}

/** After a stop or a fault half-way, the class's files must not go on showing marks that have gone. */
export async function breakOff(
  record: ClassRecord,
  error: unknown,
  signal: AbortSignal,
): Promise<never> {
  if (error instanceof InputError) throw error;
  // Where the disk is full this fails too, and the first error is the one to tell.
  await Promise.allSettled([publish(record)]);
  const reason = signal.aborted ? 'Stopped' : messageOf(error).replace(/\.$/, '');
  throw new RigError(`${reason}. The same command goes on from here.`, { cause: error });
}
