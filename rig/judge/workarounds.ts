// Where a mistake hides the rest of a sketch, the virtual bench is changed to get past it.
import { printable } from '../common/text.ts';
import type { Signal } from '../profile/signal.ts';
import { derive } from '../spec/mistake.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Draft } from './draft.ts';
import type { Facts } from './facts.ts';
import { isLeftOut } from './hidden.ts';
import type { Match, Mistake, Played, Workaround } from './mistake.ts';
import { restated } from './statuses.ts';

export interface Experiment {
  workaround: Workaround;
  /** Nothing that was seen points to it, so another guess may fit better. */
  isGuess: boolean;
  /** Whether the lab works better in the run that was played with it. */
  helps(after: Played): boolean;
}

/** The profile's signals, with the wires as these workarounds have them. */
export function wiredSignals(signals: Signal[], workarounds: Workaround[]): Signal[] {
  const changes = workarounds.flatMap((each) => each.signals ?? []);
  return signals.map((signal) =>
    Object.assign({ ...signal }, ...changes.filter(({ name }) => name === signal.name)),
  );
}

const stallsIn = ({ drafts }: Played): number =>
  new Set(drafts.flatMap(({ stall }) => stall ?? [])).size;

/** More checks pass, or as many, and a scenario that was stuck gets to its end. */
function worksBetter(before: Played, after: Played): boolean {
  const gain = after.passed.length - before.passed.length;
  return gain > 0 || (gain === 0 && stallsIn(after) < stallsIn(before));
}

/** What the virtual bench might work round next, the likeliest first. */
export function experimentsFor(
  mistakes: Mistake[],
  before: Played,
  hasPassed: boolean,
): Experiment[] {
  return mistakes.flatMap(({ id, experiments, isConfirmed, chargedTo = 'wiring.pins' }) =>
    (hasPassed && isConfirmed !== 'always' ? [] : (experiments?.(before) ?? [])).map((change) => {
      const check = derive(chargedTo, { ...before, sign: change });
      return {
        workaround: { type: 'workaround', cause: id, check, ...change },
        isGuess: typeof isConfirmed === 'function' && change.signals !== undefined,
        helps: (after) =>
          isConfirmed === 'always' ||
          (worksBetter(before, after) && (isConfirmed?.(before, after, change) ?? true)),
      };
    }),
  );
}

/** Two workarounds of one kind, such as for both tables of pins, are for one mistake. Each misspelt line is its own, and so are the levels of outputs and of buttons. */
function merged(all: Workaround[]): Workaround[] {
  const wasMoved = all.some(({ cause }) => cause === 'wrong-pins');
  const byMistake = new Map<string, Workaround>();
  for (const each of all.flatMap(
    (one) => one.spellings?.map((line) => ({ ...one, spellings: [line] })) ?? one,
  )) {
    const cause = each.cause === 'swapped-pins' && wasMoved ? 'wrong-pins' : each.cause;
    const isInversion = each.signals?.some(({ active }) => active);
    const key = `${cause} ${isInversion ? each.check : each.spellings?.[0]?.meant}`;
    const earlier = byMistake.get(key);
    const changes = [...(earlier?.signals ?? []), ...(each.signals ?? [])];
    const signals = [...new Map(changes.map((change) => [change.name, change])).values()];
    byMistake.set(key, { ...(earlier ?? each), cause, signals });
  }
  return [...byMistake.values()];
}

const WIRING = 'the sketch uses the pins, the port and the spelling of the assignment';

/** Each mistake that the rig worked round fails one check, and hides no other. */
export function workedRound(
  mistakes: Mistake[],
  facts: Facts,
  settled: Draft[],
): { checks: Draft[]; matches: Match[] } {
  const checks = new Map(settled.map((check) => [check.id, check]));
  const matches = merged(eventsOf(facts.source, 'workaround')).flatMap((sign) => {
    const mistake = mistakes.find(({ id, instead }) => id === sign.cause && instead);
    const own = checks.get(sign.check) ?? restated({ id: sign.check, title: WIRING }, 'pass', '');
    if (!mistake || mistake.isAllowed?.(facts) || isLeftOut(own, facts.run.profile)) return [];
    const found = { ...facts, check: { ...own, missed: [] }, sign };
    const did = `The rig ${derive(mistake.instead, found)}, and marked the rest.`;
    const evidence = `${derive(mistake.evidence, found)} ${did}`;
    if (own.status !== 'fail') checks.set(own.id, restated(own, 'fail', printable(evidence)));
    return { mistake: { ...mistake, evidence }, found, checks: [found.check] };
  });
  return { checks: [...checks.values()], matches };
}
