import type { Program } from '../simulator/program.ts';
import type { Edit } from './edit.ts';
import type { Switcher } from './switched.ts';
import type { Budget, Trials } from './trials.ts';

const MOST_BUILDS = 4;

export interface Batch {
  program: Program;
  /** By the number that chooses each. 0 chooses none. */
  edits: Map<number, Edit>;
}

/** With no lines, a trial spends no time on saying where it is. Only they tell a library's `delay()`, though. */
const unplaced = (program: Program): Program =>
  'lines' in program && !program.usesLibraries ? { ...program, lines: [], loops: [] } : program;

/** One build that holds all of these edits, less those that do not compile. */
export async function buildBatch(
  edits: Edit[],
  switcher: Switcher,
  trials: Trials,
  budget: Budget,
): Promise<Batch | undefined> {
  const byPlace = edits.toSorted((a, b) => (a.splices[0]?.start ?? 0) - (b.splices[0]?.start ?? 0));
  const left = new Map(byPlace.map((edit, index) => [index + 1, edit]));
  for (let builds = 0; builds < MOST_BUILDS && left.size > 0; builds++) {
    const { files, owners } = switcher.write(left);
    const { program, event } = await trials.build(files, 'switched');
    budget.built(program ? left.size : left.size / 3);
    if (program) return { program: unplaced(program), edits: left };
    const { size } = left;
    for (const { file = '', line = 0 } of event.diagnostics)
      left.delete(owners[file]?.[line - 1] ?? 0);
    if (left.size < size) continue;
    // The error is at a use of a value that the compiler must know.
    for (const [number, edit] of left) if (switcher.isGlobal(edit)) left.delete(number);
    if (left.size === size) break;
  }
  return undefined;
}
