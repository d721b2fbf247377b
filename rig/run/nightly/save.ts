import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, RigError } from '../../common/errors.ts';

/** Replaces a JSON file in one step, so that a kill or a full disk leaves the last whole one. */
export async function saveJson(folder: string, name: string, value: unknown): Promise<void> {
  const file = join(folder, name);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(`${file}.part`, `${JSON.stringify(value, null, 2)}\n`);
    await rename(`${file}.part`, file);
  } catch (error) {
    throw new RigError(`${file} could not be written: ${messageOf(error)}`);
  }
}
