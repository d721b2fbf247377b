import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, RigError } from './errors.ts';

/** How Windows refuses a rename while a program has the file open, or a file in the folder. */
const HELD = ['EPERM', 'EBUSY', 'EACCES'];
/** A virus scanner lets go within these. Excel does not, and a person must be told. */
const PAUSES_MS = [20, 50, 100, 200, 500, 1000, 2000, 3000];

export async function move(from: string, to: string, platform = process.platform): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return await rename(from, to);
    } catch (cause) {
      const { code = '' } = cause as NodeJS.ErrnoException;
      if (platform !== 'win32' || !HELD.includes(code)) throw cause;
      if (tries === PAUSES_MS.length) {
        const reason = `${to} is open in another program, such as Excel, or is read-only. Close it, and run the command again.`;
        throw new RigError(reason, { cause });
      }
      await sleep(PAUSES_MS[tries]);
    }
  }
}

/** Replaces a file in one step, so that a kill or a full disk leaves the last whole one. */
export async function saveFile(
  file: string,
  content: string | Buffer | AsyncIterable<string | Buffer>,
): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.part`, content, { flush: true });
    await move(`${file}.part`, file);
  } catch (cause) {
    // On a full disk the part takes up room. Where it cannot be deleted, the first error says why.
    await Promise.allSettled([rm(`${file}.part`)]);
    if (cause instanceof RigError) throw cause;
    throw new RigError(`${file} could not be written: ${messageOf(cause)}`, { cause });
  }
}

export function saveJson(file: string, value: unknown): Promise<void> {
  return saveFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
