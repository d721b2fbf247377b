// For a board whose compiler no browser can run, the page takes the file that the IDE exports.
import { posix } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { LIMITS } from '../../upload/limits.ts';
import { BINARY } from '../../upload/source-text.ts';
import type { Work } from '../work.ts';
import type { Given } from './intake.ts';

export const HOW_TO_EXPORT =
  'In the Arduino IDE, choose Sketch > Export Compiled Binary, and give the .elf or the .hex that it writes.';

/** Of all that an export writes, the .elf tells most. Its one text is the file in base 64. */
export async function exportedIn(given: readonly Given[]): Promise<Work> {
  const binaries = given.filter(({ path }) => BINARY.test(path));
  const plain = binaries.filter(({ path }) => !/with_bootloader/i.test(path));
  const choices = [plain.filter(({ path }) => /\.elf$/i.test(path)), plain, binaries];
  const [chosen, other] = choices.find(({ length }) => length > 0) ?? [];
  if (!chosen) throw new InputError(`That holds no compiled sketch. ${HOW_TO_EXPORT}`);
  if (other)
    throw new InputError(`Give only one of ${quoted(chosen.path)} and ${quoted(other.path)}.`);
  if (chosen.file.size > LIMITS.binaryBytes)
    throw new InputError(`${quoted(chosen.path)} is far too large for a compiled sketch.`);
  const name = posix.basename(chosen.path);
  return {
    name,
    files: { [name]: Buffer.from(await chosen.file.arrayBuffer()).toString('base64') },
  };
}

export function noticeOn({ name }: Work): string {
  const limit =
    ' A .hex cannot show a delay() or a hang, so your source may fail a check that is left out here.';
  return `This is ${quoted(name)}.${/\.hex$/i.test(name) ? limit : ''}`;
}
