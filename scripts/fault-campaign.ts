// Runs correct and faulty sketches through the emulated probe, first with faults in the link at
// random moments and then with none, and lists every promise that the rig broke.
import { parseArgs } from 'node:util';
import { counted } from '../rig/common/text.ts';
import type { ProbeId } from '../rig/probe/ids.ts';
import { brokenPromises, drawTrial } from '../testing/emulated-campaigns.ts';

const { values } = parseArgs({
  options: {
    probe: { type: 'string', default: 'uno' },
    faulted: { type: 'string', default: '100' },
    clean: { type: 'string', default: '50' },
    seed: { type: 'string', default: '1' },
    out: { type: 'string' },
  },
});

let broken = 0;
for (const kind of ['faulted', 'clean'] as const) {
  const verdicts = new Map<string, number>();
  for (let index = 0; index < Number(values[kind]); index++) {
    const seed = Number(values.seed) + index;
    const trial = drawTrial(seed, kind, values.probe as ProbeId);
    const { verdict, plan, problems } = await brokenPromises(
      trial,
      values.out && `${values.out}/${kind}-${seed}`,
    );
    const tally = `${trial.fixture.fault ? 'faulty' : 'correct'} sketch, ${plan} plan, ${verdict}`;
    verdicts.set(tally, (verdicts.get(tally) ?? 0) + 1);
    broken += problems.length;
    console.log(
      [
        `seed ${seed}: ${[trial.fixture.name, ...trial.faults].join(' ')}: ${plan} plan, ${verdict}`,
        ...problems,
      ].join('\n  '),
    );
  }
  for (const [tally, count] of [...verdicts].sort())
    console.log(`${kind} runs of a ${tally}: ${count}`);
}
console.log(counted(broken, 'broken promise'));
process.exitCode = broken > 0 ? 1 : 0;
