import { createHash } from 'node:crypto';

/** A SHA-256 that tells whether any of the parts has changed. */
export function digestOf(parts: Iterable<string | Buffer>): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex');
}
