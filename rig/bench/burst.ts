/** A burst ends with this much calm. Mains hum has edges 10 ms apart, and a press lasts 25 ms. */
export const CALM_US = 15_000;
/** More than an LED needs to echo a bouncing button. */
const CHATTER_EDGES = 36;
/** A sketch that dims an LED, or rewrites it on every pass of loop(), keeps a quick, even beat. */
const LONGEST_DARK_US = 2500;
/** A tone or a slow PWM has an even period too, and the mains' is longer. */
const LONGEST_PERIOD_US = 14_000;
const [BEAT_SPREAD_US, MOST_JITTER_US] = [15, 50];
/** Only an even beat may last longer: a loose wire goes on for ever. */
const LONGEST_US = 20e6;

/** Edges of one pin in quick succession, and whether they are a wire's chatter or a sketch's doing. */
export class Burst {
  readonly us: number;
  lastUs: number;
  chatters = false;

  readonly #darkUs: number[] = [];
  readonly #periodsUs: number[] = [];
  #edges = 0;
  #roseUs?: number;
  #isEven = false;

  constructor(us: number) {
    this.us = this.lastUs = us;
  }

  addEdge(us: number, high: boolean, errorUs: number): void {
    if (high && this.#edges < CHATTER_EDGES) {
      if (this.#edges > 0) this.#darkUs.push(us - this.lastUs);
      if (this.#roseUs !== undefined) this.#periodsUs.push(us - this.#roseUs);
      this.#roseUs = us;
    }
    if (++this.#edges === CHATTER_EDGES) {
      // A probe's stamps jitter by a part of their bound.
      const spreadUs = Math.max(BEAT_SPREAD_US, Math.min(errorUs / 3, MOST_JITTER_US));
      this.#isEven =
        isEvenBeat(this.#darkUs, LONGEST_DARK_US, spreadUs) ||
        isEvenBeat(this.#periodsUs, LONGEST_PERIOD_US, spreadUs);
      this.chatters ||= !this.#isEven;
    }
    if (this.#isEven) this.lastUs = Math.max(this.lastUs, us);
    else this.extendTo(us);
  }

  extendTo(us: number): void {
    this.lastUs = Math.max(this.lastUs, us);
    this.chatters ||= this.lastUs - this.us > LONGEST_US;
  }
}

function isEvenBeat(timesUs: number[], longestUs: number, spreadUs: number): boolean {
  const usualUs = timesUs.toSorted((a, b) => a - b)[timesUs.length >> 1] ?? Infinity;
  const alike = timesUs.filter((us) => Math.abs(us - usualUs) <= spreadUs);
  return usualUs <= longestUs && alike.length >= 0.75 * timesUs.length;
}
