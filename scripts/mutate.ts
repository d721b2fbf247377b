// Changes the correct sketches in small ways, and lists the changes that still pass.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { parse } from 'yaml';
import { packagePath } from '../rig/common/package.ts';
import { Random } from '../rig/common/random.ts';
import { loadProfile } from '../rig/cli/labs.ts';
import { type Outcome, run } from '../rig/run/run.ts';
import { readSketch } from '../rig/simulator/sketch-source.ts';
import { eventsOf } from '../rig/trace/trace.ts';
import { fixturesOf } from './fixtures.ts';
import { type Mutant, mutantsOf } from './mutants.ts';

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { each: { type: 'string', default: '8' } },
});
const profile = loadProfile();
const reasons = parse(
  readFileSync(packagePath('fixtures', 'simon', 'survivors.yaml'), 'utf8'),
) as Record<string, string>;
const folder = mkdtempSync(join(tmpdir(), 'mutants-'));

function play(text: string): Promise<Outcome> {
  writeFileSync(join(folder, 'mutant.ino'), text);
  return run({ profile, plan: 'full', seed: 1, sketch: join(folder, 'mutant.ino') });
}

function sample(mutants: Mutant[], count: number): Mutant[] {
  const random = new Random(1);
  const ranked = mutants
    .map((mutant) => ({ mutant, rank: random.next() }))
    .sort((a, b) => a.rank - b.rank);
  return ranked.slice(0, count).map(({ mutant }) => mutant);
}

const onTheWires = ({ trace }: Outcome): unknown[] =>
  (['output', 'flicker', 'line', 'pull-up'] as const).map((type) => eventsOf(trace.events, type));

const sketches = [
  { name: 'reference', path: profile.sketch ?? '', count: Infinity },
  ...fixturesOf(profile.name)
    .filter(({ fault, path }) => !fault && path.endsWith('.ino'))
    .map((fixture) => ({ ...fixture, count: Number(values.each) })),
];
const tally = {
  'do not build': 0,
  fail: 0,
  'change nothing on the wires': 0,
  'pass for a stated reason': 0,
  'pass unexplained': 0,
};
for (const { name, path, count } of sketches.filter(
  (sketch) => names.length === 0 || names.includes(sketch.name),
)) {
  const { files, main } = await readSketch(path);
  const text = files[main] ?? '';
  const original = onTheWires(await play(text));
  for (const mutant of sample(await mutantsOf(text), count)) {
    const outcome = await play(mutant.text);
    const key = `${name}:${mutant.line}:${mutant.change}`;
    if (outcome.result.verdict === 'fail') {
      tally[outcome.result.causes[0]?.id === 'compile-error' ? 'do not build' : 'fail']++;
      continue;
    }
    const isSame = isDeepStrictEqual(onTheWires(outcome), original);
    tally[
      isSame
        ? 'change nothing on the wires'
        : reasons[key]
          ? 'pass for a stated reason'
          : 'pass unexplained'
    ]++;
    const reason = isSame
      ? 'Every edge and line is as before.'
      : (reasons[key] ?? `UNEXPLAINED (${outcome.result.verdict})`);
    console.log(`${key}\n  ${text.split('\n')[mutant.line - 1]?.trim()}\n  ${reason}`);
  }
}
rmSync(folder, { recursive: true });
console.log(
  Object.entries(tally)
    .map(([what, count]) => `${count} ${what}`)
    .join(', '),
);
process.exitCode = tally['pass unexplained'] > 0 ? 1 : 0;
