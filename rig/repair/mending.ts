// An edit counts only once an ordinary build of it has been played, has mended checks, and has broken none.
import type { Result } from '../judge/result.ts';
import type { EventOf } from '../trace/events.ts';
import type { RepairEdit } from '../trace/repair.ts';
import { applied, asSplice, type Edit, type Files, linesOf } from './edit.ts';
import { bootsIn, partingUs, replay } from './replay.ts';
import { HASTE, isLikely } from './search.ts';
import type { Budget, ExaminedSketch, Trials } from './trials.ts';

const DEAFNESS_US = 60e6;

export type RepairEvent = EventOf<'repair'>;

/** The checks that the edit mends, if it mends a failure. Undefined if it breaks one. */
function mendedBy(before: Result, after: Result): string[] | undefined {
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
  if (after.verdict === 'error' || isBroken) return undefined;
  return mended.some(({ status }) => status === 'fail') ? mended.map(({ id }) => id) : [];
}

/** Whether the sketch does just the same with nobody at its inputs. */
function isDeaf(
  { program, trace, workarounds }: ExaminedSketch,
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

/** A sketch with the edits that have been borne out so far. */
export class Mending {
  readonly repairs: RepairEvent[] = [];
  /** The edit that made each repair. */
  readonly edits: Edit[] = [];
  files: Files;
  sketch: ExaminedSketch;
  /** Changes whose good is still hidden by another mistake. They stand only as part of the next repair. */
  #pending: RepairEdit[] = [];
  /** How the sketch fared without them. */
  #before: Result;
  readonly #trials: Trials;
  readonly #budget: Budget;

  constructor(files: Files, sketch: ExaminedSketch, trials: Trials, budget: Budget) {
    this.files = files;
    this.sketch = sketch;
    this.#before = sketch.result;
    this.#trials = trials;
    this.#budget = budget;
  }

  get passes(): boolean {
    return this.repairs.at(-1)?.isLast === true;
  }

  get changed(): RepairEvent['edits'] {
    return [...this.repairs.flatMap(({ edits }) => edits), ...this.#pending];
  }

  /** Keeps the first of these edits that an ordinary run bears out, or else one that does no harm. */
  async keepOneOf(edits: Edit[]): Promise<boolean> {
    let harmless: [Edit, ExaminedSketch] | undefined;
    for (const edit of edits) {
      const mended = await this.#examine(edit);
      const mends = mendedBy(this.#before, mended.result);
      if (mends?.length === 0 && isLikely(edit)) harmless ??= [edit, mended];
      if (!mends?.length) continue;
      const pending = this.#pending.splice(0);
      this.repairs.push({
        type: 'repair',
        kind: pending.length > 0 ? 'logic' : edit.kind,
        edits: [...pending, ...linesOf(this.files, edit)],
        mends,
        ...(mended.result.verdict === 'pass' && { isLast: true }),
        ...(isDeaf(this.sketch, this.#trials, this.#budget) && { wasDeaf: true }),
      });
      this.edits.push(edit);
      this.#before = mended.result;
      [this.files, this.sketch] = [applied(this.files, edit), mended];
      return true;
    }
    if (!harmless || this.#pending.length > 0 || this.sketch.workarounds.length > 0) return false;
    const [edit, mended] = harmless;
    this.#pending = linesOf(this.files, edit);
    [this.files, this.sketch] = [applied(this.files, edit), mended];
    return true;
  }

  /** Makes the changes of these repairs too, while each is borne out. */
  async repeat(repairs: RepairEvent[]): Promise<void> {
    for (const { kind, edits } of repairs) {
      const splices = edits.map((edit) => asSplice(this.files, edit));
      if (!(await this.keepOneOf([{ splices, kind, odds: 1 }]))) return;
    }
  }

  async #examine(edit: Edit): Promise<ExaminedSketch> {
    const examined = await this.#trials.examine(applied(this.files, edit));
    this.#budget.built();
    for (let play = 0; play < examined.plays; play++)
      this.#budget.played(examined.trace, examined.result.checks.length);
    return examined;
  }
}
