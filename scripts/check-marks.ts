// Holds the marks, causes and lines of a set of sketches against their labels.
import { parseArgs } from 'node:util';
import { loadProfile } from '../rig/cli/labs.ts';
import { packagePath } from '../rig/common/package.ts';
import { type Cause, groupOf, type Result } from '../rig/judge/result.ts';
import { run } from '../rig/run/run.ts';
import { type Fixture, outsideBy, readFixtures } from './fixtures.ts';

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
  'mistakes shown by a cause of their own': 90,
  'first causes that fit a mistake': 90,
  'mistakes with a right line': 75,
};
const tallies = new Map<string, boolean[]>();

/** Each cause stands for at most one mistake: by its line if it can, or else by its checks' group. */
function matched(result: Result, { fault }: Fixture): { cause?: Cause; hasLine?: boolean }[] {
  const left = new Set(result.causes.filter(({ isAlternative }) => !isAlternative));
  const take = (fits: (cause: Cause) => boolean): Cause | undefined => {
    const cause = [...left].find(fits);
    if (cause) left.delete(cause);
    return cause;
  };
  const mistakes = fault?.mistakes ?? [];
  const byLine = mistakes.map(({ lines }) =>
    take(({ source = [] }) => source.some(({ line }) => lines.includes(line))),
  );
  return mistakes.map(({ group, lines }, at) => ({
    cause: byLine[at] ?? take(({ checks }) => checks.some((id) => groupOf({ id }) === group)),
    hasLine: lines.length > 0 ? !!byLine[at] : undefined,
  }));
}

const profile = loadProfile(values.profile);
for (const fixture of readFixtures(values.folder)) {
  const { name, path: sketch, fault } = fixture;
  if (names.length > 0 && !names.includes(name)) continue;
  const { result } = await run({ profile, plan: 'full', seed: Number(values.seed), sketch });
  const misses: string[] = [];
  const tally = (figure: keyof typeof TARGETS, holds: boolean): void => {
    tallies.set(figure, [...(tallies.get(figure) ?? []), holds]);
    if (!holds) misses.push(figure);
  };
  if (!fault?.band) tally('correct sketches that pass', result.verdict === 'pass');
  else {
    const matches = matched(result, fixture);
    tally('faulty sketches that fail', result.verdict === 'fail');
    tally('marks in their band', outsideBy(result, fault.band) === 0);
    tally('marks within 10 of their band', outsideBy(result, fault.band) <= 10);
    tally(
      'first causes that fit a mistake',
      matches.some(({ cause }) => cause && cause === result.causes[0]),
    );
    for (const { cause, hasLine } of matches) {
      tally('mistakes shown by a cause of their own', !!cause);
      if (hasLine !== undefined) tally('mistakes with a right line', hasLine);
    }
  }
  console.log(`${name}: ${result.mark?.mark} of ${fault?.band?.join(' to ') ?? 100}`);
  for (const { what, lines } of fault?.mistakes ?? [])
    console.log(`  has   ${what} @${lines.join()}`);
  for (const { id, title, source = [] } of result.causes)
    console.log(`  shown ${id}: ${title} @${source.map(({ line }) => line).join()}`);
  for (const figure of misses) console.log(`  NOT AMONG the ${figure}`);
}

for (const [figure, target] of Object.entries(TARGETS)) {
  const all = tallies.get(figure) ?? [];
  const held = all.filter(Boolean).length;
  console.log(`${held} of ${all.length} ${figure}; the target is ${target} %`);
  if (held * 100 < target * all.length) process.exitCode = 1;
}
