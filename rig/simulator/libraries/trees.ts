import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Entry, ZipFile } from 'yauzl';
import { InputError, messageOf } from '../../common/errors.ts';

const MOST_ZIP_ENTRIES = 20_000;

/** Files in a folder or a zip. A path has `/` between its folders, and a folder's ends in one. */
export interface Tree {
  /** The names in a folder, with `/` after those of folders. */
  list(folder: string): Promise<string[]>;
  sizeOf(path: string): Promise<number>;
  read(paths: readonly string[]): Promise<Buffer[]>;
  /** The path of a file on disk. Undefined inside a zip. */
  pathOf?(path: string): string;
}

/** A link in a student's folder could lead to any file of the host's. */
export function folderTree(root: string, followsLinks: boolean): Tree {
  return {
    list: async (folder) => {
      const names: string[] = [];
      for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
        const isFollowed = followsLinks && entry.isSymbolicLink();
        const kind = isFollowed
          ? await stat(join(root, folder, entry.name)).catch(() => entry)
          : entry;
        if (kind.isDirectory()) names.push(`${entry.name}/`);
        else if (kind.isFile()) names.push(entry.name);
      }
      return names.sort();
    },
    sizeOf: async (path) => (await stat(join(root, path))).size,
    read: async (paths) => {
      const contents: Buffer[] = [];
      for (const path of paths) contents.push(await readFile(join(root, path)));
      return contents;
    },
    pathOf: (path) => join(root, path),
  };
}

async function withZip<Result>(
  file: string,
  use: (entries: Map<string, Entry>, zip: ZipFile) => Promise<Result> | Result,
): Promise<Result> {
  const { default: yauzl } = await import('yauzl');
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(file, { autoClose: false });
    if (zip.entryCount > MOST_ZIP_ENTRIES)
      throw new Error(`it has over ${MOST_ZIP_ENTRIES} entries`);
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    return await use(entries, zip);
  } catch (cause) {
    throw new InputError(`${file} cannot be read as a zip: ${messageOf(cause)}`, { cause });
  } finally {
    zip?.close();
  }
}

/** yauzl refuses a path that leads out of the zip, and a file that outgrows its stated size. */
export async function zipTree(file: string): Promise<Tree> {
  const entries = await withZip(file, (found) => found);
  const paths = [...entries.keys()];
  return {
    list: async (folder) => {
      const inside = paths.filter((path) => path.startsWith(folder) && path !== folder);
      const names = inside.map((path) => path.slice(folder.length).replace(/\/.*/s, '/'));
      return [...new Set(names)].sort();
    },
    sizeOf: async (path) => entries.get(path)?.uncompressedSize ?? 0,
    read: (wanted) =>
      withZip(file, async (found, zip) => {
        const contents: Buffer[] = [];
        for (const path of wanted) {
          contents.push(await buffer(await zip.openReadStreamPromise(found.get(path) as Entry)));
        }
        return contents;
      }),
  };
}
