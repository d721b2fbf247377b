import type { Bench } from '../bench/bench.ts';
import { Random } from '../common/random.ts';
import type { Profile } from '../profile/profile.ts';
import type { Step, StepResult } from '../spec/board.ts';
import type { Outline } from '../spec/own-messages.ts';
import { driveScenario, outlineOf } from '../spec/own-specs.ts';
import type { Ability } from '../trace/abilities.ts';
import { LAB_CAPS } from '../trace/thinner.ts';
import type { Plan } from '../trace/trace.ts';
import { abilityFor, Director, type Stage, startSketch } from './director.ts';
import type { Journal } from './journal.ts';
import { Watcher } from './watcher.ts';

export interface PlayOptions<Lab extends Profile = Profile> {
  profile: Lab;
  plan: Plan;
  seed: number;
  signal?: AbortSignal;
  onProgress?: (text: string) => void;
}

/** A scenario that is only being read for its needs is given up after so many steps. */
const MOST_DRY_STEPS = 2000;

async function playScenario(
  { id, digest, place, rolloverUs }: Outline['scenarios'][number],
  stage: Stage,
  { seed, signal }: PlayOptions,
): Promise<void> {
  const { profile, bench, journal, watcher } = stage;
  journal.add({ type: 'scenario', id, digest });
  const isClockFit = rolloverUs === undefined || bench.can.includes('set-clock');
  const start = isClockFit ? await startSketch(stage, { rolloverUs }) : undefined;
  if (!start) {
    const lacks = isClockFit ? 'reset' : 'set-clock';
    return journal.add({ type: 'scenario-end', us: Math.floor(bench.earliestUs()), lacks });
  }
  journal.add({ type: 'caption', us: watcher.reset?.us ?? start.us, title: id });
  journal.add({ type: 'mark', ...start });

  const director = new Director(stage, start.us, place);
  const broke = await driveScenario(
    profile,
    { id, seed },
    {
      signal,
      onStep: (step) => director.perform(step),
    },
  );
  await director.finish();
  journal.add({
    type: 'scenario-end',
    us: director.nowUs,
    ...(director.cut ?? (broke && { broke })),
  });
  await director.tidyUp();
  // The test pulls a line low, so it comes where no check looks.
  if (!director.cut?.lacks) await bench.testPullUps();
}

/** Plays each of the lab's scenarios from a reset, or those named, in that order. It judges nothing. */
export async function playScenarios(
  options: PlayOptions,
  bench: Bench,
  journal: Journal,
  only?: string[],
): Promise<void> {
  const { profile, seed, signal, onProgress } = options;
  const { scenarios: all } = await outlineOf(profile, signal);
  const scenarios = only?.flatMap((id) => all.filter((each) => each.id === id)) ?? all;
  if (scenarios.length > 0) journal.limitTo(LAB_CAPS);
  for (const [index, scenario] of scenarios.entries()) {
    onProgress?.(`Scenario ${index + 1} of ${scenarios.length}: ${scenario.id}`);
    const watcher = new Watcher(bench, journal, signal);
    await playScenario(
      scenario,
      { profile, bench, journal, watcher, random: new Random(seed) },
      options,
    );
  }
}

/** What each scenario asks of a bench, found by running it on a board that grants every wait at once. */
export async function needsOfScenarios(
  profile: Profile,
): Promise<{ id: string; needs: Ability[] }[]> {
  const found: { id: string; needs: Ability[] }[] = [];
  for (const { id, rolloverUs } of (await outlineOf(profile)).scenarios) {
    const needs = new Set<Ability | undefined>(rolloverUs === undefined ? [] : ['set-clock']);
    let steps = 0;
    const onStep = async (step: Step): Promise<StepResult | undefined> => {
      needs.add(abilityFor(step, profile));
      const text = step.do === 'line' && typeof step.wanted === 'string' ? step.wanted : '';
      return ++steps > MOST_DRY_STEPS ? undefined : { us: steps, errorUs: 0, text };
    };
    await driveScenario(profile, { id, seed: 0 }, { onStep });
    found.push({ id, needs: [...needs].filter((need) => need !== undefined) });
  }
  return found;
}
