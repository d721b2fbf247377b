// Runs every fixture on both plans, and lists each status that differs from the known one. With
// --write, the new ones become the known ones. Names narrow it to the fixtures that contain one.
import { parseArgs } from 'node:util';
import { loadProfile } from '../rig/cli/labs.ts';
import { run } from '../rig/run/run.ts';
import { PLANS } from '../rig/trace/trace.ts';
import { FIXTURE_GAMES, fixturesOf } from './fixtures.ts';
import { differences, readStatuses, statusesOf, writeStatuses } from './statuses.ts';

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { write: { type: 'boolean' } },
});

let [runs, differing] = [0, 0];
for (const profileName of FIXTURE_GAMES) {
  const [profile, known] = [loadProfile(profileName), readStatuses(profileName)];
  for (const { name, path } of fixturesOf(profileName)) {
    if (names.length > 0 && !names.some((part) => name.includes(part))) continue;
    for (const plan of PLANS) {
      const now = statusesOf((await run({ profile, plan, seed: 1, sketch: path })).result);
      const changes = differences(known[name]?.[plan], now);
      known[name] = { ...known[name], [plan]: now };
      runs++;
      if (changes.length === 0) continue;
      differing++;
      console.log([`${profileName}/${name}, ${plan}:`, ...changes].join('\n  '));
    }
  }
  if (values.write) writeStatuses(profileName, known);
}
console.log(`${runs} runs, ${differing} differ`);
process.exitCode = differing > 0 && !values.write ? 1 : 0;
