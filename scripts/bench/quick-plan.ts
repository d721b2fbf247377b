import { loadProfile } from '../../rig/cli/labs.ts';
import { run } from '../../rig/run/run.ts';
import { runEmulated } from '../../testing/emulated-run.ts';

const SEEDS = 8;

/**
 * The quick plan through the emulated probe, from the opening of the port, beside the same plan on
 * the virtual bench, which adds no time to the game's own. The two boards draw other sequences, so
 * each figure is a mean over several seeds.
 */
export async function benchQuickPlan(): Promise<Record<string, string>> {
  let [probeS, gameS] = [0, 0];
  for (let seed = 1; seed <= SEEDS; seed++) {
    probeS += (await runEmulated({ seed })).tookUs / 1e6 / SEEDS;
    gameS +=
      (await run({ profile: loadProfile(), plan: 'quick', seed })).result.playedMs / 1000 / SEEDS;
  }
  return {
    'Quick plan through --port': `${probeS.toFixed(1)} s, ${(probeS / gameS).toFixed(2)} x the game's own ${gameS.toFixed(1)} s`,
  };
}
