// Judges each fixture on the virtual bench and through the emulated probe, and lists every check on
// which the two disagree, and every LED edge that lies further from the truth than it may. Names given
// as arguments narrow it to the fixtures that contain one.
import { parseArgs } from 'node:util';
import { loadProfile } from '../rig/cli/labs.ts';
import type { ProbeId } from '../rig/probe/ids.ts';
import type { Plan } from '../rig/trace/trace.ts';
import { compareBenches } from '../testing/emulated-campaigns.ts';
import { FIXTURE_GAMES, fixturesOf } from './fixtures.ts';

/** An edge with a wider bound was polled, or made up for from a later report. */
const STAMPED_BOUND_US = 150;
const STAMPED_TARGET_US = 100;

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

let [sketches, checks, differing, edgeCount, astray, worstUs] = [0, 0, 0, 0, 0, 0];
for (const name of values.profile ? [values.profile] : FIXTURE_GAMES) {
  for (const fixture of fixturesOf(name)) {
    if (names.length > 0 && !names.some((part) => fixture.name.includes(part))) continue;
    const { compared, differences, edges } = await compareBenches({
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
    edgeCount += edges.length;
    const strays: string[] = [];
    for (const { offUs, errorUs } of edges) {
      const isStamped = errorUs <= STAMPED_BOUND_US;
      if (isStamped) worstUs = Math.max(worstUs, offUs);
      if (offUs > errorUs || (isStamped && offUs > STAMPED_TARGET_US))
        strays.push(`an LED edge is ${offUs.toFixed(0)} µs off, with a bound of ${errorUs} µs`);
    }
    astray += strays.length;
    console.log(
      [`${name}/${fixture.name}: ${compared} checks`, ...differences, ...strays].join('\n  '),
    );
  }
}
console.log(`${sketches} sketches, ${checks} checks that both benches see, ${differing} differ`);
console.log(
  `${edgeCount} LED edges, ${astray} too far off; the worst stamp is ${worstUs.toFixed(0)} µs off`,
);
process.exitCode = differing + astray > 0 ? 1 : 0;
