import { execFile } from 'node:child_process';
import { appendFile, cp, mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Piscina } from 'piscina';
import { packagePath } from '../../rig/common/package.ts';
import { defaultJobs } from '../../rig/grade/pool.ts';
import { readSketch } from '../../rig/simulator/sketch-source.ts';
import { fixturesOf } from '../fixtures.ts';
import { treeMegabytes } from './memory.ts';

const SAMPLE_EVERY_MS = 500;
const execute = promisify(execFile);

/** A folder for each student: the Simon fixtures in turn, each with a line that no other has. */
async function writeClass(folder: string, size: number): Promise<string[]> {
  const fixtures = fixturesOf('simon');
  const sketches: string[] = [];
  for (let student = 0; student < size; student++) {
    // A stride that is prime spreads a small class over all the fixtures.
    const { path = '' } = fixtures[(student * 37) % fixtures.length] ?? {};
    const sketch = join(folder, `student-${student}`);
    const isFile = (await stat(path)).isFile();
    await cp(path, isFile ? join(sketch, basename(path)) : sketch, { recursive: true });
    const { main } = await readSketch(sketch);
    await appendFile(join(sketch, main), `\nvolatile long studentNumber = ${student};\n`);
    sketches.push(sketch);
  }
  return sketches;
}

async function compileSeconds(sketches: string[], cache: string): Promise<number> {
  const startMs = performance.now();
  const pool = new Piscina({
    filename: new URL('compile-worker.js', import.meta.url).href,
    env: { ...process.env, SIMON_RIG_CACHE: cache },
    minThreads: defaultJobs(),
    maxThreads: defaultJobs(),
    atomics: 'disabled',
  });
  await Promise.all(sketches.map((sketch) => pool.run(sketch)));
  await pool.destroy();
  return (performance.now() - startMs) / 1000;
}

async function grade(download: string): Promise<{ seconds: number; megabytes: number }> {
  const out = `${download}-out`;
  const args = [packagePath('dist', 'rig', 'cli', 'main.js'), 'grade', download, '--out', out];
  const env = { ...process.env, SIMON_RIG_CACHE: `${download}-cache` };
  const startMs = performance.now();
  const running = execute(process.execPath, args, { env });
  let megabytes = 0;
  while (!(await Promise.race([running, sleep(SAMPLE_EVERY_MS)]))) {
    megabytes = Math.max(megabytes, await treeMegabytes(running.child.pid));
  }
  const seconds = (performance.now() - startMs) / 1000;
  await rm(out, { recursive: true });
  return { seconds, megabytes };
}

/** Grades a class from a cold cache, beside compiling it alone, and then a class `times` as large. */
export async function benchGrade(size = 120, times = 10): Promise<Record<string, string>> {
  const folder = await mkdtemp(join(tmpdir(), 'simon-rig-bench-'));
  try {
    const sketches = await writeClass(join(folder, 'small'), size);
    const compiledSeconds = await compileSeconds(sketches, join(folder, 'cache'));
    const small = await grade(join(folder, 'small'));
    const figures = {
      [`Grading ${size} sketches, ${defaultJobs()} at a time`]:
        `${small.seconds.toFixed(0)} s, ${(small.seconds / compiledSeconds).toFixed(2)} x the ` +
        `${compiledSeconds.toFixed(0)} s of compiling alone; ${small.megabytes.toFixed(0)} MB`,
    };
    if (times <= 1) return figures;
    await writeClass(join(folder, 'large'), size * times);
    const large = await grade(join(folder, 'large'));
    figures[`Grading ${size * times} sketches`] =
      `${large.seconds.toFixed(0)} s, ${(large.seconds / small.seconds).toFixed(1)} x the ${size}; ` +
      `${large.megabytes.toFixed(0)} MB`;
    return figures;
  } finally {
    await rm(folder, { recursive: true });
  }
}
