import { InputError, messageOf } from '../../common/errors.ts';
import { host } from '../../common/host.ts';
import { quoted } from '../../common/text.ts';
import { itemAt } from '../../upload/disk.ts';
import { type FileItem, type FolderItem, isZip, type Item } from '../../upload/item.ts';
import { LIMITS } from '../../upload/limits.ts';
import { decode, isSourceFile, PROPERTIES_FILE, TAB } from '../../upload/source-text.ts';
import { openZip } from '../../upload/zip.ts';
import { describedBy, headersOf, type Library, sourceFolderOf } from './library.ts';

export const LIBRARY_LIMITS = { files: 1000, bytes: 16 * 1024 * 1024, folderDepth: 8 };

/** The compiler's messages cannot quote these. */
const UNQUOTABLE = /[\p{Cc}"\\]/u;
const NOT_COMPILED = /^(examples?|extras|docs?|tests?)$/i;
const PART_OF_A_LIBRARY = /^(src|utility)$/;
/** A shelf, a zip on it, the zip's one folder: libraries lie no deeper. */
const SEARCH_DEPTH = 2;

/** A library that has been found and not read: an IDE's folder may hold hundreds. */
export interface Shelved {
  headers: string[];
  load(): Promise<Library>;
}

type Found = [path: string, file: FileItem][];

async function itemsIn(folder: Item | undefined): Promise<Item[]> {
  const items = folder?.kind === 'folder' ? await folder.list() : [];
  return items.filter(({ kind, name }) => kind !== 'refused' && !UNQUOTABLE.test(name));
}

async function load(library: FolderItem, outline: string[], handedIn: boolean): Promise<Library> {
  const { name } = library;
  const pastLimit = (what: string): InputError =>
    new InputError(`The library ${quoted(name)} has ${what}.`);
  const { files: mostFiles, bytes: mostBytes, folderDepth } = LIBRARY_LIMITS;
  const found: Found = [];
  const gather = async (items: Item[], folder: string): Promise<void> => {
    if (folder.split('/').length > folderDepth + 1)
      throw pastLimit(`folders more than ${folderDepth} deep`);
    for (const item of items) {
      if (item.kind === 'folder' && (folder !== '' || !NOT_COMPILED.test(item.name)))
        await gather(await itemsIn(item), `${folder}${item.name}/`);
      const isSource = item.kind === 'file' && isSourceFile(item.name) && !TAB.test(item.name);
      if (isSource && found.push([folder + item.name, item]) > mostFiles)
        throw pastLimit(`over ${mostFiles} source files`);
    }
  };
  const top = await itemsIn(library);
  const isInSrc = sourceFolderOf(outline) === 'src/';
  await gather(isInSrc ? top.filter((item) => item.name === 'src') : top, '');
  const properties = top.find((item) => item.name === PROPERTIES_FILE);
  if (properties?.kind === 'file') found.unshift([PROPERTIES_FILE, properties]);
  if (found.reduce((sum, [, { bytes }]) => sum + bytes, 0) > mostBytes)
    throw pastLimit(`over ${mostBytes >> 20} MB of source`);

  const files: Library['files'] = {};
  for (const [path, file] of found) {
    const content = await file.read().catch((cause: unknown) => {
      throw pastLimit(`a file that cannot be read, ${quoted(path)}: ${messageOf(cause)}`);
    });
    files[path] = decode(content);
  }
  const sources = Object.entries(files).filter(([path]) => path !== PROPERTIES_FILE);
  const sha256 = host.digest(JSON.stringify(sources)).toString('hex');
  const folder = name.replace(/[^\w+-]/g, '_');
  return { folder, ...describedBy(files[PROPERTIES_FILE] ?? '', name), sha256, handedIn, files };
}

async function search(folder: FolderItem, handedIn: boolean, depth: number): Promise<Shelved[]> {
  const items = await itemsIn(folder);
  const inSrc = await itemsIn(items.find(({ name }) => name === 'src'));
  const outline = [...items.map(({ name }) => name), ...inSrc.map(({ name }) => `src/${name}`)];
  const headers = headersOf(outline);
  const itself =
    headers.length > 0 ? [{ headers, load: () => load(folder, outline, handedIn) }] : [];
  // A stray header at the top must not hide the libraries beside it.
  const isSettled = itself.length > 0 && (depth > 0 || outline.includes(PROPERTIES_FILE));
  if (isSettled || depth >= SEARCH_DEPTH) return itself;
  const inside: Shelved[] = [];
  for (const item of items) {
    // A zip inside a zip is not opened.
    if (isZip(item) && item.open) inside.push(...(await shelvedIn(item, handedIn)));
    const mayHold = !NOT_COMPILED.test(item.name) && !PART_OF_A_LIBRARY.test(item.name);
    if (item.kind === 'folder' && mayHold)
      inside.push(...(await search(item, handedIn, depth + 1)));
  }
  return inside.length > 0 ? inside : itself;
}

/** The libraries in a folder of libraries and their zips, in one library, or in a zip. */
export async function shelvedIn(shelf: Item, handedIn: boolean): Promise<Shelved[]> {
  if (shelf.kind === 'folder') return search(shelf, handedIn, 0);
  if (!isZip(shelf))
    throw new InputError(`${quoted(shelf.name)} is neither a folder of libraries nor a zip.`);
  // Held in memory, since a library is loaded much later, or never.
  const { root } = await openZip({ ...shelf, open: undefined }, LIMITS.submissionEntries);
  return search({ ...root, name: shelf.name.replace(/\.zip$/i, '') }, handedIn, 0);
}

async function readShelf(path: string): Promise<Shelved[]> {
  try {
    return await shelvedIn(await itemAt(path, undefined, true), false);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined) throw cause;
    if (code === 'ENOENT')
      throw new InputError(`There is no folder of libraries at ${path}.`, { cause });
    throw new InputError(`Cannot read the libraries at ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** The instructor's libraries at all of these paths, those of the first path first. */
export async function readShelves(paths: readonly string[]): Promise<Shelved[]> {
  return (await Promise.all(paths.map(readShelf))).flat();
}
