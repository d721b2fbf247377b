import { readFileSync } from 'node:fs';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { zipOf as pack } from '../rig/upload/zip.ts';

/** Contents by path. */
export type Files = Record<string, string | Buffer>;

export const zipOf = (files: Files, modes: Record<string, number> = {}) =>
  pack(Object.entries(files).map(([path, content]) => [path, content, modes[path]]));

/** Each file of a zip, which is given by its path or its content. */
export async function entriesOf(zip: string | Buffer) {
  const bytes = new Uint8Array(typeof zip === 'string' ? readFileSync(zip) : zip);
  const entries = await new ZipReader(new Uint8ArrayReader(bytes)).getEntries();
  const files = [];
  for (const entry of entries) {
    if (entry.directory) continue;
    const content = Buffer.from(await entry.getData(new Uint8ArrayWriter()));
    files.push({ path: entry.filename, content, mode: entry.unixMode ?? 0o644 });
  }
  return files;
}

export async function unzipped(zip: string | Buffer) {
  return Object.fromEntries((await entriesOf(zip)).map(({ path, content }) => [path, content]));
}
