import { createHash } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, parse, resolve } from 'node:path';
import { InputError, messageOf } from '../common/errors.ts';
import { quoted } from '../common/text.ts';
import { gatherLibraries } from './libraries/gather.ts';
import type { Library } from './libraries/library.ts';
import { readShelves } from './libraries/shelf.ts';
import { SketchFolder, TAB, UNIT } from './sketch-folder.ts';
import { definesSetup, withIncluded } from './source-text.ts';

export { isSourceFile, SOURCE_LIMITS, TAB, UNIT } from './sketch-folder.ts';
export { decode, definesSetup, withoutComments } from './source-text.ts';

/** A sketch's source files, as plain data. */
export interface SketchSource {
  name: string;
  /** Of all that the student wrote or handed in. Encoding and line endings do not change it. */
  sha256: string;
  /** The main tab, or the file that defines `setup()` where there is no tab. */
  main: string;
  /** Texts by their path in the sketch's folder, with `/` between folders. */
  files: Record<string, string>;
  /** Every library at hand that it may include. The build chooses among rivals. */
  libraries?: Library[];
}

const stem = (path: string): string => parse(path).name;
const isCompiled = (path: string): boolean => TAB.test(path) || UNIT.test(path);

function namedTab(folder: SketchFolder, paths: string[]): string | undefined {
  return paths.find((path) => TAB.test(path) && stem(path) === basename(folder.path));
}

function findMain(folder: SketchFolder, files: Record<string, string>): string {
  const paths = Object.keys(files).filter(isCompiled);
  const named = namedTab(folder, paths);
  if (named) return named;
  const tabs = paths.filter((path) => TAB.test(path));
  const candidates = tabs.length > 0 ? tabs : paths;
  const withSetup = candidates.filter((path) => definesSetup(files[path] ?? ''));
  if (withSetup.length > 1) {
    const names = withSetup.slice(0, 3).map((path) => quoted(path));
    throw new InputError(`${folder.path} holds several sketches (${names.join(', ')}): name one.`);
  }
  const main = withSetup[0] ?? candidates[0];
  if (!main) throw new InputError(`${folder.path} holds no .ino or .cpp file.`);
  return main;
}

/** Whether all that is in a file's folder makes one sketch with it, as in the Arduino IDE. */
async function ownsFolder(folder: SketchFolder, file: string, all: string[]): Promise<boolean> {
  const named = namedTab(folder, all);
  if (named === file) return true;
  if (!definesSetup((await folder.peek(file)) ?? '')) return named !== undefined;
  for (const path of all.filter((other) => other !== file && isCompiled(other))) {
    if (definesSetup((await folder.peek(path)) ?? '')) return false;
  }
  return true;
}

/** Among other sketches, a file brings only its headers' own source files. */
async function pathsFor(folder: SketchFolder, file?: string): Promise<string[]> {
  const all = await folder.list();
  if (file === undefined) return all;
  if (await ownsFolder(folder, file, all)) return [file, ...all.filter((path) => path !== file)];
  const included = await withIncluded([file], (path) => folder.peek(path));
  const stems = included.filter((path) => !isCompiled(path)).map(stem);
  return [
    file,
    ...all.filter((path) => path !== file && UNIT.test(path) && stems.includes(stem(path))),
  ];
}

async function read(given: string, shelves: readonly string[]): Promise<SketchSource> {
  const path = await realpath(given);
  const status = await stat(path);
  const file = status.isDirectory() ? undefined : basename(path);
  if (file !== undefined && !(status.isFile() && isCompiled(file))) {
    throw new InputError(`${given} is not a sketch: give an .ino or .cpp file, or its folder.`);
  }
  const folder = new SketchFolder(file === undefined ? path : dirname(path));
  const paths = await pathsFor(folder, file);
  await folder.checkLimits(paths);
  // A header may lie in any folder, but a source file there is not compiled.
  const included = await withIncluded(paths, (name) => folder.peek(name));
  const files = await folder.read([...new Set([...paths, ...included])]);
  const libraries = await gatherLibraries(files, folder.path, await readShelves(shelves));
  const hash = createHash('sha256').update(JSON.stringify(files));
  for (const { handedIn, sha256 } of libraries) if (handedIn) hash.update(sha256);
  return {
    name: basename(resolve(given)),
    sha256: hash.digest('hex'),
    main: findMain(folder, files),
    files,
    ...(libraries.length > 0 && { libraries }),
  };
}

/** Reads a sketch, given as its folder or as one of its files. `shelves` hold the instructor's libraries. */
export async function readSketch(
  path: string,
  shelves: readonly string[] = [],
): Promise<SketchSource> {
  try {
    return await read(path, shelves);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    if (code === 'ENOENT') throw new InputError(`There is no sketch at ${path}.`);
    throw new InputError(`Cannot read the sketch at ${path}: ${messageOf(error)}`);
  }
}
