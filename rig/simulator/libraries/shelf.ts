import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { basename, posix, resolve } from 'node:path';
import { InputError, messageOf } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { isSourceFile, TAB } from '../sketch-folder.ts';
import { decode } from '../source-text.ts';
import {
  describedBy,
  headersOf,
  type Library,
  PROPERTIES_FILE,
  sourceFolderOf,
} from './library.ts';
import { folderTree, type Tree, zipTree } from './trees.ts';

export const LIBRARY_LIMITS = { files: 1000, bytes: 16 * 1024 * 1024, folderDepth: 8 };

const ZIP = /\.zip$/i;
/** Hidden files, an archiver's leavings, and names that the compiler's messages cannot quote. */
const PASSED_OVER = /^\.|^__MACOSX\/|[\p{Cc}"\\]/u;
const NOT_COMPILED = /^(examples?|extras|docs?|tests?)\/$/i;
const PART_OF_A_LIBRARY = /^(src|utility)\/$/;
/** A shelf, a zip on it, the zip's one folder: libraries lie no deeper. */
const SEARCH_DEPTH = 2;

/** A library that has been found and not read: an IDE's folder may hold hundreds. */
export interface Shelved {
  headers: string[];
  load(): Promise<Library>;
}

/** A folder of a tree, under the name that it has as a library. */
interface Spot {
  tree: Tree;
  path: string;
  name: string;
  handedIn: boolean;
}

async function namesIn({ tree, path }: Spot, folder = ''): Promise<string[]> {
  return (await tree.list(path + folder)).filter((name) => !PASSED_OVER.test(name));
}

const pastLimit = ({ name }: Spot, what: string): InputError =>
  new InputError(`The library ${quoted(name)} has ${what}.`);

async function sourcesIn(spot: Spot, folder: string, found: string[]): Promise<string[]> {
  const { files, folderDepth } = LIBRARY_LIMITS;
  if (folder.split('/').length > folderDepth + 1) {
    throw pastLimit(spot, `folders more than ${folderDepth} deep`);
  }
  for (const name of await namesIn(spot, folder)) {
    if (isSourceFile(name) && !TAB.test(name)) found.push(folder + name);
    if (found.length > files) throw pastLimit(spot, `over ${files} source files`);
    const isEntered = name.endsWith('/') && (folder !== '' || !NOT_COMPILED.test(name));
    if (isEntered) await sourcesIn(spot, folder + name, found);
  }
  return found;
}

async function load(spot: Spot, outline: string[]): Promise<Library> {
  const { tree, path: root, name, handedIn } = spot;
  const properties = outline.filter((path) => path === PROPERTIES_FILE);
  const paths = await sourcesIn(spot, sourceFolderOf(outline), properties);
  let bytes = 0;
  for (const path of paths) bytes += await tree.sizeOf(root + path);
  if (bytes > LIBRARY_LIMITS.bytes) {
    throw pastLimit(spot, `over ${LIBRARY_LIMITS.bytes >> 20} MB of source`);
  }
  const texts = (await tree.read(paths.map((path) => root + path))).map(decode);
  const files = Object.fromEntries(paths.map((path, index) => [path, texts[index] ?? '']));
  const sources = Object.entries(files).filter(([path]) => path !== PROPERTIES_FILE);
  const sha256 = createHash('sha256').update(JSON.stringify(sources)).digest('hex');
  const folder = name.replace(/[^\w+-]/g, '_');
  return { folder, ...describedBy(files[PROPERTIES_FILE] ?? '', name), sha256, handedIn, files };
}

async function inZip(file: string, handedIn: boolean): Promise<Shelved[]> {
  const name = basename(file).replace(ZIP, '');
  return search({ tree: await zipTree(file), path: '', name, handedIn }, 0);
}

async function below(spot: Spot, names: string[], depth: number): Promise<Shelved[]> {
  const found: Shelved[] = [];
  for (const name of names) {
    const path = spot.path + name;
    const file = ZIP.test(name) ? spot.tree.pathOf?.(path) : undefined;
    if (file !== undefined) found.push(...(await inZip(file, spot.handedIn)));
    if (!name.endsWith('/') || NOT_COMPILED.test(name) || PART_OF_A_LIBRARY.test(name)) continue;
    found.push(...(await search({ ...spot, path, name: posix.basename(name) }, depth + 1)));
  }
  return found;
}

async function search(spot: Spot, depth: number): Promise<Shelved[]> {
  const names = await namesIn(spot);
  const inSrc = names.includes('src/') ? await namesIn(spot, 'src/') : [];
  const outline = [...names, ...inSrc.map((name) => `src/${name}`)];
  const headers = headersOf(outline);
  const itself = headers.length > 0 ? [{ headers, load: () => load(spot, outline) }] : [];
  // A stray header at the top must not hide the libraries beside it.
  const isSettled = itself.length > 0 && (depth > 0 || names.includes(PROPERTIES_FILE));
  if (isSettled || depth >= SEARCH_DEPTH) return itself;
  const inside = await below(spot, names, depth);
  return inside.length > 0 ? inside : itself;
}

/** The libraries at a path: a folder of libraries and their zips, one library, or a zip. */
export async function readShelf(path: string, handedIn = false): Promise<Shelved[]> {
  try {
    if ((await stat(path)).isDirectory()) {
      const tree = folderTree(path, !handedIn);
      return await search({ tree, path: '', name: basename(resolve(path)), handedIn }, 0);
    }
    if (ZIP.test(path)) return await inZip(path, handedIn);
    throw new InputError(`${path} is neither a folder of libraries nor a zip.`);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined) throw cause;
    if (code === 'ENOENT')
      throw new InputError(`There is no folder of libraries at ${path}.`, { cause });
    throw new InputError(`Cannot read the libraries at ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** The libraries at all of these paths, those of the first path first. */
export async function readShelves(paths: readonly string[], handedIn = false): Promise<Shelved[]> {
  return (await Promise.all(paths.map((path) => readShelf(path, handedIn)))).flat();
}
