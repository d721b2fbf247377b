import { byteUsAt } from '../wires.ts';

/** Bytes that were sent to a port back to back. */
export interface ByteBurst {
  bytes: Uint8Array;
  startUs: number;
  baud: number;
}

interface Arrival {
  byte: number;
  startUs: number;
  endUs: number;
}

const FRAME_BITS = 10;
/** A UART reads a sender whose rate is this close to its own. */
const BAUD_TOLERANCE = 0.03;

/** A frame is a low start bit, eight data bits from the lowest up, and a high stop bit. */
function levelOf(bytes: Uint8Array, bit: number): number {
  const byte = bytes[Math.floor(bit / FRAME_BITS)];
  return byte === undefined ? 1 : (((byte << 1) | 0x200) >> (bit % FRAME_BITS)) & 1;
}

/** A UART starts a frame at a falling edge, and samples the middle of each of its own bits. */
function misread({ bytes, startUs, baud }: ByteBurst, ownBaud: number): Arrival[] {
  const arrivals: Arrival[] = [];
  const ownBit = baud / ownBaud;
  const usAt = (bit: number): number => startUs + (bit * 1e6) / baud;
  for (let bit = 0; bit < bytes.length * FRAME_BITS; bit++) {
    if (levelOf(bytes, bit) === 1 || levelOf(bytes, bit - 1) === 0) continue;
    let byte = 0;
    for (let n = 0; n < 8; n++) byte |= levelOf(bytes, Math.floor(bit + (n + 1.5) * ownBit)) << n;
    arrivals.push({ byte, startUs: usAt(bit), endUs: usAt(bit + FRAME_BITS * ownBit) });
    bit = Math.floor(bit + (FRAME_BITS - 0.5) * ownBit);
  }
  return arrivals;
}

export function arrivalsOf(burst: ByteBurst, ownBaud: number): Arrival[] {
  const { bytes, startUs, baud } = burst;
  const differs = baud > 0 && ownBaud > 0 && Math.abs(baud / ownBaud - 1) > BAUD_TOLERANCE;
  if (differs) return misread(burst, ownBaud);
  const usAt = (index: number): number => startUs + index * byteUsAt(baud);
  return Array.from(bytes, (byte, n) => ({ byte, startUs: usAt(n), endUs: usAt(n + 1) }));
}

/** The receiving half of a port. It catches up with the clock only when it is asked. */
export class Receiver {
  readonly #size: number;
  readonly #holdsSender: boolean;
  /** Undefined while the port is closed, and 0 on USB. */
  #baud?: number;
  #bursts: ByteBurst[] = [];
  /** The next to come is the last. */
  #coming: Arrival[] = [];
  #buffer: number[] = [];

  /** With `holdsSender` a full buffer makes the sender wait. Without, it drops what comes. */
  constructor(size: number, holdsSender: boolean) {
    this.#size = size;
    this.#holdsSender = holdsSender;
  }

  get isIdle(): boolean {
    return this.#coming.length === 0 && this.#buffer.length === 0;
  }

  open(nowUs: number, baud: number): void {
    if (baud === this.#baud) return;
    this.buffered(nowUs);
    this.#baud = baud;
    this.#coming = [];
    for (const burst of this.#bursts) this.#expect(burst, nowUs);
  }

  close(): void {
    this.#baud = undefined;
    this.#coming = [];
    this.#buffer = [];
  }

  receive(nowUs: number, burst: ByteBurst): void {
    const isUnderWay = ({ bytes, startUs, baud }: ByteBurst): boolean =>
      startUs + bytes.length * byteUsAt(baud) > nowUs;
    this.#bursts = [...this.#bursts.filter(isUnderWay), burst];
    this.#expect(burst, -Infinity);
  }

  /** The bytes that can be read now, oldest first. The reader takes them off. */
  buffered(nowUs: number): number[] {
    for (let next; (next = this.#coming.at(-1)) && next.endUs <= nowUs; this.#coming.pop()) {
      if (this.#buffer.length < this.#size) this.#buffer.push(next.byte);
      else if (this.#holdsSender) break;
    }
    return this.#buffer;
  }

  #expect(burst: ByteBurst, fromUs: number): void {
    if (this.#baud === undefined) return;
    const heard = arrivalsOf(burst, this.#baud).filter(({ startUs }) => startUs >= fromUs);
    this.#coming = [...heard.reverse(), ...this.#coming].sort((a, b) => b.endUs - a.endUs);
  }
}
