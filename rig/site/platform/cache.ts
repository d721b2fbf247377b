// The compiler's cache: the core comes with the site, and the latest steps stay in memory.
import { fetchPacked, isPacked } from './packed.ts';

export { digest } from '../../simulator/compiler/cache.ts';

const MOST_BYTES = 32 * 1024 * 1024;

/** The least recently used first. */
const steps = new Map<string, Uint8Array>();

export async function cached(
  name: string,
  key: Buffer,
  make: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  if (isPacked(name)) return new Uint8Array(await (await fetchPacked(name)).arrayBuffer());
  const id = key.toString('hex');
  const product = steps.get(id) ?? (await make());
  steps.delete(id);
  steps.set(id, product);
  let bytes = 0;
  for (const [each, { length }] of [...steps].reverse())
    if ((bytes += length) > MOST_BYTES) steps.delete(each);
  return product;
}
