import { InputError, messageOf } from '../common/errors.ts';
import { printable, quoted } from '../common/text.ts';
import { type FileItem, isZip, type Item } from './item.ts';
import { LIMITS, MEGABYTE, SOURCE_LIMITS } from './limits.ts';
import { isSourceFile, PROPERTIES_FILE } from './source-text.ts';
import { openZip } from './zip.ts';

export interface SourceFile {
  /** The folders and zips that it lay in, each followed by a slash. */
  folder: string;
  name: string;
  content: Buffer;
}

/** What one student handed in. */
export interface Contents {
  sources: SourceFile[];
  /** The names of the files that are not source code. */
  others: string[];
  /** Those of the others that are read all the same, since they may be a misnamed sketch. */
  texts?: SourceFile[];
}

export const pathOf = ({ folder, name }: SourceFile): string => folder + name;

export const TEXT = /\.txt$|^[^.]+$/i;

const pastLimit = (what: string): InputError => new InputError(`The submission has ${what}.`);

/**
 * Reads the source files of one submission into memory, through its folders and zips. Throws an
 * `InputError` if it is past a limit, or if something that may hold a sketch cannot be read.
 * `onOther` is given each other file, while its zip is open.
 */
export async function unpack(
  submitted: Item[],
  onOther?: (folder: string, file: FileItem) => Promise<void>,
): Promise<Contents> {
  const contents: Contents = { sources: [], others: [] };
  let entries = 0;
  let bytes = 0;

  function charge(file: FileItem): void {
    bytes += file.bytes;
    if (bytes > LIMITS.submissionBytes) {
      throw pastLimit(`over ${LIMITS.submissionBytes / MEGABYTE} MB of source files and zips`);
    }
  }

  function count(more: number): void {
    entries += more;
    if (entries > LIMITS.submissionEntries) {
      throw pastLimit(`over ${LIMITS.submissionEntries} files`);
    }
  }

  async function visitZip(file: FileItem, path: string[], zips: number): Promise<void> {
    if (zips === LIMITS.zipDepth) throw pastLimit(`zips nested over ${LIMITS.zipDepth} deep`);
    charge(file);
    const zip = await openZip(file, LIMITS.submissionEntries);
    try {
      count(zip.entryCount);
      await visit(await zip.root.list(), [...path, file.name], zips + 1);
    } finally {
      zip.close();
    }
  }

  async function visit(items: Item[], path: string[], zips: number): Promise<void> {
    if (path.length > LIMITS.folderDepth) {
      throw pastLimit(`folders nested over ${LIMITS.folderDepth} deep`);
    }
    if (zips === 0) count(items.length);
    const folder = path.map((name) => name && `${name}/`).join('');
    for (const item of items) {
      const { name } = item;
      const unreadable = (error: unknown): never => {
        const reason = printable(messageOf(error));
        throw new InputError(`${quoted(folder + name)} cannot be read: ${reason}.`);
      };
      if (item.kind === 'folder') {
        await visit(await item.list().catch(unreadable), [...path, name], zips);
      } else if (isZip(item)) {
        await visitZip(item, path, zips);
      } else if (item.kind === 'file' && (isSourceFile(name) || name === PROPERTIES_FILE)) {
        charge(item);
        contents.sources.push({ folder, name, content: await item.read().catch(unreadable) });
      } else if (item.kind === 'refused' && (isSourceFile(name) || /\.zip$|\//i.test(name))) {
        throw new InputError(`${quoted(folder + name)} ${item.reason}, so it was not opened.`);
      } else {
        if (item.kind === 'file' && TEXT.test(name) && item.bytes <= SOURCE_LIMITS.bytes) {
          charge(item);
          const content = await item.read().catch(unreadable);
          (contents.texts ??= []).push({ folder, name, content });
        }
        if (item.kind === 'file') await onOther?.(folder, item).catch(unreadable);
        contents.others.push(item.kind === 'refused' ? `${name} (${item.reason})` : name);
      }
    }
  }

  await visit(submitted, [], 0);
  return contents;
}
