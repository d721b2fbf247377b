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
  readonly #bytes: Buffer;

  constructor(memory = new SharedArrayBuffer(HEADER_BYTES + ROOM_BYTES)) {
    this.memory = memory;
    this.#length = new Int32Array(memory, 0, 1);
    this.#bytes = Buffer.from(memory, HEADER_BYTES);
  }

  put(message: unknown): void {
    const json = toJson(message);
    if (Buffer.byteLength(json) > ROOM_BYTES)
      throw new RigError('A thread was sent too much at once.');
    Atomics.store(this.#length, 0, this.#bytes.write(json));
    Atomics.notify(this.#length, 0);
  }

  /** Blocks until there is a message. */
  take(): unknown {
    while (Atomics.load(this.#length, 0) === 0) Atomics.wait(this.#length, 0, 0);
    return JSON.parse(this.#bytes.toString('utf8', 0, Atomics.exchange(this.#length, 0, 0)));
  }
}
