import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../rig/common/package.ts';
import { loadProfile } from '../../rig/cli/labs.ts';
import { treeMegabytes } from './memory.ts';

const EDITS = 5;
const SAMPLE_EVERY_MS = 200;

const middle = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** From saving a sketch that the cache has not seen to its verdict: by a new command, and with --watch. */
export async function benchEdit(): Promise<Record<string, string>> {
  const folder = mkdtempSync(join(tmpdir(), 'simon-rig-bench-'));
  const sketch = join(folder, 'edited.ino');
  const reference = readFileSync(loadProfile().sketch ?? '', 'utf8');
  let edits = 0;
  const save = (): void =>
    writeFileSync(sketch, `${reference}\nvolatile int edits = ${edits++};\n`);
  const start = (...more: string[]): ChildProcessWithoutNullStreams =>
    spawn(
      process.execPath,
      [
        packagePath('scripts', 'launch.js'),
        'rig/cli/main.ts',
        '--sketch',
        sketch,
        '--out',
        join(folder, 'out'),
        ...more,
      ],
      { env: { ...process.env, SIMON_RIG_CACHE: join(folder, 'cache') } },
    );
  const verdict = async (child: ChildProcessWithoutNullStreams): Promise<void> => {
    while (!String((await once(child.stdout, 'data'))[0]).includes('Report:'));
  };
  const secondsFrom = async (act: () => ChildProcessWithoutNullStreams): Promise<number> => {
    save();
    const startMs = performance.now();
    await verdict(act());
    return (performance.now() - startMs) / 1000;
  };

  const firstS = await secondsFrom(start);
  const commandS: number[] = [];
  while (commandS.length < EDITS) commandS.push(await secondsFrom(start));

  save();
  const measured = start();
  measured.stdout.resume();
  let megabytes = 0;
  while (measured.exitCode === null) {
    megabytes = Math.max(megabytes, await treeMegabytes(measured.pid));
    await sleep(SAMPLE_EVERY_MS);
  }

  const watcher = start('--watch');
  await verdict(watcher);
  const watchS: number[] = [];
  while (watchS.length < EDITS) watchS.push(await secondsFrom(() => watcher));
  watcher.kill();
  await once(watcher, 'close');
  rmSync(folder, { recursive: true });
  return {
    'Edit to verdict': `${middle(commandS).toFixed(1)} s in ${megabytes.toFixed(0)} MB; ${firstS.toFixed(1)} s with an empty cache`,
    'Edit to verdict with --watch': `${middle(watchS).toFixed(2)} s`,
  };
}
