// Runs correct and faulty sketches through the emulated probes, each with one fault of the bench at a
// random moment, and lists every promise that the rig broke.
import { parseArgs } from 'node:util';
import { counted } from '../rig/common/text.ts';
import { drawTrial, tryFault } from '../testing/fault-campaign.ts';

/** Of the runs whose fault has ended, this share must get the verdict of a sound bench. */
const LEAST_KEPT = 0.9;

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '500' },
    seed: { type: 'string', default: '1' },
    out: { type: 'string' },
  },
});

const tally = new Map<string, number>();
let [broken, ended, kept] = [0, 0, 0];
for (let index = 0; index < Number(values.runs); index++) {
  const trial = drawTrial(Number(values.seed) + index);
  const { seed, lab, probe, fixture, withSource } = trial;
  const outDir = values.out && `${values.out}/${seed}`;
  const { fault, hasEnded, sound, result, problems } = await tryFault(trial, outDir);
  const isKept = result.verdict === sound.verdict;
  const row = `${fixture.fault ? 'faulty' : 'correct'} sketch, fault ${hasEnded ? 'ended' : 'stayed'}, ${result.verdict}`;
  tally.set(row, (tally.get(row) ?? 0) + 1);
  broken += problems.length;
  ended += Number(hasEnded);
  kept += Number(hasEnded && isKept);
  const what = `${lab}/${fixture.name}${withSource ? ' with its source' : ''}, ${probe}, ${fault}`;
  const lost = hasEnded && !isKept ? `, not ${sound.verdict}` : '';
  console.log([`seed ${seed}: ${what}: ${result.verdict}${lost}`, ...problems].join('\n  '));
}
for (const [row, count] of [...tally].sort()) console.log(`${row}: ${count}`);
console.log(`${kept} of the ${ended} runs whose fault ended kept their verdict`);
console.log(counted(broken, 'broken promise'));
process.exitCode = broken > 0 || kept < LEAST_KEPT * ended ? 1 : 0;
