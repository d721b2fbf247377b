// Which scenarios a check reads shows only as it runs, and it stops at the first that is not there.
import type { Bench } from '../bench/bench.ts';
import { groupOf, isAmong } from '../judge/result.ts';
import { type PlayOptions, playScenarios } from '../scenario/play-scenarios.ts';
import { asId } from '../spec/ids.ts';
import { runOwnChecks } from '../spec/own-specs.ts';
import { readRun } from '../spec/run.ts';
import type { Recorder } from './recorder.ts';

export interface Choice {
  /** The ids of the only checks that matter. Absent: all. */
  chosen?: string[];
}

/** Plays the scenarios that the chosen checks read, and those that they depend on. */
export async function playChosen(
  options: PlayOptions & Choice,
  bench: Bench,
  recorder: Recorder,
): Promise<void> {
  const { profile, chosen, signal } = options;
  // That a sketch never hangs is shown only by all of them.
  if (!chosen || chosen.some((id) => groupOf({ id }) === 'nonblocking'))
    return playScenarios(options, bench, recorder);
  for (;;) {
    const run = readRun(recorder.soFar({}), profile);
    const findings = await runOwnChecks(run, signal);
    const premises = findings.flatMap(({ id, dependsOn }) =>
      chosen.includes(id) ? dependsOn : [],
    );
    const lacking = findings
      .filter((finding) => isAmong(finding, [...chosen, ...premises.map(asId)]))
      .flatMap(({ scenarios }) => scenarios.filter((id) => !run.takes.has(id)));
    const { length } = recorder.trace.events;
    await playScenarios(options, bench, recorder, [...new Set(lacking)]);
    if (recorder.trace.events.length === length) return;
  }
}
