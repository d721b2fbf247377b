import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { loadProfile } from '../../rig/cli/labs.ts';
import { packagePath } from '../../rig/common/package.ts';
import { examplePath, FIXTURE_GAMES, fixturesOf, gamePath, OTHER_GAMES } from '../fixtures.ts';

/** `init --from` on each game's solution and correct fixtures, and on a sketch that is no game. */
export async function benchLearn(): Promise<Record<string, string>> {
  const folder = await mkdtemp(join(tmpdir(), 'simon-rig-bench-'));
  const labs = [...FIXTURE_GAMES, ...OTHER_GAMES.map(gamePath), examplePath('console')].map(
    (name) => loadProfile(name),
  );
  const times: { sketch: string; seconds: number }[] = [];
  try {
    for (const { name, board, sketch: solution = '' } of labs) {
      const others = OTHER_GAMES.includes(name)
        ? fixturesOf(name).filter(({ fault }) => !fault)
        : [];
      for (const { name: sketch, path } of [{ name: 'solution', path: solution }, ...others]) {
        const init = [
          'init',
          join(folder, `${times.length}.yaml`),
          '--from',
          path,
          '--board',
          board.id,
        ];
        const startMs = performance.now();
        await promisify(execFile)(process.execPath, [
          packagePath('dist', 'rig', 'cli', 'main.js'),
          ...init,
        ]);
        times.push({ sketch: `${name}/${sketch}`, seconds: (performance.now() - startMs) / 1000 });
      }
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  times.sort((a, b) => a.seconds - b.seconds);
  return {
    [`The median of ${times.length} sketches`]: `${times[times.length >> 1]?.seconds.toFixed(1)} s`,
    'The slowest': `${times.at(-1)?.seconds.toFixed(1)} s, ${times.at(-1)?.sketch}`,
  };
}
