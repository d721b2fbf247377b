// Runs sketches with known verdicts under many seeds, and lists every surprise.
import { parseArgs } from 'node:util';
import { loadProfile } from '../rig/cli/labs.ts';
import { run } from '../rig/run/run.ts';
import {
  FIXTURE_GAMES,
  fixturesOf,
  gamePath,
  OTHER_GAMES,
  readFixtures,
  surprisesIn,
} from './fixtures.ts';

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: 'string', default: '20' },
    profile: { type: 'string' },
    folder: { type: 'string' },
  },
});

let [runs, surprised] = [0, 0];
for (const name of values.profile ? [values.profile] : [...FIXTURE_GAMES, ...OTHER_GAMES]) {
  const profile = loadProfile(OTHER_GAMES.includes(name) ? gamePath(name) : name);
  for (const fixture of values.folder ? readFixtures(values.folder) : fixturesOf(name)) {
    if (names.length > 0 && !names.some((part) => fixture.name.includes(part))) continue;
    for (let seed = 1; seed <= Number(values.seeds); seed++) {
      const { result } = await run({ profile, plan: 'full', seed, sketch: fixture.path });
      const surprises = surprisesIn(result, fixture);
      runs++;
      if (surprises.length === 0) continue;
      surprised++;
      console.log([`${name}/${fixture.name}, seed ${seed}:`, ...surprises].join('\n  '));
      break;
    }
  }
}
console.log(`${runs} runs, ${surprised} sketches with a surprise`);
process.exitCode = surprised > 0 ? 1 : 0;
