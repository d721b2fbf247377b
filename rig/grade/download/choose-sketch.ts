import { InputError } from '../../common/errors.ts';
import { listed, quoted } from '../../common/text.ts';
import { decode, definesSetup, TAB, UNIT } from '../../simulator/sketch-source.ts';
import { digestOf } from '../digest.ts';
import { disguiseOf, possibleSketches } from './doubts.ts';
import { type ChosenSketch, pathOf, sketchAround } from './sketch-files.ts';
import type { Contents, SourceFile } from './unpack.ts';

const MOST_NAMES_SHOWN = 4;
const MOST_COPIES = 10;
const BUILD_OUTPUT = /\.ino\.cpp$/i;
const NOT_OWN = /(^|\/)(examples?|libraries|tests?)\//i;

function some(names: string[]): string {
  const shown = names.slice(0, MOST_NAMES_SHOWN).map((name) => quoted(name));
  const more = names.length - shown.length;
  return listed(more > 0 ? [...shown, `${more} more`] : shown);
}

/** The same for two copies of a sketch, whatever their files are called. */
const contentKey = ({ files }: ChosenSketch): string =>
  [...files.values()]
    .map((content) => digestOf([content]))
    .sort()
    .join();

function findSketch(contents: Contents): ChosenSketch {
  const sources = contents.sources.filter(({ name }) => !BUILD_OUTPUT.test(name));
  for (const file of sources.filter(({ folder }) => !NOT_OWN.test(folder))) {
    const disguise = disguiseOf(file);
    if (disguise) throw new InputError(`${quoted(pathOf(file))} is ${disguise}, not source code.`);
  }
  const tabs = sources.filter(({ name }) => TAB.test(name));
  const mains = [...tabs, ...sources.filter(({ name }) => UNIT.test(name))].filter(({ content }) =>
    definesSetup(decode(content)),
  );
  const own = mains.filter(({ folder }) => !NOT_OWN.test(folder));
  // With no setup() anywhere, an .ino is still the sketch: its build says what it lacks.
  const candidates = [own, mains, tabs].find(({ length }) => length > 0);
  if (!candidates) {
    const names = [...sources.map(({ name }) => name), ...contents.others];
    const instead = names.length > 0 ? `, only ${some(names)}` : '';
    throw new InputError(`No sketch was handed in${instead}.`);
  }

  const rivals = new Set(mains);
  const rest = sources.filter((file) => !rivals.has(file));
  const around = (main: SourceFile): ChosenSketch =>
    sketchAround(main, [...new Set([main, ...rest])]);
  const [sketch, ...copies] = candidates.length > MOST_COPIES ? [] : candidates.map(around);
  if (sketch && copies.every((copy) => contentKey(copy) === contentKey(sketch))) return sketch;
  const why = mains.length > 0 ? 'each define setup()' : 'do not define setup()';
  throw new InputError(`${some(candidates.map(pathOf))} ${why}, so it is unclear which is meant.`);
}

/** Throws an `InputError` where there is no sketch, or only a person can tell which is meant. */
export function chooseSketch(contents: Contents): ChosenSketch {
  const sketch = findSketch(contents);
  const rivals = possibleSketches(contents, sketch);
  if (rivals.length === 0) return sketch;
  throw new InputError(
    `${some(rivals)} may hold another sketch than ${quoted(sketch.main)}, so it is unclear which is meant.`,
  );
}
