// Hands the rig a browser's worker as its host. Each worker's script imports this first.
import { sha256 } from '@noble/hashes/sha2.js';
import { handIn, type Host } from '../../common/host.ts';
import { RIG_ROOT } from '../manifest.ts';
import * as fs from './fs.ts';
import { fetchPacked, isPacked } from './packed.ts';
import { parent, startThread } from './threads.ts';

const MOST_CACHED_BYTES = 32 * 1024 * 1024;

/** The least recently used first. */
const steps = new Map<string, Uint8Array>();

/** The core comes with the site, and the compiler's latest steps stay in memory. */
const cached: Host['cached'] = async (name, key, make) => {
  if (isPacked(name)) return new Uint8Array(await (await fetchPacked(name)).arrayBuffer());
  const id = key.toString('hex');
  const product = steps.get(id) ?? (await make());
  steps.delete(id);
  steps.set(id, product);
  let bytes = 0;
  for (const [each, { length }] of [...steps].reverse())
    if ((bytes += length) > MOST_CACHED_BYTES) steps.delete(each);
  return product;
};

handIn({
  ...{ cached, startThread, parent },
  fs: fs as unknown as Host['fs'],
  root: RIG_ROOT,
  // packed.ts has `fetch` find a package's file by its name.
  locate: (specifier) => specifier,
  // A browser's own digests are asynchronous.
  digest(...parts) {
    const hash = sha256.create();
    for (const part of parts) hash.update(typeof part === 'string' ? Buffer.from(part) : part);
    return Buffer.from(hash.digest());
  },
  async gzip(text) {
    const packed = new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'));
    return Buffer.from(await new Response(packed).arrayBuffer());
  },
  longestStepMs: 120_000,
});
