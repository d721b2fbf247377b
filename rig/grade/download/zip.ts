import { isUtf8 } from 'node:buffer';
import { constants } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { InputError, messageOf } from '../../common/errors.ts';
import { printable, quoted } from '../../common/text.ts';
import { byName, type FileItem, type FolderItem, isClutter, type Item } from './item.ts';

export interface OpenZip {
  root: FolderItem;
  entryCount: number;
  close(): void;
}

/** An entry, with the part of its path that lies below the folder being listed. */
interface Member {
  entry: Entry;
  path: string;
}

/** macOS writes UTF-8 names without setting the flag that says so. */
function pathOf(entry: Entry): string {
  const { fileNameRaw, generalPurposeBitFlag, extraFields } = entry;
  const path = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return path
    .normalize()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .concat(/[/\\]$/.test(path) ? [''] : [])
    .join('/');
}

function fileOf(zip: ZipFile, name: string, entry: Entry): Item {
  const isLink = ((entry.externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK;
  if (isLink) return { kind: 'refused', name, reason: 'is a link' };
  if (!entry.canDecodeFileData()) {
    return { kind: 'refused', name, reason: 'has a password or an unusual compression' };
  }
  // yauzl stops a stream that outgrows its stated size, so `bytes` can be trusted.
  const read = async (): Promise<Buffer> => buffer(await zip.openReadStreamPromise(entry));
  return { kind: 'file', name, bytes: entry.uncompressedSize, read };
}

function itemsOf(zip: ZipFile, members: Member[]): Item[] {
  const items: Item[] = [];
  const folders = new Map<string, Member[]>();
  for (const { entry, path } of members) {
    const [name = ''] = path.split('/', 1);
    if (name === '..') {
      items.push({ kind: 'refused', name: path, reason: 'leads out of its folder' });
    } else if (name !== '' && !isClutter(name)) {
      if (name === path) items.push(fileOf(zip, name, entry));
      else {
        const inside = folders.get(name) ?? [];
        inside.push({ entry, path: path.slice(name.length + 1) });
        folders.set(name, inside);
      }
    }
  }
  for (const [name, inside] of folders) items.push(folderOf(zip, name, inside));
  return items.sort(byName);
}

function folderOf(zip: ZipFile, name: string, members: Member[]): FolderItem {
  return { kind: 'folder', name, list: async () => itemsOf(zip, members) };
}

/** Reads a zip's table of contents. Nothing is unpacked until a file in it is read. */
export async function openZip(file: FileItem, mostEntries: number): Promise<OpenZip> {
  const options = { autoClose: false, decodeStrings: false };
  let zip: ZipFile | undefined;
  try {
    const opened = (zip = file.path
      ? await yauzl.openPromise(file.path, options)
      : await yauzl.fromBufferPromise(await file.read(), options));
    const { entryCount } = opened;
    if (entryCount > mostEntries) {
      throw new Error(`it has ${entryCount} entries, past the limit of ${mostEntries}`);
    }
    const members: Member[] = [];
    for await (const entry of opened.eachEntry()) members.push({ entry, path: pathOf(entry) });
    return { root: folderOf(opened, file.name, members), entryCount, close: () => opened.close() };
  } catch (error) {
    zip?.close();
    const reason = printable(messageOf(error)).replace(/\.$/, '');
    throw new InputError(`${quoted(file.name)} cannot be opened as a zip: ${reason}.`);
  }
}
