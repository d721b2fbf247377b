import type { Random } from '../common/random.ts';

/** A full-speed USB frame. */
export const USB_FRAME_US = 1000;
/** What the computer holds for a stalled link before it loses bytes. */
const BUFFER_BYTES = 4096;
/** Damage starts up to this many bytes after it is asked for, so that it falls anywhere in a message. */
const DAMAGE_SPREAD_BYTES = 8;

/** True time, and things to do in it. */
export interface BenchTime {
  readonly nowUs: number;
  at(us: number, action: () => void): void;
}

/** How a sender holds bytes back. */
export interface Buffering {
  batchUs: number;
  /** With this many waiting, it sends without waiting for the batch. */
  promptBytes?: number;
  /** A buffer that overwrites its oldest byte, behind an endpoint that gives one packet a frame. */
  ring?: { bytes: number; packetBytes: number };
}

/** One direction of a USB serial link: bytes go in one by one, and come out in batches. */
export class UsbPipe {
  readonly #clock: BenchTime;
  readonly #buffering: Buffering;
  readonly #deliver: (bytes: Uint8Array) => void;
  #bytes: number[] = [];
  #dueUs = Infinity;
  #stalledUntilUs = 0;
  /** What becomes of each of the next bytes: a mask of flipped bits, or its loss. */
  readonly #damage: (number | 'drop')[] = [];

  constructor(clock: BenchTime, buffering: Buffering, deliver: (bytes: Uint8Array) => void) {
    this.#clock = clock;
    this.#buffering = buffering;
    this.#deliver = deliver;
  }

  write(bytes: Iterable<number>): void {
    const { batchUs, promptBytes = Infinity } = this.#buffering;
    for (const byte of bytes) {
      const damage = this.#damage.shift() ?? 0;
      if (damage !== 'drop') this.#store(byte ^ damage);
    }
    const periodUs = this.#bytes.length >= promptBytes ? USB_FRAME_US : batchUs;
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

  #store(byte: number): void {
    const { ring } = this.#buffering;
    // The first packet has already left the ring for the endpoint.
    if (ring && this.#bytes.length === ring.packetBytes + ring.bytes) {
      this.#bytes.splice(ring.packetBytes, 1);
    }
    if (this.#bytes.length < BUFFER_BYTES) this.#bytes.push(byte);
  }

  #flushAt(us: number): void {
    if (us >= this.#dueUs) return;
    this.#dueUs = us;
    this.#clock.at(us, () => {
      if (this.#dueUs !== us) return;
      this.#dueUs = Infinity;
      if (this.#stalledUntilUs > us) return this.#flushAt(this.#stalledUntilUs);
      const packet = this.#bytes.splice(0, this.#buffering.ring?.packetBytes ?? Infinity);
      if (this.#bytes.length > 0) this.#flushAt(us + USB_FRAME_US);
      if (packet.length > 0) this.#deliver(Uint8Array.from(packet));
    });
  }
}
