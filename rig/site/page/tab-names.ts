// Adding, renaming and removing the sketch's tabs. Each gives the work as it would be, or undefined.
import { posix } from 'node:path';
import { quoted } from '../../common/text.ts';
import { isClutter } from '../../upload/item.ts';
import { isSourceFile, TAB } from '../../upload/source-text.ts';
import type { Work } from '../work.ts';
import { askName } from './controls.ts';

export interface Retabbed {
  work: Work;
  shown: string;
}

const NAME = /^[\p{L}\d][\p{L}\d_. -]{0,62}$/u;

/** As in the Arduino IDE, a name with no ending is that of an .ino. */
const whole = (name: string): string => (name.includes('.') ? name : `${name}.ino`);

/** `old` is the path that the tab has, if it is there already. */
async function askPath(work: Work, question: string, old?: string): Promise<string | undefined> {
  const pathOf = (name: string): string => posix.join(posix.dirname(old ?? ''), whole(name));
  const others = Object.keys(work.files).filter((path) => path !== old);
  const form = { label: old ? 'Rename' : 'Add', name: posix.basename(old ?? '') };
  const name = await askName(question, form, (typed) => {
    if (!NAME.test(typed) || isClutter(typed))
      return 'Use letters, digits, - and _, and start with a letter or a digit.';
    if (!isSourceFile(whole(typed))) return 'End it in .ino, .h, .cpp or .c.';
    const isTaken = others.some((path) => path.toLowerCase() === pathOf(typed).toLowerCase());
    return isTaken ? 'The sketch has a tab of that name.' : undefined;
  });
  return name && pathOf(name);
}

/** `now` is asked again after the answer, since another window may have edited meanwhile. */
export async function withNewTab(now: () => Work): Promise<Retabbed | undefined> {
  const shown = await askPath(now(), 'A name for the new tab, such as leds.ino or pins.h:');
  return shown ? { work: { ...now(), files: { [shown]: '', ...now().files } }, shown } : undefined;
}

/** A sketch is named after its main tab. */
export async function withTabRenamed(now: () => Work, old: string): Promise<Retabbed | undefined> {
  const shown = await askPath(now(), `A new name for ${quoted(old)}:`, old);
  const work = now();
  if (!shown || !(old in work.files)) return undefined;
  const files = Object.entries(work.files).map(([path, text]) => [
    path === old ? shown : path,
    text,
  ]);
  const isMain = old === `${work.name}.ino` && TAB.test(shown);
  const name = isMain ? posix.parse(shown).name : work.name;
  return { work: { ...work, name, files: Object.fromEntries(files) }, shown };
}

export function withoutTab(work: Work, gone: string): Retabbed {
  const files = Object.entries(work.files).filter(([path]) => path !== gone);
  return { work: { ...work, files: Object.fromEntries(files) }, shown: files[0]?.[0] ?? '' };
}
