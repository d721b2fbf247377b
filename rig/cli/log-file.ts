import { mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { arch, platform, release } from 'node:os';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../common/errors.ts';
import { followLog, type LogEntry } from '../common/log.ts';
import { packagePath, RIG_VERSION } from '../common/package.ts';
import { refuseToReplace } from '../report/out-folder.ts';

const LINK_PACKAGES = ['serialport', 'johnny-five', 'firmata-io'];
const MOST_CAUSES = 10;

function versions(): Record<string, string> {
  const { resolve } = createRequire(packagePath('package.json'));
  const packages = LINK_PACKAGES.map((name) => {
    const { version } = JSON.parse(readFileSync(resolve(`${name}/package.json`), 'utf8'));
    return [name, version];
  });
  const system = `${platform()} ${release()} ${arch()}`;
  return { rig: RIG_VERSION, node: process.versions.node, system, ...Object.fromEntries(packages) };
}

function describeError(error: unknown, depth = 0): object {
  const { stack, cause } = error instanceof Error ? error : { stack: undefined, cause: undefined };
  const because = cause !== undefined &&
    depth < MOST_CAUSES && { cause: describeError(cause, depth + 1) };
  return { message: messageOf(error), stack, ...because };
}

function asJson(entry: LogEntry): object {
  if ('bytes' in entry) return { ...entry, bytes: Buffer.from(entry.bytes).toString('hex') };
  return entry.type === 'error' ? { ...entry, error: describeError(entry.error) } : entry;
}

/** Writes JSON Lines as things happen, so that a crash loses none. `ms` counts from the process's start. */
export function keepLog(path: string): void {
  let file: number;
  const write = (entry: object): void =>
    writeFileSync(
      file,
      `${JSON.stringify({ ms: Number(performance.now().toFixed(3)), ...entry })}\n`,
    );
  const header = {
    type: 'simon-rig-log',
    startedAt: new Date(),
    versions: versions(),
    arguments: process.argv.slice(2),
  };
  refuseToReplace('--log', path, /^\{"ms":[\d.]+,"type":"simon-rig-log"/);
  try {
    mkdirSync(dirname(path), { recursive: true });
    file = openSync(path, 'w');
    write(header);
  } catch (error) {
    throw new InputError(`--log: ${messageOf(error)}`, { cause: error });
  }
  const stop = followLog((entry) => {
    try {
      write(asJson(entry));
    } catch (error) {
      // A full disk ends the log, and not the run.
      stop();
      console.error(`--log: ${messageOf(error)}`);
    }
  });
}
