import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { loadProfile } from '../../rig/cli/labs.ts';
import { packagePath } from '../../rig/common/package.ts';
import { compared, inAvr8js, onRig, unoProgramAt, WITNESSED } from '../../testing/uno.ts';
import { examplePath, fixturesOf, readFixtures } from '../fixtures.ts';
import { costText, grade } from './grade.ts';

const RUN_US = 3e6;
const NEVER_IDLE = packagePath('fixtures', 'uno', 'never-idle.ino');

/** The least of three, in processor time. */
function timed<Value>(work: () => Value): [seconds: number, value: Value] {
  const runs = Array.from({ length: 3 }, (): [number, Value] => {
    const [start, value] = [process.cpuUsage(), work()];
    const { user, system } = process.cpuUsage(start);
    return [(user + system) / 1e6, value];
  });
  return runs.reduce((best, each) => (each[0] < best[0] ? each : best));
}

async function beside(path: string): Promise<[string, string]> {
  const program = await unoProgramAt(path);
  const [ourS, ours] = timed(() => onRig(program, RUN_US));
  const [theirS, theirs] = timed(() => inAvr8js(program, RUN_US));
  const { edges, worstUs } = compared(ours, theirs);
  const pace = `${(RUN_US / 1e6 / ourS).toFixed(1)} simulated s per s, ${(theirS / ourS).toFixed(1)} x avr8js`;
  return [basename(path), `${pace}; ${edges} edges within ${Math.ceil(worstUs)} µs`];
}

/** The crossing lab's sketches in turn, with the one port and the C++ that an Uno has. */
async function writeClass(folder: string, size: number): Promise<void> {
  const fixtures = [
    ...fixturesOf('crossing'),
    ...readFixtures(packagePath('fixtures', 'slips', 'crossing')),
  ];
  const paths = [
    packagePath('examples', 'crossing', 'crossing.ino'),
    ...fixtures.map(({ path }) => path),
  ];
  await mkdir(folder);
  for (let student = 0; student < size; student++) {
    const text = (await readFile(paths[student % paths.length] ?? '', 'utf8'))
      .replaceAll('Serial1', 'Serial')
      .replace(
        /for \(int (\w+) : (\{[^}]*\})\)/g,
        'const int listed[] = $2; for (int $1 : listed)',
      );
    await writeFile(
      join(folder, `student-${student}.ino`),
      `${text}\nvolatile long studentNumber = ${student};\n`,
    );
  }
}

/** Each binary beside plain avr8js. */
export async function benchUno(): Promise<Record<string, string>> {
  const figures = [];
  for (const path of [loadProfile('simon-uno').sketch ?? '', ...WITNESSED, NEVER_IDLE])
    figures.push(await beside(path));
  return Object.fromEntries(figures);
}

export async function benchUnoClass(size: number): Promise<Record<string, string>> {
  const folder = await mkdtemp(join(tmpdir(), 'simon-rig-bench-'));
  try {
    const [download, profile] = [join(folder, 'class'), join(folder, 'lab.yaml')];
    await writeClass(download, size);
    const lab = {
      format: 2,
      extends: examplePath('crossing'),
      board: 'uno',
      sketch: 'class/student-0.ino',
      repair: false,
    };
    await writeFile(profile, JSON.stringify({ ...lab, console: { port: 'Serial', baud: 115200 } }));
    return {
      [`Grading ${size} sketches, with the compiler's processor time left out`]: costText(
        await grade(download, profile),
      ),
    };
  } finally {
    await rm(folder, { recursive: true });
  }
}
