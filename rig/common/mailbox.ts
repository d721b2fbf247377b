import { RigError } from './errors.ts';

const ROOM_BYTES = 4 * 1024 * 1024;
const HEADER_BYTES = Int32Array.BYTES_PER_ELEMENT;

/** JSON writes a time of Infinity as null, but reads a number this large as it. */
const toJson = (message: unknown): string =>
  JSON.stringify(message).replaceAll('Us":null', 'Us":1e999');

/** Holds one message at a time for a worker that cannot go back to its event loop to get it. */
export class Mailbox {
  readonly memory: SharedArrayBuffer;
  readonly #length: Int32Array;
  readonly #bytes: Uint8Array;

  constructor(memory = new SharedArrayBuffer(HEADER_BYTES + ROOM_BYTES)) {
    this.memory = memory;
    this.#length = new Int32Array(memory, 0, 1);
    this.#bytes = new Uint8Array(memory, HEADER_BYTES);
  }

  put(message: unknown): void {
    const bytes = new TextEncoder().encode(toJson(message));
    if (bytes.length > ROOM_BYTES) throw new RigError('A thread was sent too much at once.');
    this.#bytes.set(bytes);
    Atomics.store(this.#length, 0, bytes.length);
    Atomics.notify(this.#length, 0);
  }

  /** Blocks until there is a message. */
  take(): unknown {
    while (Atomics.load(this.#length, 0) === 0) Atomics.wait(this.#length, 0, 0);
    const bytes = this.#bytes.slice(0, Atomics.exchange(this.#length, 0, 0));
    return JSON.parse(new TextDecoder().decode(bytes));
  }
}
