// Holds the marks, causes and lines of a set of sketches against their labels.
import { parseArgs } from 'node:util';
import { loadProfile } from '../rig/cli/labs.ts';
import { packagePath } from '../rig/common/package.ts';
import { run } from '../rig/run/run.ts';
import { outsideBy, readFixtures } from './fixtures.ts';

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    folder: { type: 'string', default: packagePath('fixtures', 'banded') },
    profile: { type: 'string', default: 'simon' },
    seed: { type: 'string', default: '1' },
  },
});

const TARGETS = {
  'correct sketches that pass': 100,
  'faulty sketches that fail': 100,
  'marks in their band': 90,
  'marks within 10 of their band': 100,
  'mistakes whose first line is right': 70,
  'first lines that are true': 85,
  'small mistakes whose repair passes': 65,
};
const tallies = new Map<string, boolean[]>();
const searchesMs: number[] = [];

const profile = loadProfile(values.profile);
for (const { name, path: sketch, fault } of readFixtures(values.folder)) {
  if (names.length > 0 && !names.includes(name)) continue;
  let verdictMs: number | undefined;
  const repair = { isShown: true, onVerdict: () => (verdictMs = performance.now()) };
  const { result } = await run({
    profile,
    plan: 'full',
    seed: Number(values.seed),
    sketch,
    repair,
  });
  if (verdictMs !== undefined) searchesMs.push(performance.now() - verdictMs);
  const misses: string[] = [];
  const tally = (figure: keyof typeof TARGETS, holds: boolean): void => {
    tallies.set(figure, [...(tallies.get(figure) ?? []), holds]);
    if (!holds) misses.push(figure);
  };
  const { band, isSmall, mistakes = [] } = fault ?? {};
  if (!band) tally('correct sketches that pass', result.verdict === 'pass');
  else {
    const firstLines = result.causes.flatMap(({ source }) => source?.[0]?.line ?? []);
    tally('faulty sketches that fail', result.verdict === 'fail');
    tally('marks in their band', outsideBy(result, band) === 0);
    tally('marks within 10 of their band', outsideBy(result, band) <= 10);
    for (const { lines } of mistakes.filter((each) => each.lines.length > 0))
      tally(
        'mistakes whose first line is right',
        firstLines.some((line) => lines.includes(line)),
      );
    for (const line of firstLines)
      tally(
        'first lines that are true',
        mistakes.some(({ lines }) => lines.includes(line)),
      );
    if (isSmall)
      tally(
        'small mistakes whose repair passes',
        result.causes.some(({ tested }) => tested?.isLast),
      );
  }
  console.log(`${name}: ${result.mark?.mark} of ${band?.join(' to ') ?? 100}`);
  for (const { what, lines } of mistakes) console.log(`  has   ${what} @${lines.join()}`);
  for (const { id, title, source = [], repair: tested } of result.causes) {
    console.log(`  shown ${id}: ${title} @${source.map(({ line }) => line).join()}`);
    for (const { after } of tested?.edits ?? [])
      console.log(`        ${JSON.stringify(after.trim())}`);
  }
  for (const figure of misses) console.log(`  NOT AMONG the ${figure}`);
}

for (const [figure, target] of Object.entries(TARGETS)) {
  const all = tallies.get(figure) ?? [];
  const held = all.filter(Boolean).length;
  console.log(`${held} of ${all.length} ${figure}; the target is ${target} %`);
  if (held * 100 < target * all.length) process.exitCode = 1;
}
const [medianMs = 0, mostMs = 0] = [0.5, 1].map(
  (share) => searchesMs.sort((a, b) => a - b)[Math.floor(share * (searchesMs.length - 1))],
);
console.log(
  `A search took ${medianMs.toFixed(0)} ms at the median, and ${mostMs.toFixed(0)} at most.`,
);
