import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { packagePath } from '../../common/package.ts';

const LOADER = pathToFileURL(packagePath('scripts', 'typescript.js'));
export const RIG = [process.execPath, `--import=${LOADER}`, packagePath('rig', 'cli', 'main.ts')];

/** Runs a program to its end. `onOutput` sees all that it has printed so far, and may kill it. */
export async function execute(
  [program, ...args]: string[],
  onOutput?: (output: string, kill: () => void) => void,
) {
  const child = spawn(program, args);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      onOutput?.(output, () => child.kill('SIGKILL'));
    });
  }
  const [exitCode] = await once(child, 'close');
  return { exitCode, output };
}

export const readGrades = (dir: string): Record<string, string>[] =>
  parse(readFileSync(join(dir, 'grades.csv')), { bom: true, columns: true });
