// A browser's own digests are asynchronous, and the rig's are not.
import { sha256 } from '@noble/hashes/sha2.js';

class Sha256 {
  readonly #state = sha256.create();

  update(part: string | Uint8Array): this {
    this.#state.update(typeof part === 'string' ? new TextEncoder().encode(part) : part);
    return this;
  }

  digest(encoding?: BufferEncoding): Buffer | string {
    const bytes = Buffer.from(this.#state.digest());
    return encoding ? bytes.toString(encoding) : bytes;
  }
}

export function createHash(algorithm: string): Sha256 {
  if (algorithm !== 'sha256') throw new Error(`The page has no ${algorithm}.`);
  return new Sha256();
}

export const randomUUID = (): string => crypto.randomUUID();
