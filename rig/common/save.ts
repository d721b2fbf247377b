import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, RigError } from './errors.ts';

/** Replaces a file in one step, so that a kill or a full disk leaves the last whole one. */
export async function saveFile(
  file: string,
  content: string | Buffer | AsyncIterable<string | Buffer>,
): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.part`, content, { flush: true });
    await rename(`${file}.part`, file);
  } catch (cause) {
    // On a full disk the part takes up room. Where it cannot be deleted, the first error says why.
    await Promise.allSettled([rm(`${file}.part`)]);
    throw new RigError(`${file} could not be written: ${messageOf(cause)}`, { cause });
  }
}

export function saveJson(file: string, value: unknown): Promise<void> {
  return saveFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
