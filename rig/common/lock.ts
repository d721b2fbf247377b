import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { messageOf, RigError } from './errors.ts';

const RETRY_MS = 100;
/** Windows cannot lock a file that is open only for appending. */
const { O_RDONLY, O_RDWR, O_CREAT, O_EXCL, O_NOFOLLOW = 0 } = constants;

export type Release = () => Promise<void>;

export interface LockOptions {
  /** Writes nothing, and lets other readers in. */
  toRead?: boolean;
  signal?: AbortSignal;
  /** Called each time that another holds the lock. It may throw, to give up. */
  onTaken(tries: number): void;
}

/** In a folder that all share, Linux refuses O_CREAT on another user's file. */
async function openToWrite(path: string): ReturnType<typeof open> {
  try {
    const file = await open(path, O_RDWR | O_CREAT | O_EXCL);
    // The file stays empty, and the next to lock it may be another user. Some disks have no modes.
    await Promise.allSettled([file.chmod(0o666)]);
    return file;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    return open(path, O_RDWR | O_NOFOLLOW);
  }
}

/** Waits for the lock on a file. It is the kernel's, which takes it back however the process ends. */
export async function lock(path: string, options: LockOptions): Promise<Release> {
  const { toRead = false, signal, onTaken } = options;
  const file = await (toRead ? open(path, O_RDONLY) : openToWrite(path)).catch((cause: unknown) => {
    throw new RigError(`${path} could not be written: ${messageOf(cause)}`, { cause });
  });
  try {
    for (let tries = 0; !tryLock(file.fd, { shared: toRead }); tries++) {
      onTaken(tries);
      await sleep(RETRY_MS, undefined, { signal });
    }
    return () => file.close();
  } catch (error) {
    await file.close();
    throw error;
  }
}
