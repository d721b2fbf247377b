import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';

export interface FileItem {
  kind: 'file';
  name: string;
  bytes: number;
  /** Where it lies on disk, unless it lies in a zip. */
  path?: string;
  read(): Promise<Buffer>;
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

/** A part of a download, on disk or in a zip. Its name is only ever text, never a path to write. */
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

/** A file or folder on disk. Below it no link is followed, and `leaveOut` is not listed. */
export async function itemAt(path: string, leaveOut?: string): Promise<Item> {
  const name = basename(path).normalize();
  const stats = await stat(path);
  if (stats.isFile()) {
    return { kind: 'file', name, bytes: stats.size, path, read: () => readFile(path) };
  }
  if (!stats.isDirectory()) return { kind: 'refused', name, reason: 'is not an ordinary file' };

  const list = async (): Promise<Item[]> => {
    const items: Item[] = [];
    for (const entry of await readdir(path, { withFileTypes: true })) {
      if (isClutter(entry.name) || resolve(path, entry.name) === leaveOut) continue;
      const refused = (reason: string): Item => ({ kind: 'refused', name: entry.name, reason });
      items.push(
        entry.isSymbolicLink()
          ? refused('is a link')
          : await itemAt(join(path, entry.name), leaveOut).catch(() => refused('cannot be read')),
      );
    }
    return items.sort(byName);
  };
  return { kind: 'folder', name, list };
}
