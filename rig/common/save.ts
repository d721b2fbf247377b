import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, RigError } from './errors.ts';

/** Replaces a file in one step, so that a kill or a full disk leaves the last whole one. */
export async function saveFile(file: string, content: string | Buffer): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.part`, content, { flush: true });
    await rename(`${file}.part`, file);
  } catch (error) {
    throw new RigError(`${file} could not be written: ${messageOf(error)}`);
  }
}

export function saveJson(file: string, value: unknown): Promise<void> {
  return saveFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
