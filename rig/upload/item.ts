import { grouped } from '../common/lists.ts';

/** A file that is read in pieces. */
export interface OpenFile {
  readAt(offset: number, length: number): Promise<Uint8Array>;
  close(): void;
}

export interface FileItem {
  kind: 'file';
  name: string;
  bytes: number;
  read(): Promise<Buffer>;
  /** Only a file on a disk has this. */
  open?(): Promise<OpenFile>;
}

export interface FolderItem {
  kind: 'folder';
  name: string;
  list(): Promise<Item[]>;
}

/** Something that is never opened. `reason` continues a sentence: `is a link`. */
export interface RefusedItem {
  kind: 'refused';
  name: string;
  reason: string;
}

/** A part of an upload, on disk, in a zip or in memory. Its name is only ever text, never a path to write. */
export type Item = FileItem | FolderItem | RefusedItem;

const CLUTTER = /^(\.(?!\.$)|__MACOSX$|node_modules$|Thumbs\.db$|desktop\.ini$)/i;

/** What operating systems and tools leave among a person's files. */
export const isClutter = (name: string): boolean => CLUTTER.test(name);

export const isZip = (item: Item): item is FileItem & { name: `${string}.zip` } =>
  item.kind === 'file' && /\.zip$/i.test(item.name);

/** The same order on every machine, whatever its locale. */
export function byName(one: { name: string }, other: { name: string }): number {
  return one.name < other.name ? -1 : Number(one.name > other.name);
}

/** A file by its path, with `/` between the folders. A path that ends in one is an empty folder's. */
export type PathEntry = [path: string, itemNamed: (name: string) => Item];

function itemsOf(members: PathEntry[]): Item[] {
  const items: Item[] = [];
  const below: [folder: string, PathEntry][] = [];
  for (const [path, itemNamed] of members) {
    const [name = ''] = path.split('/', 1);
    if (name === '..') {
      items.push({ kind: 'refused', name: path, reason: 'leads out of its folder' });
    } else if (name !== '' && !isClutter(name)) {
      if (name === path) items.push(itemNamed(name));
      else below.push([name, [path.slice(name.length + 1), itemNamed]]);
    }
  }
  for (const [name, inside] of grouped(below)) items.push(folderOf(name, inside));
  return items.sort(byName);
}

export function folderOf(name: string, members: PathEntry[]): FolderItem {
  let items: Item[] | undefined;
  return { kind: 'folder', name, list: async () => [...(items ??= itemsOf(members))] };
}

export function folderInMemory(
  name: string,
  files: Iterable<[string, string | Buffer]>,
): FolderItem {
  const members = [...files].map(([path, content]): PathEntry => {
    const read = async (): Promise<Buffer> => Buffer.from(content);
    return [path, (own) => ({ kind: 'file', name: own, bytes: Buffer.byteLength(content), read })];
  });
  return folderOf(name, members);
}
