import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { messageOf, RigError } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';

/** Empty. The lock on it is the kernel's, which takes it back however the process ends. */
const LOCK_FILE = '.lock';
const RETRY_MS = 100;

export interface LockOptions {
  /** Changes nothing in the folder, and lets other readers in. */
  toRead?: boolean;
  signal?: AbortSignal;
}

/** Does `work` while no other command is at the record in `dir`, and waits until that is so. */
export async function withLock<Value>(
  dir: string,
  work: () => Promise<Value>,
  { toRead = false, signal }: LockOptions = {},
): Promise<Value> {
  const path = join(dir, LOCK_FILE);
  if (toRead && !existsSync(path)) return work();
  const file = await open(path, toRead ? 'r' : 'a').catch((cause: unknown) => {
    throw new RigError(`${path} could not be written: ${messageOf(cause)}`, { cause });
  });
  try {
    for (let tries = 0; !tryLock(file.fd, { shared: toRead }); tries++) {
      if (tries === 0)
        console.error(printable(`Waiting for another simon-rig command to finish with ${dir}.`));
      await sleep(RETRY_MS, undefined, { signal });
    }
    return await work();
  } finally {
    await file.close();
  }
}
