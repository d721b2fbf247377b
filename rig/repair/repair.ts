// Mends a sketch one mistake at a time. An edit counts only once an ordinary build of it has been
// played, has mended checks, and has broken none.
import type { Result } from '../judge/result.ts';
import type { EventOf } from '../trace/events.ts';
import { Code } from './code.ts';
import { applied, type Files, linesOf } from './edit.ts';
import { bootsIn, partingUs, replay } from './replay.ts';
import { type Find, HASTE, search } from './search.ts';
import { Budget, type Examined, type Trials } from './trials.ts';

const WORK = 9000;
const MOST_REPAIRS = 4;
/** Screening is not exact, so the best edit may not be borne out. */
const MOST_CONFIRMED = 3;
/** Over three times the longest sketch that a course has brought. */
const LARGEST_BYTES = 100_000;
const DEAFNESS_US = 60e6;

type Repair = EventOf<'repair'>;

/** The checks that the edit mends, unless it breaks one. */
function mendedBy(before: Result, after: Result): string[] {
  const statusOf = (id: string): string | undefined =>
    after.checks.find((check) => check.id === id)?.status;
  const isBroken = before.checks.some(
    ({ id, status }) => status === 'pass' && statusOf(id) !== 'pass' && statusOf(id) !== 'skipped',
  );
  // The check that stands for a mistake which was worked round goes with that mistake.
  const mended = before.checks.filter(
    ({ id, status }) =>
      status !== 'pass' && status !== 'skipped' && (statusOf(id) ?? 'pass') === 'pass',
  );
  const isUseful =
    after.verdict !== 'error' && !isBroken && mended.some(({ status }) => status === 'fail');
  return isUseful ? mended.map(({ id }) => id) : [];
}

/** Whether the sketch does just the same with nobody at its inputs. */
function isDeaf(
  { program, trace, workarounds }: Examined,
  trials: Trials,
  budget: Budget,
): boolean {
  const boots = bootsIn(trace.events).filter(({ stimuli }) => stimuli.length > 0);
  const setUp = program && trials.setUp({ program, workarounds, trial: { hangUs: HASTE.hangUs } });
  if (!setUp || boots.length === 0) return false;
  return boots.every((boot) => {
    const untilUs = Math.min(boot.lengthUs, DEAFNESS_US);
    const alone = replay(setUp, { ...boot, stimuli: [] }, untilUs, budget);
    return partingUs(alone, replay(setUp, boot, untilUs, budget)) === Infinity;
  });
}

async function findsFor(
  files: Files,
  sketch: Examined,
  repairs: Repair[],
  trials: Trials,
  budget: Budget,
): Promise<Find[]> {
  const { program, result, workarounds } = sketch;
  if (!program) return [];
  const start = {
    code: await Code.of(files),
    program,
    helped: workarounds,
    named: result.causes.flatMap(({ source = [] }) => source),
    taken: repairs.flatMap(({ edits }) => edits),
  };
  const passed = result.checks.filter(({ status }) => status === 'pass').map(({ id }) => id);
  if (workarounds.length === 0)
    return search({ ...start, workarounds }, passed, trials, budget, budget.total);
  // A mistake that was worked round shows only without that help, and any other only with it.
  const halfway = (budget.spent + budget.total) / 2;
  const bare = await search({ ...start, workarounds: [] }, [], trials, budget, halfway);
  return bare.length > 0
    ? bare
    : search({ ...start, workarounds }, passed, trials, budget, budget.total);
}

/** `onProgress` hears what share of the most work that it may take has been done. */
export async function repairsFor(
  handedIn: Files,
  examined: Examined,
  trials: Trials,
  onProgress?: (share: number) => void,
): Promise<Repair[]> {
  if (Object.values(handedIn).join('').length > LARGEST_BYTES) return [];
  const budget = new Budget(WORK, onProgress);
  const repairs: Repair[] = [];
  let [files, sketch] = [handedIn, examined];
  while (sketch.result.verdict === 'fail' && repairs.length < MOST_REPAIRS && !budget.isSpent) {
    const { length } = repairs;
    for (const { edit } of (await findsFor(files, sketch, repairs, trials, budget)).slice(
      0,
      MOST_CONFIRMED,
    )) {
      const mended = await trials.examine(applied(files, edit));
      budget.built();
      for (let play = 0; play < mended.plays; play++) budget.played(mended.trace);
      const mends = mendedBy(sketch.result, mended.result);
      if (mends.length === 0) continue;
      repairs.push({
        type: 'repair',
        kind: edit.kind,
        edits: linesOf(files, edit),
        mends,
        ...(mended.result.verdict === 'pass' && { isLast: true }),
        ...(isDeaf(sketch, trials, budget) && { wasDeaf: true }),
      });
      [files, sketch] = [applied(files, edit), mended];
      break;
    }
    if (repairs.length === length) break;
  }
  return repairs;
}
