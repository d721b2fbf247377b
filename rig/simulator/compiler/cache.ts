import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

const DIGEST_BYTES = 32;

function cacheFolder(): string {
  const { SIMON_RIG_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const home = process.platform === 'darwin' ? join('Library', 'Caches') : '.cache';
  return (
    SIMON_RIG_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), home), 'simon-rig')
  );
}

export function digest(...parts: (string | Uint8Array)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();
}

/** A file opens with a digest of its key and content, so one that is damaged or another key's is passed over. */
async function load(name: string, key: Buffer): Promise<Uint8Array | undefined> {
  const stored = await readFile(join(cacheFolder(), name));
  const content = stored.subarray(DIGEST_BYTES);
  return digest(key, content).equals(stored.subarray(0, DIGEST_BYTES)) ? content : undefined;
}

/** By way of a rename, so that another process sees the whole file or none. */
async function store(name: string, key: Buffer, content: Uint8Array): Promise<void> {
  const draft = join(cacheFolder(), `${randomUUID()}.part`);
  try {
    await mkdir(cacheFolder(), { recursive: true });
    await writeFile(draft, [digest(key, content), content]);
    await rename(draft, join(cacheFolder(), name));
  } finally {
    await rm(draft, { force: true });
  }
}

/**
 * What `make` gives, kept in the user's cache. `key` stands for all its inputs, and a name holds
 * the product of one key at a time. A cache that is damaged or cannot be written costs only time.
 */
export async function cached(
  name: string,
  key: Buffer,
  make: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const found = await load(name, key).catch(() => undefined);
  if (found) return found;
  const made = await make();
  await store(name, key, made).catch(() => undefined);
  return made;
}
