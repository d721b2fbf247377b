import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { serialize } from 'node:v8';
import { InputError, messageOf, RigError } from '../common/errors.ts';
import type { Setup } from './emulation.ts';
import {
  FDS,
  type EmulatorJob,
  JOB_FILE,
  type Links,
  type EmulatorReport,
  tidyUp,
} from './real-time-job.ts';

const NO_SOCAT =
  "emulate needs socat for its serial devices. Install it with `sudo apt install socat`, or your distribution's equivalent.";

/**
 * Two pseudo-terminals, whose master ends socat hands to the program that replaces it. With `ptmx`
 * it keeps no device open, so that the program sees a host open and close each one.
 */
const SOCAT_ADDRESSES = [
  ['probe', 'console'].map((port) => `PTY,link=${port},ptmx,rawer,nonblock`).join('!!'),
  'EXEC:/bin/sh start,nofork',
];

const shellWord = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

function startScript(folder: string): string {
  const main = fileURLToPath(new URL('./real-time.js', import.meta.url));
  const command = [process.execPath, main, folder].map(shellWord).join(' ');
  return `cd ${shellWord(process.cwd())} && exec ${command} ${FDS.probe}<&0 ${FDS.console}<&1 </dev/null >&2\n`;
}

/** Makes sure that a link can be made here. Only a link that leads nowhere is replaced. */
export function clearForLink(path: string): void {
  if (existsSync(path))
    throw new InputError(`${path} already exists. Is another emulator running?`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
    if (lstatSync(path, { throwIfNoEntry: false })) rmSync(path);
  } catch (error) {
    throw new InputError(`Cannot make a link at ${path}: ${messageOf(error)}`);
  }
}

/** Serves an emulated bench in real time, until `signal` aborts. */
export async function serve(
  setup: Setup,
  links: Links,
  signal: AbortSignal,
  onReports: (reports: EmulatorReport[]) => void,
): Promise<void> {
  if (process.platform !== 'linux')
    throw new RigError('emulate works only on Linux, whose pseudo-terminals it needs.');
  const folder = mkdtempSync(join(tmpdir(), 'simon-rig-'));
  writeFileSync(
    join(folder, JOB_FILE),
    serialize({ setup, links, parentPid: process.pid } satisfies EmulatorJob),
  );
  writeFileSync(join(folder, 'start'), startScript(folder));
  // Detached, so that Ctrl-C reaches this process alone, which then tidies up.
  const child = spawn('socat', SOCAT_ADDRESSES, {
    cwd: folder,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const stop = (): void => void child.kill();
  const ended = new Promise((resolve) => child.on('close', resolve));
  try {
    await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
      throw new RigError(
        error.code === 'ENOENT' ? NO_SOCAT : `Cannot start socat: ${error.message}`,
      );
    });
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    const complaints = text(child.stdio[2] as Readable).catch(() => '');
    for await (const line of createInterface(child.stdio[FDS.reports] as Readable)) {
      // A stop may cut the last line short.
      if (signal.aborted) break;
      const reports = JSON.parse(line) as EmulatorReport[];
      onReports(reports);
      for (const report of reports) if (report.type === 'error') throw new RigError(report.message);
    }
    if (!signal.aborted)
      throw new RigError(`The emulator stopped by itself. ${await complaints}`.trim());
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
    for (const stream of child.stdio) stream?.destroy();
    await ended;
    tidyUp(folder, links);
  }
}
