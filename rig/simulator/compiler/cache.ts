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

export function digest(content: string | Uint8Array): Buffer {
  return createHash('sha256').update(content).digest();
}

async function load(name: string): Promise<Uint8Array | undefined> {
  const stored = await readFile(join(cacheFolder(), name));
  const content = stored.subarray(DIGEST_BYTES);
  return digest(content).equals(stored.subarray(0, DIGEST_BYTES)) ? content : undefined;
}

/** By way of a rename, so that another process sees the whole file or none. */
async function store(name: string, content: Uint8Array): Promise<void> {
  const draft = join(cacheFolder(), `${randomUUID()}.part`);
  try {
    await mkdir(cacheFolder(), { recursive: true });
    await writeFile(draft, [digest(content), content]);
    await rename(draft, join(cacheFolder(), name));
  } finally {
    await rm(draft, { force: true });
  }
}

/**
 * What `make` gives, kept in the user's cache under a name that stands for all its inputs. A cache
 * that is damaged or cannot be written costs only time.
 */
export async function cached(name: string, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const found = await load(name).catch(() => undefined);
  if (found) return found;
  const made = await make();
  await store(name, made).catch(() => undefined);
  return made;
}
