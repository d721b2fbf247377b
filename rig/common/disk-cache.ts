import { join } from 'node:path';
import type { Host } from './host.ts';

const DIGEST_BYTES = 32;

export function cacheFolder(): string {
  const { SIMON_RIG_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const below = process.platform === 'darwin' ? join('Library', 'Caches') : '.cache';
  const home = process.getBuiltinModule('node:os').homedir();
  return SIMON_RIG_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(home, below), 'simon-rig');
}

/**
 * Keeps products in the user's cache, where a name holds that of one key at a time. A cache that is
 * damaged or cannot be written costs only time.
 */
export function diskCache(digest: Host['digest']): Host['cached'] {
  const { mkdir, readFile, rename, rm, writeFile } = process.getBuiltinModule('node:fs/promises');

  /** A file opens with a digest of its key and content, so one that is damaged or another key's is passed over. */
  async function load(name: string, key: Buffer): Promise<Uint8Array | undefined> {
    const stored = await readFile(join(cacheFolder(), name));
    const content = stored.subarray(DIGEST_BYTES);
    return digest(key, content).equals(stored.subarray(0, DIGEST_BYTES)) ? content : undefined;
  }

  /** By way of a rename, so that another process sees the whole file or none. */
  async function store(name: string, key: Buffer, content: Uint8Array): Promise<void> {
    const draft = join(cacheFolder(), `${crypto.randomUUID()}.part`);
    try {
      await mkdir(cacheFolder(), { recursive: true });
      await writeFile(draft, [digest(key, content), content]);
      await rename(draft, join(cacheFolder(), name));
    } finally {
      await rm(draft, { force: true });
    }
  }

  return async (name, key, make) => {
    const found = await load(name, key).catch(() => undefined);
    if (found) return found;
    const made = await make();
    await store(name, key, made).catch(() => undefined);
    return made;
  };
}
