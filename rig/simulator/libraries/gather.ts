import type { Item } from '../../upload/item.ts';
import { foreignIncludes } from '../../upload/source-text.ts';
import type { Library } from './library.ts';
import { type Shelved, shelvedIn } from './shelf.ts';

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

/** The libraries that a sketch may include: those that came with it, and the instructor's. */
export async function gatherLibraries(
  files: Record<string, string>,
  ownShelves: Item[],
  supplied: readonly Shelved[],
): Promise<Library[]> {
  if (wantedBy(files).length === 0) return [];
  const own = (await Promise.all(ownShelves.map((shelf) => shelvedIn(shelf, true)))).flat();
  const found = await librariesFor(files, [...own, ...supplied]);
  // A student's unchanged copy of the instructor's library is the instructor's.
  const isCopy = ({ handedIn, sha256 }: Library): boolean =>
    handedIn && found.some((other) => !other.handedIn && other.sha256 === sha256);
  return found.filter((library) => !isCopy(library));
}
