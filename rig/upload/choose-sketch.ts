// The one place that says which files of an upload are the sketch.
import { posix } from 'node:path';
import { InputError } from '../common/errors.ts';
import { listed, quoted } from '../common/text.ts';
import { disguiseOf, possibleSketches } from './doubts.ts';
import { IN_A_LIBRARY } from './handed-in-libraries.ts';
import { type ChosenSketch, sketchAround } from './sketch-files.ts';
import { decode, definesSetup, HEADER, TAB, UNIT } from './source-text.ts';
import { type Contents, pathOf, type SourceFile } from './unpack.ts';

const MOST_NAMES_SHOWN = 4;
const MOST_RIVALS = 10;
const BUILD_OUTPUT = /\.ino\.cpp$/i;
/** Folders, inside a sketch's, whose names say that the work is not in them. */
const SET_ASIDE =
  /(^|[/_ -])(old(er)?|backups?|bak|archived?|previous|examples?)([_ -]?\d*)[/_ .-]/i;
const UNIT_TESTS = /(^|\/)tests?\//i;

/** Only a person can tell which of several sketches is meant. */
export class Unclear extends InputError {}

function some(names: string[]): string {
  const shown = names.slice(0, MOST_NAMES_SHOWN).map((name) => quoted(name));
  const more = names.length - shown.length;
  return listed(more > 0 ? [...shown, `${more} more`] : shown);
}

const isTab = ({ name }: SourceFile): boolean => TAB.test(name);
const isCompiled = (file: SourceFile): boolean => isTab(file) || UNIT.test(file.name);
const hasSetup = (file: SourceFile): boolean =>
  isCompiled(file) && definesSetup(decode(file.content));

/** PlatformIO keeps the main file in `src`. */
const homeOf = (main: SourceFile): string =>
  isTab(main) ? main.folder : main.folder.replace(/(^|\/)src\/$/, '$1');

/** The tab that the Arduino IDE opens in this folder, and puts first. */
function namedTab(home: string, sources: SourceFile[]): SourceFile | undefined {
  const stem = posix.basename(home);
  return sources.find(
    (file) => file.folder === home && isTab(file) && posix.parse(file.name).name === stem,
  );
}

/** Tells the files of libraries: in a folder of them, or among the examples beside a header. */
function libraryTest(sources: SourceFile[]): (file: SourceFile) => boolean {
  const withHeaders = new Set(
    sources.filter(({ name }) => HEADER.test(name)).map(({ folder }) => folder),
  );
  return ({ folder }) => {
    const root = /^(.+?\/)examples?\//i.exec(folder)?.[1];
    const isExample =
      root !== undefined && (withHeaders.has(root) || withHeaders.has(`${root}src/`));
    return isExample || IN_A_LIBRARY.test(folder);
  };
}

/** Whether a rival lies below a sketch's folder, and either folder's name says which is the work. */
function isSetAside(rival: SourceFile, home: string, isNamed: boolean): boolean {
  if (!rival.folder.startsWith(home) || homeOf(rival) === home) return false;
  const below = rival.folder.slice(home.length);
  if (SET_ASIDE.test(below) || (!isTab(rival) && UNIT_TESTS.test(below))) return true;
  // A zip beside a sketch may well be the later of the two.
  return isNamed && !/\.zip\//i.test(below);
}

/** Two copies of a sketch have the same contents, whatever their files are called. */
function isCopy(one: ChosenSketch, other: ChosenSketch): boolean {
  const sorted = ({ files }: ChosenSketch): Buffer[] => [...files.values()].sort(Buffer.compare);
  const [ones, others] = [sorted(one), sorted(other)];
  return ones.length === others.length && ones.every((each, at) => others[at]?.equals(each));
}

function refuseDisguises(files: SourceFile[]): void {
  for (const file of files) {
    const disguise = disguiseOf(file);
    if (disguise) throw new InputError(`${quoted(pathOf(file))} is ${disguise}, not source code.`);
  }
}

function findSketch(sources: SourceFile[], others: string[]): ChosenSketch {
  const inLibrary = libraryTest(sources);
  refuseDisguises(sources.filter((file) => !inLibrary(file)));
  const tabs = sources.filter(isTab);
  const mains = [...tabs, ...sources.filter((file) => !isTab(file))].filter(hasSetup);
  const isOwn = (file: SourceFile): boolean => !inLibrary(file);
  // With no setup() of the student's, an .ino is still the sketch: its build says what it lacks.
  const all =
    [mains.filter(isOwn), tabs.filter(isOwn), mains].find(({ length }) => length > 0) ?? [];
  const [outermost] = all.toSorted((one, other) => homeOf(one).length - homeOf(other).length);
  if (!outermost) {
    const names = [...sources.map(({ name }) => name), ...others];
    const instead = names.length > 0 ? `, only ${some(names)}` : '';
    throw new InputError(`No sketch was handed in${instead}.`);
  }

  const isNamed = namedTab(homeOf(outermost), sources) !== undefined;
  const candidates = all.filter((file) => !isSetAside(file, homeOf(outermost), isNamed));
  const rivals = new Set(mains);
  const rest = sources.filter((file) => !rivals.has(file));
  const around = (main: SourceFile): ChosenSketch => {
    const own = [...new Set([main, ...rest])];
    return sketchAround(namedTab(homeOf(main), own) ?? main, homeOf(main), own);
  };
  const [first] = candidates;
  const isOneFolder =
    !rivals.has(outermost) && candidates.every((each) => each.folder === first?.folder);
  const tried = isOneFolder ? candidates.slice(0, 1) : candidates;
  const [sketch, ...copies] = tried.length > MOST_RIVALS ? [] : tried.map(around);
  if (sketch && copies.every((copy) => isCopy(copy, sketch))) return sketch;
  const why = rivals.has(outermost) ? 'each define setup()' : 'do not define setup()';
  throw new Unclear(`${some(candidates.map(pathOf))} ${why}, so it is unclear which is meant.`);
}

const withoutBuildOutput = (sources: SourceFile[]): SourceFile[] =>
  sources.filter(({ name }) => !BUILD_OUTPUT.test(name));

/** Throws an `InputError` where there is no sketch, or only a person can tell which is meant. */
export function chooseSketch(contents: Contents): ChosenSketch {
  const sources = withoutBuildOutput(contents.sources);
  const sketch = findSketch(sources, contents.others);
  const doubts = possibleSketches(contents, sketch);
  if (doubts.length > 0) {
    throw new Unclear(
      `${some(doubts)} may hold another sketch than ${quoted(sketch.main)}, so it is unclear which is meant.`,
    );
  }
  const [taken, inLibrary] = [new Set(sketch.files.values()), libraryTest(sources)];
  const passedOver = sources
    .filter((file) => isCompiled(file) && !taken.has(file.content))
    .filter((file) => !inLibrary(file) || (isTab(file) && !/examples?\//i.test(file.folder)));
  const note = `The sketch is ${quoted(sketch.home + sketch.main)}. Passed over: ${some(passedOver.map(pathOf))}.`;
  return passedOver.length > 0 ? { ...sketch, notes: [...sketch.notes, note] } : sketch;
}

/** The sketch of a file that a person has named. Among other sketches it takes only what it includes. */
export function sketchOfFile({ sources: all }: Contents, home: string, name: string): ChosenSketch {
  const sources = withoutBuildOutput(all);
  const file = sources.find((each) => each.folder === home && each.name === name);
  if (!file) throw new InputError(`${quoted(name)} is not a sketch.`);
  const beside = sources.filter((each) => each.folder === home || homeOf(each) === home);
  const mains = new Set(beside.filter(hasSetup));
  const tab = namedTab(home, sources);
  const isWhole = mains.size <= 1 ? mains.has(file) || tab !== undefined : tab === file;
  const main = isWhole && tab ? tab : file;
  const own = sources.filter(
    (each) => each === main || !mains.has(each) || (isWhole && mains.size === 1),
  );
  const sketch = sketchAround(main, home, own, !isWhole);
  const taken = new Set(sketch.files.values());
  refuseDisguises(beside.filter(({ content }) => taken.has(content)));
  const left = isWhole ? [...mains].filter(({ content }) => !taken.has(content)) : [];
  if (left.length > 0) sketch.notes.push(`Passed over: ${some(left.map((each) => each.name))}.`);
  return sketch;
}
