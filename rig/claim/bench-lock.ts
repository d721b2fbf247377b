import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { printable } from '../common/text.ts';
import { deviceOf } from './ports.ts';

// The lock on the port itself lasts only while the port is open, and a bench must also be held
// through an upload and between the runs of a soak. Each lock here is something that the kernel
// owns and takes back when the process ends, however it ends.

const RETRY_MS = 250;
/** The BSD flag that takes an flock as the file is opened. Node does not name it. */
const O_EXLOCK = 0x20;
const TAKEN = ['EADDRINUSE', 'EAGAIN'];

export type Release = () => Promise<void>;

export interface LockOptions {
  /** How long to wait for another command to finish with the bench. */
  waitUs?: number;
  signal?: AbortSignal;
  onWait?: (message: string) => void;
}

async function holdSocket(address: string): Promise<Release> {
  const server = createServer((visitor) => visitor.destroy()).unref();
  await once(server.listen(address), 'listening');
  return () => new Promise((resolve) => server.close(() => resolve()));
}

async function holdFile(path: string): Promise<Release> {
  const { O_CREAT, O_NONBLOCK, O_RDONLY } = constants;
  const file = await open(path, O_RDONLY | O_CREAT | O_NONBLOCK | O_EXLOCK);
  return () => file.close().catch((error: unknown) => logError('releasing the bench', error));
}

function hold(name: string): Promise<Release> {
  if (process.platform === 'linux') return holdSocket(`\0${name}`);
  if (process.platform === 'win32') return holdSocket(`\\\\.\\pipe\\${name}`);
  // Not the temporary folder, of which macOS gives each user their own.
  return holdFile(`/tmp/${name}.lock`);
}

/** Keeps every other simon-rig command on this machine off the bench whose probe is at `port`. */
export async function lockBench(port: string, options: LockOptions = {}): Promise<Release> {
  const { waitUs = 0, signal, onWait } = options;
  const name = `simon-rig-${createHash('sha256').update(deviceOf(port)).digest('hex').slice(0, 32)}`;
  const inUse = `The bench on ${printable(port)} is in use by another simon-rig command`;
  const deadlineMs = performance.now() + waitUs / 1000;
  for (let attempt = 0; !signal?.aborted; attempt++) {
    try {
      return await hold(name);
    } catch (error) {
      if (!TAKEN.includes((error as NodeJS.ErrnoException).code ?? '')) {
        throw new RigError(`The bench could not be locked: ${printable(messageOf(error))}`);
      }
    }
    if (waitUs === 0) throw new RigError(`${inUse}. To wait for it, add --wait 10min.`);
    if (attempt > 0 && performance.now() >= deadlineMs) {
      throw new RigError(`${inUse}, and was not freed in ${waitUs / 1e6} s.`);
    }
    if (attempt === 0) onWait?.(`${inUse}. Waiting for up to ${waitUs / 1e6} s.`);
    await sleep(RETRY_MS);
  }
  throw new RigError(`Stopped while waiting for the bench on ${printable(port)}.`);
}
