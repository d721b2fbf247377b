import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lock, type LockOptions as AnyLockOptions } from '../../common/lock.ts';
import { printable } from '../../common/text.ts';

const LOCK_FILE = '.lock';

export type RecordLockOptions = Omit<AnyLockOptions, 'onTaken'>;

/** Does `work` while no other command is at the record in `dir`, and waits until that is so. */
export async function withLock<Value>(
  dir: string,
  work: () => Promise<Value>,
  { toRead, signal }: RecordLockOptions = {},
): Promise<Value> {
  const path = join(dir, LOCK_FILE);
  if (toRead && !existsSync(path)) return work();
  const waiting = printable(`Waiting for another simon-rig command to finish with ${dir}.`);
  const onTaken = (tries: number): void => void (tries === 0 && console.error(waiting));
  const release = await lock(path, { toRead, signal, onTaken });
  return work().finally(release);
}
