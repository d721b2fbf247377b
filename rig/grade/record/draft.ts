// A student's files change together or not at all. The new ones are written into a draft folder.
// One rename makes that the ready folder, and only then are they moved into place.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { move } from '../../common/save.ts';

const DRAFT = '.draft';
const READY = '.ready';
/** An empty `NAME.gone` in a draft says that NAME is to be deleted. */
const GONE = '.gone';

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

/** Whether a command was cut short while it moved new files into this folder. */
export const isHalfChanged = (folder: string): boolean => existsSync(join(folder, READY));

export const isDraft = (name: string): boolean => name === DRAFT || name === READY;

/** Moves a ready draft into place, and drops any other. It can be cut short, and called again. */
export async function finishChange(folder: string): Promise<void> {
  if (existsSync(join(folder, DRAFT))) await remove(join(folder, DRAFT));
  if (!isHalfChanged(folder)) return;
  const ready = join(folder, READY);
  for (const entry of await readdir(ready, { withFileTypes: true })) {
    const { name } = entry;
    if (name.endsWith(GONE)) await remove(join(folder, name.slice(0, -GONE.length)));
    else {
      if (entry.isDirectory()) await remove(join(folder, name));
      await move(join(ready, name), join(folder, name));
    }
  }
  await remove(ready);
}

/** Has the change delete each of these files that the draft does not replace. */
export async function dropOthers(draft: string, names: readonly string[]): Promise<void> {
  for (const name of names) {
    if (!existsSync(join(draft, name))) await writeFile(join(draft, name + GONE), '');
  }
}

/** Replaces files in `folder` with those that `write` puts into the draft. If it throws, none. */
export async function changeFolder<Value>(
  folder: string,
  write: (draft: string) => Promise<Value>,
): Promise<Value> {
  const draft = join(folder, DRAFT);
  await remove(draft);
  await mkdir(draft, { recursive: true });
  let value: Value;
  try {
    value = await write(draft);
  } catch (error) {
    await remove(draft);
    throw error;
  }
  await move(draft, join(folder, READY));
  await finishChange(folder);
  return value;
}
