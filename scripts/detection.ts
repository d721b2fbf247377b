// Runs every faulty fixture on each bench and plan, and writes the tables of docs/detection.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { packagePath } from '../rig/common/package.ts';
import { GAME_GROUPS } from '../rig/game/mistakes/case.ts';
import type { Verdict } from '../rig/judge/result.ts';
import { loadProfile } from '../rig/cli/labs.ts';
import { run } from '../rig/run/run.ts';
import { runEmulated } from '../testing/emulated-run.ts';
import { FIXTURE_GAMES, fixturesOf } from './fixtures.ts';

const PAGE = packagePath('docs', 'detection.md');
const COLUMNS = ['Virtual, `full`', 'Virtual, `quick`', 'Probe, `quick`', 'Probe, `full`'];

interface Row {
  name: string;
  group: string;
  /** Absent where the sketch does not build, and so reaches no board. */
  verdicts: (Verdict | undefined)[];
}

async function rowsOf(profileName: string): Promise<Row[]> {
  const profile = loadProfile(profileName);
  const rows: Row[] = [];
  for (const { name, path: sketch, fault } of fixturesOf(profileName)) {
    const [group] = fault?.fails ?? [];
    if (!fault || !group) continue;
    const virtual = async (plan: 'quick' | 'full'): Promise<Verdict> =>
      (await run({ profile, plan, seed: 1, sketch })).result.verdict;
    const probe = async (plan: 'quick' | 'full'): Promise<Verdict | undefined> =>
      group === 'build' ? undefined : (await runEmulated({ profile, plan, sketch })).result.verdict;
    const quick = await probe('quick');
    const verdicts = [
      await virtual('full'),
      await virtual('quick'),
      quick,
      quick === 'fail' ? quick : await probe('full'),
    ];
    console.log(`${profileName}/${name}: ${verdicts.join(' ')}`);
    rows.push({ name, group, verdicts });
  }
  return rows;
}

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function section(profileName: string, rows: Row[]): string {
  const caught = (among: Row[], column: number): string =>
    among.every(({ verdicts }) => !verdicts[column])
      ? 'no board'
      : String(among.filter(({ verdicts }) => verdicts[column] === 'fail').length);
  const byGroup = ['build', ...GAME_GROUPS, 'nonblocking']
    .map((group) => ({
      group,
      among: rows.filter((row) => row.group === group),
    }))
    .filter(({ among }) => among.length > 0)
    .map(({ group, among }) => [
      group,
      String(among.length),
      ...COLUMNS.map((_, column) => caught(among, column)),
    ]);
  const missed = rows
    .filter(({ verdicts }) => verdicts.some((verdict) => verdict && verdict !== 'fail'))
    .map(({ name, verdicts }) => [name, ...verdicts.map(String)]);
  const rest =
    missed.length > 0
      ? `The faults that some run did not fail:\n\n${table(['Sketch', ...COLUMNS], missed)}\n`
      : '';
  return `## ${profileName}\n\n${table(['Group at fault', 'Sketches', ...COLUMNS], byGroup)}\n\n${rest}`;
}

const sections: string[] = [];
for (const name of FIXTURE_GAMES.toReversed()) sections.push(section(name, await rowsOf(name)));
const [introduction] = readFileSync(PAGE, 'utf8').split('\n## ');
const options = { ...(await resolveConfig(PAGE)), filepath: PAGE };
writeFileSync(PAGE, await format([introduction, ...sections].join('\n'), options));
