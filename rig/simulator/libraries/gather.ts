import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { foreignIncludes } from '../source-text.ts';
import type { Library } from './library.ts';
import { readShelves, type Shelved } from './shelf.ts';

/** Where a sketch keeps libraries of its own: the IDE's name, and PlatformIO's. */
const OWN_SHELVES = ['libraries', 'lib'];

async function ownShelves(sketchFolder: string): Promise<string[]> {
  const paths = OWN_SHELVES.map((name) => join(sketchFolder, name));
  const kinds = await Promise.all(paths.map((path) => lstat(path).catch(() => undefined)));
  return paths.filter((_, index) => kinds[index]?.isDirectory());
}

const wantedBy = (files: Record<string, string>): string[] =>
  foreignIncludes(files).map((name) => name.toLowerCase());

/** Every library that has a header which these files include, and so on for what they include. */
export async function librariesFor(
  files: Record<string, string>,
  shelves: readonly Shelved[],
): Promise<Library[]> {
  const wanted = new Set(wantedBy(files));
  const unread = new Set(shelves);
  const found: Library[] = [];
  // A Set's iterator also visits what is added meanwhile.
  for (const name of wanted) {
    for (const shelved of unread) {
      if (!shelved.headers.some((header) => header.toLowerCase() === name)) continue;
      unread.delete(shelved);
      const library = await shelved.load();
      found.push(library);
      for (const more of wantedBy(library.files)) wanted.add(more);
    }
  }
  return found;
}

/** The libraries that a sketch may include: those in its folder, and the instructor's. */
export async function gatherLibraries(
  files: Record<string, string>,
  sketchFolder: string,
  supplied: readonly Shelved[],
): Promise<Library[]> {
  if (wantedBy(files).length === 0) return [];
  const own = await readShelves(await ownShelves(sketchFolder), true);
  const found = await librariesFor(files, [...own, ...supplied]);
  // A student's unchanged copy of the instructor's library is the instructor's.
  const isCopy = ({ handedIn, sha256 }: Library): boolean =>
    handedIn && found.some((other) => !other.handedIn && other.sha256 === sha256);
  return found.filter((library) => !isCopy(library));
}
