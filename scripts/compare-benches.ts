// Judges each fixture on the virtual bench and through the emulated probe, and lists every check on
// which the two disagree. Names given as arguments narrow it to the fixtures that contain one.
import { parseArgs } from 'node:util';
import { BUILT_IN_PROFILES, loadProfile } from '../rig/cli/labs.ts';
import type { ProbeId } from '../rig/probe/ids.ts';
import type { Plan } from '../rig/trace/trace.ts';
import { compareBenches } from '../testing/emulated-campaigns.ts';
import { fixturesOf } from './fixtures.ts';

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    profile: { type: 'string' },
    probe: { type: 'string', default: 'uno' },
    plan: { type: 'string', default: 'quick' },
    seed: { type: 'string', default: '1' },
    out: { type: 'string' },
  },
});

let [sketches, checks, differing] = [0, 0, 0];
for (const name of values.profile ? [values.profile] : BUILT_IN_PROFILES) {
  for (const fixture of fixturesOf(name)) {
    if (names.length > 0 && !names.some((part) => fixture.name.includes(part))) continue;
    const { compared, differences } = await compareBenches({
      profile: loadProfile(name),
      probe: values.probe as ProbeId,
      sketch: fixture.path,
      plan: values.plan as Plan,
      seed: Number(values.seed),
      outDir: values.out && `${values.out}/${name}/${fixture.name}`,
    });
    sketches += Math.sign(compared);
    checks += compared;
    differing += differences.length;
    console.log([`${name}/${fixture.name}: ${compared} checks`, ...differences].join('\n  '));
  }
}
console.log(`${sketches} sketches, ${checks} checks that both benches see, ${differing} differ`);
process.exitCode = differing > 0 ? 1 : 0;
