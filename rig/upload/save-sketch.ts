import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import type { ChosenSketch } from './sketch-files.ts';

/** Names that are no ordinary file's. Windows keeps some for its devices. */
const SPECIAL =
  process.platform === 'win32' ? /^\.|^$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i : /^\.|^$/;

const ordinary = (name: string): string => name.replace(SPECIAL, '_');

/** Writes a sketch below `dir`, in a folder named as the Arduino IDE wants. Returns that folder. */
export async function saveSketch({ main, files }: ChosenSketch, dir: string): Promise<string> {
  const folder = join(dir, ordinary(parse(main).name));
  for (const [path, content] of files) {
    const file = join(folder, ...path.split(/[/\\]/).map(ordinary));
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  return folder;
}
