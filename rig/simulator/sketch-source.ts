import { basename, dirname, resolve } from 'node:path';
import { InputError, messageOf } from '../common/errors.ts';
import { host } from '../common/host.ts';
import { LIMITS } from '../upload/limits.ts';
import { chooseSketch, sketchOfFile, Unclear } from '../upload/choose-sketch.ts';
import { itemAt } from '../upload/disk.ts';
import { type FolderItem, folderInMemory, isZip } from '../upload/item.ts';
import type { ChosenSketch } from '../upload/sketch-files.ts';
import { BINARY, decode, includedNames, isSourceFile, TAB, UNIT } from '../upload/source-text.ts';
import { type Contents, unpack } from '../upload/unpack.ts';
import { gatherLibraries } from './libraries/gather.ts';
import type { Library } from './libraries/library.ts';
import { readShelves, type Shelved } from './libraries/shelf.ts';

/** A sketch's source files, as plain data. */
export interface SketchSource {
  name: string;
  /** Of all that the student wrote or handed in. A byte order mark and line endings do not change it. */
  sha256: string;
  /** The main tab, or the file that defines `setup()` where there is no tab. */
  main: string;
  /** Texts by their path in the sketch's folder, with `/` between folders. */
  files: Record<string, string>;
  /** Every library at hand that it may include. The build chooses among rivals. */
  libraries?: Library[];
  /** In place of any files: the .hex or .elf that the IDE has exported. */
  binary?: Uint8Array;
  /** What was passed over or renamed in finding it. */
  notes?: string[];
}

const SKETCH_FOLDERS = ['src', 'include', 'lib', 'libraries'];

/** `supplied`: the instructor's libraries. */
export async function sourceOf(
  name: string,
  { main, files: all, libraryPaths, notes }: ChosenSketch,
  supplied: readonly Shelved[],
): Promise<SketchSource> {
  const inLibraries = new Set(libraryPaths);
  const entries = [...all].sort(([one], [other]) => (one < other ? -1 : 1));
  const own = entries.filter(([path]) => !inLibraries.has(path));
  const files = Object.fromEntries(own.map(([path, content]) => [path, decode(content)]));
  const shelves = folderInMemory(
    '',
    entries.filter(([path]) => inLibraries.has(path)),
  );
  const libraries = await gatherLibraries(files, await shelves.list(), supplied);
  const handedIn = libraries.filter((library) => library.handedIn).map(({ sha256 }) => sha256);
  const hash = host.digest(JSON.stringify(files), ...handedIn);
  return {
    ...{ name, sha256: hash.toString('hex'), main, files },
    ...(libraries.length > 0 && { libraries }),
    ...(notes.length > 0 && { notes }),
  };
}

/** A file may lie in a home folder, so only the folders that a sketch has or names are entered. */
async function sourcesIn(folder: FolderItem, entered = SKETCH_FOLDERS): Promise<Contents> {
  const items = await folder.list();
  const wanted = items.filter(({ kind, name }) =>
    kind === 'folder'
      ? entered.includes(name.toLowerCase())
      : kind === 'file' && isSourceFile(name),
  );
  const contents = await unpack([{ ...folder, list: async () => wanted }]);
  const others = items.filter((item) => item.kind === 'folder' && !wanted.includes(item));
  if (others.length === 0) return contents;
  const named = contents.sources
    .flatMap(({ content }) => includedNames(decode(content)))
    .flatMap((path) => path.toLowerCase().split(/[/\\]/).slice(0, -1));
  const more = others.map(({ name }) => name.toLowerCase()).filter((name) => named.includes(name));
  return more.length > 0 ? sourcesIn(folder, [...entered, ...more]) : contents;
}

export function binarySource(name: string, binary: Uint8Array): SketchSource {
  return { name, sha256: host.digest(binary).toString('hex'), main: name, files: {}, binary };
}

async function findSketch(given: string): Promise<ChosenSketch | Uint8Array> {
  const path = await host.fs.promises.realpath(given);
  const item = await itemAt(path);
  if (item.kind === 'folder' || isZip(item)) return chooseSketch(await unpack([item]));
  if (item.kind === 'file' && BINARY.test(item.name)) {
    if (item.bytes <= LIMITS.binaryBytes) return item.read();
    throw new InputError('It is far too large for a compiled sketch.');
  }
  if (item.kind !== 'file' || !(TAB.test(item.name) || UNIT.test(item.name)))
    throw new InputError('It is not a sketch: give an .ino or .cpp file, its folder or a zip.');
  const folder = (await itemAt(dirname(path))) as FolderItem;
  return sketchOfFile(await sourcesIn(folder), folder.name && `${folder.name}/`, item.name);
}

/** Reads a sketch, given as a folder, a zip or one of its files. `shelves` hold the instructor's libraries. */
export async function readSketch(
  path: string,
  shelves: readonly string[] = [],
): Promise<SketchSource> {
  const sketch = await findSketch(path).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === 'ENOENT') throw new InputError(`There is no sketch at ${path}.`, { cause });
    if (cause.code === undefined && !(cause instanceof InputError)) throw cause;
    const advice = cause instanceof Unclear ? ' Name the file that is.' : '';
    throw new InputError(`${path}: ${messageOf(cause)}${advice}`, { cause });
  });
  const name = basename(resolve(path));
  if (sketch instanceof Uint8Array) return binarySource(name, sketch);
  return sourceOf(name, sketch, await readShelves(shelves));
}
