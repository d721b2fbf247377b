import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../rig/common/package.ts';

export const RIG = [process.execPath, packagePath('dist', 'rig', 'cli', 'main.js')];

export interface StartOptions extends Pick<SpawnOptions, 'cwd' | 'env' | 'timeout'> {
  /** Sees all that the program has printed so far, and may end it. */
  onOutput?: (output: string, kill: (signal: NodeJS.Signals) => void) => void;
}

/** Starts a program. `output` has both of its streams. */
export function start(
  [program = '', ...args]: string[],
  { onOutput, ...options }: StartOptions = {},
) {
  const child = spawn(program, args, options);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      onOutput?.(output, (signal) => child.kill(signal));
    });
  }
  return { child, ended: once(child, 'close').then(() => ({ exitCode: child.exitCode, output })) };
}

/** Runs the command line to its end. */
export function runCommand(args: string[], options?: StartOptions) {
  return start([...RIG, ...args], options).ended;
}
