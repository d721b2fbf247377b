import type * as Zip from '@zip.js/zip.js/lib/zip-core-custom.js';
import { InputError, messageOf } from '../common/errors.ts';
import { printable, quoted } from '../common/text.ts';
import {
  type FileItem,
  type FolderItem,
  folderOf,
  isClutter,
  type Item,
  type PathEntry,
} from './item.ts';
import { isSourceFile } from './source-text.ts';

export interface OpenZip {
  root: FolderItem;
  entryCount: number;
  close(): void;
}

export type ZipEntry = [path: string, content: string | Uint8Array, mode?: number];

const [STORED, DEFLATED] = [0, 8];
/** An entry takes 7 kB, so past this many only those are held that are likely to be read. */
const MOST_HELD = 5000;

/** Most runs meet no zip. This build has no workers, and uses the platform's own deflate. */
const library = (): Promise<typeof Zip> => import('@zip.js/zip.js/lib/zip-core-custom.js');

/** Some of Windows's programs put backslashes between folders. */
function pathOf({ filename }: Zip.Entry): string {
  return filename
    .normalize()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .concat(/[/\\]$/.test(filename) ? [''] : [])
    .join('/');
}

/** Stops at a file's stated size, so that `bytes` can be trusted. */
async function contentOf(entry: Zip.FileEntry): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const write = (chunk: Uint8Array): void => {
    if ((bytes += chunk.length) > entry.uncompressedSize) throw new Error('too many bytes');
    chunks.push(chunk);
  };
  await entry.getData(new WritableStream({ write }));
  return Buffer.concat(chunks);
}

/** `find` gives the entry again, when its file is to be read. */
function memberOf(entry: Zip.Entry, find: () => Promise<Zip.Entry>): PathEntry[1] {
  const { directory, symlink, encrypted, compressionMethod, uncompressedSize: bytes } = entry;
  const read = async (): Promise<Buffer> => contentOf((await find()) as Zip.FileEntry);
  return (name): Item => {
    if (directory) return folderOf(name, []);
    if (symlink) return { kind: 'refused', name, reason: 'is a link' };
    if (encrypted || ![STORED, DEFLATED].includes(compressionMethod)) {
      return { kind: 'refused', name, reason: 'has a password or an unusual compression' };
    }
    return { kind: 'file', name, bytes, read };
  };
}

const held = (entry: Zip.Entry) => async (): Promise<Zip.Entry> => entry;

const sought =
  (entries: () => AsyncIterable<Zip.Entry>, offset: number) => async (): Promise<Zip.Entry> => {
    for await (const entry of entries()) if (entry.offset === offset) return entry;
    throw new Error('the zip has changed');
  };

function isLikelyRead(path: string): boolean {
  const names = path.split('/');
  const name = names.at(-1) ?? '';
  return (
    !names.some(isClutter) && (isSourceFile(name) || /^[^.]+$|\.(zip|txt|properties)$/i.test(name))
  );
}

/** Reads a zip's table of contents. Nothing is unpacked until a file in it is read. */
export async function openZip(file: FileItem, mostEntries: number): Promise<OpenZip> {
  const { Reader, Uint8ArrayReader, ZipReader } = await library();
  let close = (): void => undefined;
  try {
    const opened = await file.open?.();
    close = opened?.close ?? close;
    const reader = opened
      ? Object.assign(new Reader(undefined), { size: file.bytes, readUint8Array: opened.readAt })
      : new Uint8ArrayReader(new Uint8Array(await file.read()));
    const options = { useWebWorkers: false, checkCrc32: true, strictness: 'tolerant' } as const;
    const members: PathEntry[] = [];
    const entries = (): AsyncIterable<Zip.Entry> =>
      new ZipReader(reader, options).getEntriesGenerator();
    for await (const entry of entries()) {
      const path = pathOf(entry);
      const find =
        members.length < MOST_HELD || isLikelyRead(path)
          ? held(entry)
          : sought(entries, entry.offset);
      if (members.push([path, memberOf(entry, find)]) > mostEntries)
        throw new Error(`it has over ${mostEntries} entries`);
    }
    return { root: folderOf(file.name, members), entryCount: members.length, close };
  } catch (cause) {
    close();
    const reason = printable(messageOf(cause)).replace(/\.$/, '');
    throw new InputError(`${quoted(file.name)} cannot be opened as a zip: ${reason}.`, { cause });
  }
}

export async function zipOf(files: Iterable<ZipEntry>): Promise<Buffer> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = await library();
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    dataDescriptor: false,
  });
  for (const [path, content, unixMode = 0o100644] of files)
    await zip.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))), { unixMode });
  return Buffer.from(await zip.close());
}
