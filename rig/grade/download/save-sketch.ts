import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import type { ChosenSketch } from './sketch-files.ts';

const LONGEST_NAME_BYTES = 200;

/** A name that is one ordinary file on every system. */
function harmless(name: string): string {
  if (Buffer.byteLength(name) > LONGEST_NAME_BYTES) {
    throw new InputError(`The name ${quoted(name)} is too long for a file.`);
  }
  return name.replace(/[\p{Cc}\\:*?"<>|]|^\.|^$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu, '_');
}

/** Writes a sketch below `dir`, in a folder named as the Arduino IDE wants. Returns that folder. */
export async function saveSketch({ main, files }: ChosenSketch, dir: string): Promise<string> {
  const folder = join(dir, harmless(parse(main).name));
  for (const [path, content] of files) {
    const file = join(folder, ...path.split('/').map(harmless));
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  return folder;
}
