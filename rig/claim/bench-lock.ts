// The lock on the port itself lasts only while the port is open, and a bench must also be held
// through an upload and between the runs of a soak.
import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RigError } from '../common/errors.ts';
import { lock, type Release } from '../common/lock.ts';
import { printable } from '../common/text.ts';
import { deviceOf } from './ports.ts';

/** Not the temporary folder, of which macOS gives each user their own, and a CI runner each job. */
const FOLDER = process.platform === 'win32' ? tmpdir() : '/tmp';

export interface BenchLockOptions {
  /** How long to wait for another command to finish with the bench. */
  waitUs?: number;
  signal?: AbortSignal;
  onWait?: (message: string) => void;
}

/** Keeps every other simon-rig command on this machine off the bench whose probe is at `port`. */
export function lockBench(port: string, options: BenchLockOptions = {}): Promise<Release> {
  const { waitUs = 0, signal, onWait } = options;
  const name = createHash('sha256').update(deviceOf(port)).digest('hex').slice(0, 32);
  const inUse = `The bench on ${printable(port)} is in use by another simon-rig command`;
  const deadlineMs = performance.now() + waitUs / 1000;
  const onTaken = (tries: number): void => {
    if (signal?.aborted)
      throw new RigError(`Stopped while waiting for the bench on ${printable(port)}.`);
    if (waitUs === 0) throw new RigError(`${inUse}. To wait for it, add --wait 10min.`);
    if (tries === 0) onWait?.(`${inUse}. Waiting for up to ${waitUs / 1e6} s.`);
    else if (performance.now() >= deadlineMs)
      throw new RigError(`${inUse}, and was not freed in ${waitUs / 1e6} s.`);
  };
  return lock(join(FOLDER, `simon-rig-${name}.lock`), { onTaken });
}
