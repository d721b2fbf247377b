import { execFile } from 'node:child_process';
import { appendFile, cp, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Piscina } from 'piscina';
import { packagePath } from '../../rig/common/package.ts';
import { defaultJobs } from '../../rig/grade/pool.ts';
import { readSketch } from '../../rig/simulator/sketch-source.ts';
import { fixturesOf } from '../fixtures.ts';
import { processTree } from './memory.ts';
import { RELEASED, withReleased } from './released.ts';

const SAMPLE_EVERY_MS = 500;
const execute = promisify(execFile);
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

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

interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

/** Grades with the rig of a built checkout, from a cache of its own that is empty. */
export async function grade(
  download: string,
  profile = 'simon',
  checkout = packagePath(),
): Promise<Cost> {
  const scratch = await mkdtemp(`${download}-`);
  const args = [
    join(checkout, 'dist/rig/cli/main.js'),
    'grade',
    download,
    '--profile',
    profile,
    '--out',
    join(scratch, 'out'),
  ];
  const env = { ...process.env, SIMON_RIG_CACHE: join(scratch, 'cache') };
  const startMs = performance.now();
  const running = execute(process.execPath, args, { env });
  const cpuByProcess = new Map<number, number>();
  let megabytes = 0;
  while (!(await Promise.race([running, sleep(SAMPLE_EVERY_MS)]))) {
    const tree = await processTree(running.child.pid);
    for (const { pid, cpuSeconds } of tree) cpuByProcess.set(pid, cpuSeconds);
    megabytes = Math.max(megabytes, sum(tree.map((each) => each.megabytes)));
  }
  const seconds = (performance.now() - startMs) / 1000;
  await rm(scratch, { recursive: true });
  return { seconds, cpuSeconds: sum([...cpuByProcess.values()]), megabytes };
}

export const costText = ({ seconds, cpuSeconds, megabytes }: Cost): string =>
  `${seconds.toFixed(0)} s, ${cpuSeconds.toFixed(0)} s of processor time, ${megabytes.toFixed(0)} MB`;

const ratio = (one: number, other: number): string => `${(one / other).toFixed(2)} x`;

export interface GradeOptions {
  /** A built checkout of the released commit. Without one, it is made from this repository. */
  released?: string;
  size: number;
  /** The second class is this many times as large. 1 leaves it out. */
  times: number;
}

/** Grades a class from a cold cache, beside compiling it alone and beside the released rig. */
export async function benchGrade({
  released,
  size,
  times,
}: GradeOptions): Promise<Record<string, string>> {
  const folder = await mkdtemp(join(tmpdir(), 'simon-rig-bench-'));
  try {
    const download = join(folder, 'small');
    const sketches = await writeClass(download, size);
    const compiledSeconds = await compileSeconds(sketches, join(folder, 'cache'));
    const plain = join(folder, 'no-search.yaml');
    await writeFile(plain, 'format: 2\nextends: simon\nrepair: false\n');
    const now = await grade(download, plain);
    const before = await withReleased(released, folder, (checkout) =>
      grade(download, 'simon', checkout),
    );
    const figures = {
      [`Grading ${size} sketches, ${defaultJobs()} at a time, with repair: false`]: costText(now),
      'Compiling them alone': `${compiledSeconds.toFixed(0)} s; grading takes ${ratio(now.seconds, compiledSeconds)} that`,
      [`Grading them with commit ${RELEASED}`]:
        `${costText(before)}; grading now takes ${ratio(now.seconds, before.seconds)} the time, ` +
        `and ${ratio(now.cpuSeconds, before.cpuSeconds)} the processor time`,
    };
    const searched = await grade(download);
    figures['Grading them with the search'] =
      `${costText(searched)}; ${ratio(searched.seconds, before.seconds)} that commit`;
    if (times <= 1) return figures;
    await writeClass(join(folder, 'large'), size * times);
    const large = await grade(join(folder, 'large'), plain);
    figures[`Grading ${size * times} sketches`] =
      `${costText(large)}; ${ratio(large.seconds, now.seconds)} the ${size}`;
    return figures;
  } finally {
    await rm(folder, { recursive: true });
  }
}
