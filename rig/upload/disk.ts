import { basename, join, resolve } from 'node:path';
import { host } from '../common/host.ts';
import { logError } from '../common/log.ts';
import { byName, isClutter, type Item, type OpenFile } from './item.ts';

async function openFile(path: string): Promise<OpenFile> {
  const file = await host.fs.promises.open(path);
  return {
    async readAt(offset, length) {
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset);
      return buffer.subarray(0, bytesRead);
    },
    close: () => void file.close().catch((error: unknown) => logError(`closing ${path}`, error)),
  };
}

/**
 * A file or folder on disk. `leaveOut` is not listed. A link in a student's folder could lead to any
 * file of the host's, so none is followed unless the folder is trusted.
 */
export async function itemAt(path: string, leaveOut?: string, isTrusted = false): Promise<Item> {
  const name = basename(resolve(path)).normalize();
  const stats = await host.fs.promises.stat(path);
  if (stats.isFile()) {
    const read = (): Promise<Buffer> => host.fs.promises.readFile(path);
    return { kind: 'file', name, bytes: stats.size, read, open: () => openFile(path) };
  }
  if (!stats.isDirectory()) return { kind: 'refused', name, reason: 'is not an ordinary file' };

  const list = async (): Promise<Item[]> => {
    const entries = (await host.fs.promises.readdir(path, { withFileTypes: true })).filter(
      (entry) => !isClutter(entry.name) && resolve(path, entry.name) !== leaveOut,
    );
    const items = entries.map((entry) => {
      const refused = (reason: string): Item => ({ kind: 'refused', name: entry.name, reason });
      return entry.isSymbolicLink() && !isTrusted
        ? refused('is a link')
        : itemAt(join(path, entry.name), leaveOut, isTrusted).catch(() =>
            refused('cannot be read'),
          );
    });
    return (await Promise.all(items)).sort(byName);
  };
  return { kind: 'folder', name, list };
}
