import type { Random } from '../common/random.ts';
import type { Uno } from './uno/uno.ts';

/** A full-speed USB frame. */
export const USB_FRAME_US = 1000;
/** An FTDI adapter sends a packet as soon as it is full. */
const PACKET_BYTES = 62;
/** What a stalled link holds before it loses bytes. */
const BUFFER_BYTES = 4096;
/** Damage starts up to this many bytes after it is asked for, so that it falls anywhere in a message. */
const DAMAGE_SPREAD_BYTES = 8;

/** One direction of a USB serial link: bytes go in one by one, and come out in batches. */
export class UsbPipe {
  readonly #clock: Pick<Uno, 'at' | 'nowUs'>;
  readonly #batchUs: number;
  readonly #deliver: (bytes: Uint8Array) => void;
  #bytes: number[] = [];
  #dueUs = Infinity;
  #stalledUntilUs = 0;
  /** What becomes of each of the next bytes: a mask of flipped bits, or its loss. */
  readonly #damage: (number | 'drop')[] = [];

  constructor(
    clock: Pick<Uno, 'at' | 'nowUs'>,
    batchUs: number,
    deliver: (bytes: Uint8Array) => void,
  ) {
    this.#clock = clock;
    this.#batchUs = batchUs;
    this.#deliver = deliver;
  }

  write(bytes: Iterable<number>): void {
    for (const byte of bytes) {
      const damage = this.#damage.shift() ?? 0;
      if (damage !== 'drop' && this.#bytes.length < BUFFER_BYTES) this.#bytes.push(byte ^ damage);
    }
    const periodUs = this.#bytes.length >= PACKET_BYTES ? USB_FRAME_US : this.#batchUs;
    this.#flushAt((Math.floor(this.#clock.nowUs / periodUs) + 1) * periodUs);
  }

  clear(): void {
    this.#bytes = [];
  }

  stall(forUs: number): void {
    this.#stalledUntilUs = this.#clock.nowUs + forUs;
  }

  damage(kind: 'corrupt' | 'drop', bytes: number, random: Random): void {
    for (let count = -random.between(0, DAMAGE_SPREAD_BYTES); count < bytes; count++) {
      this.#damage.push(count < 0 ? 0 : kind === 'drop' ? kind : random.between(1, 0xff));
    }
  }

  #flushAt(us: number): void {
    if (us >= this.#dueUs) return;
    this.#dueUs = us;
    this.#clock.at(us, () => {
      if (this.#dueUs !== us) return;
      this.#dueUs = Infinity;
      if (this.#stalledUntilUs > us) this.#flushAt(this.#stalledUntilUs);
      else if (this.#bytes.length > 0) this.#deliver(Uint8Array.from(this.#bytes.splice(0)));
    });
  }
}
