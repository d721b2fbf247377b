// The folder of a submission that holds one lab among several.
import { Minimatch } from 'minimatch';
import { InputError } from '../../common/errors.ts';
import { listed, quoted } from '../../common/text.ts';
import { isZip, type Item } from '../../upload/item.ts';
import { LIMITS } from '../../upload/limits.ts';

const MOST_NAMES_SHOWN = 6;

/** The items in a folder or a zip. */
export type Open = (item: Item) => Promise<Item[]>;

interface Place {
  item: Item;
  path: string[];
}

/**
 * The folders and zips that fit, nearest the top. The pattern may start at any depth, since a zip
 * or a repository wraps what a student handed in. Throws an `InputError` if there are none.
 */
export async function within(items: Item[], pattern: string, open: Open): Promise<Item[]> {
  const glob = pattern.replaceAll('\\', '/').replace(/^\.?\/+|\/+$/g, '');
  const wanted = new Minimatch(`**/${glob}`, { nocase: true });
  const seen = new Set<string>();
  let [level, entries]: [Place[], number] = [items.map((item) => ({ item, path: [] })), 0];
  for (let depth = 0; depth < LIMITS.folderDepth && entries < LIMITS.submissionEntries; depth++) {
    const folders = level
      .filter(({ item }) => item.kind === 'folder' || isZip(item))
      .map(({ item, path }) => {
        const name = item.name.replace(/\.zip$/i, '');
        return { item, path: name === '' ? path : [...path, name] };
      });
    const found = folders.filter(({ path }) => path.length > 0 && wanted.match(path.join('/')));
    if (found.length > 0) return found.map(({ item }) => item);
    level = [];
    for (const { item, path } of folders) {
      if (item.name !== '') seen.add(item.name);
      const isTooDeep = isZip(item) && depth > 2 * LIMITS.zipDepth;
      if (isTooDeep || entries >= LIMITS.submissionEntries) continue;
      const inside = await open(item);
      entries += inside.length;
      for (const each of inside) level.push({ item: each, path });
    }
  }
  const names = [...seen].slice(0, MOST_NAMES_SHOWN).map((name) => quoted(name));
  const instead = names.length > 0 ? `, among ${listed(names)}` : '';
  throw new InputError(`No folder fits --within ${quoted(pattern)}${instead}.`);
}
