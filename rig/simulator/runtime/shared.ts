import type { Wires } from '../wires.ts';

const WORDS = 8;
const PINS = 256;
const [BASE_MS, OFFSET_US, DUE_US, PASS_START_US, SENSED, HAS_INPUT] = [0, 1, 2, 3, 4, 5];
const [EDIT, REST_US] = [6, 7];

/** How far the sketch's clock is set ahead, so that `millis()` wraps when it is to. */
export const aheadMsOf = ({ rolloverUs }: Wires): number =>
  rolloverUs === undefined ? 0 : 2 ** 32 - rolloverUs / 1000;

/** The host's view of `Shared` in core/include/sim/hot.h, which says what each field means. */
export class Shared {
  readonly #words: Uint32Array;
  readonly #reads: Uint8Array;
  readonly #latches: Uint8Array;
  readonly #levels: Uint32Array;
  readonly #aheadMs: number;

  constructor(memory: ArrayBuffer, address: number, aheadMs: number) {
    this.#aheadMs = aheadMs;
    this.#words = new Uint32Array(memory, address, WORDS);
    this.#reads = new Uint8Array(memory, address + WORDS * 4, PINS);
    this.#latches = new Uint8Array(memory, address + WORDS * 4 + PINS, PINS);
    this.#levels = new Uint32Array(memory, address + WORDS * 4 + 2 * PINS, 2);
  }

  get offsetUs(): number {
    return this.#words[OFFSET_US] ?? 0;
  }

  get passStartUs(): number {
    return ((this.#words[PASS_START_US] ?? 0) - this.#aheadMs * 1000) >>> 0;
  }

  get sensed(): boolean {
    return this.#words[SENSED] !== 0;
  }

  set sensed(sensed: boolean) {
    this.#words[SENSED] = Number(sensed);
  }

  set hasInput(hasInput: boolean) {
    this.#words[HAS_INPUT] = Number(hasInput);
  }

  setTrial(edit: number, restUs: number): void {
    this.#words[EDIT] = edit;
    this.#words[REST_US] = restUs;
  }

  setClock(baseMs: number, offsetUs: number, dueUs: number): void {
    this.#words[BASE_MS] = baseMs + this.#aheadMs;
    this.#words[OFFSET_US] = offsetUs;
    this.#words[DUE_US] = dueUs;
  }

  /** What a read of the pin gives, and which write changes nothing. Undefined: ask the host. */
  setPin(pin: number, reads: boolean | undefined, latch: boolean | undefined): void {
    this.#reads[pin] = reads === undefined ? 0 : 1 + Number(reads);
    this.#latches[pin] = latch === undefined ? 0 : 1 + Number(latch);
    const others = (this.#levels[pin >> 5] ?? 0) & ~(1 << pin);
    this.#levels[pin >> 5] = reads ? others | (1 << pin) : others;
  }
}
