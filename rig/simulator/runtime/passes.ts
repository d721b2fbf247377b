import type { EventOf } from '../../trace/events.ts';
import { LONG_PASS_US } from '../cores.ts';
import type { Context } from './context.ts';
import type { Shared } from './shared.ts';

type Cause = EventOf<'long-pass'>['by'];

/** After this many reports, a pass must be twice as long as the last to be reported. */
const EXACT_REPORTS = 100;
const ENDLESS_PASS_US = 1_000_000;
const SPIN_US = 50_000;
const BACK_IN_LOOP_US = 5000;

/** Finds the longest passes of `loop()`, and what each spent most of its time on. */
export class Passes {
  readonly #context: Context;
  readonly #shared: Shared;
  readonly #longestUs = new Map<Cause, number>();
  readonly #waitedUs = new Map<Cause, number>();
  #waiting?: { by: Cause; sinceUs: number };
  #excusedUs = 0;
  #isExcusing = false;
  #looping = false;
  #startUs = 0;
  #reports = 0;
  #hasPlaced = false;

  constructor(context: Context, shared: Shared) {
    this.#context = context;
    this.#shared = shared;
  }

  get isLooping(): boolean {
    return this.#looping;
  }

  beginLooping(): void {
    this.#looping = true;
  }

  /** When the present pass began. All that comes before `loop()` counts as one. */
  get startUs(): number {
    if (!this.#looping) return 0;
    const { nowUs } = this.#context.clock;
    // The sketch keeps only the low 32 bits.
    const startUs = Math.max(0, nowUs - ((nowUs - this.#shared.passStartUs) >>> 0));
    if (startUs !== this.#startUs) {
      if (this.#waitedUs.size > 0) this.#waitedUs.clear();
      this.#excusedUs = 0;
    }
    return (this.#startUs = startUs);
  }

  /** Runs `wait`, and books the time that it takes to `by`. */
  waitBy(by: Cause, wait: () => void): void {
    // An interrupt's own waits are part of the wait that it broke into.
    if (this.#waiting || !this.#looping) return wait();
    const { clock } = this.#context;
    const sinceUs = clock.nowUs;
    this.#waiting = { by, sinceUs };
    wait();
    this.#waiting = undefined;
    if (clock.nowUs === sinceUs || this.startUs > sinceUs) return;
    this.#waitedUs.set(by, (this.#waitedUs.get(by) ?? 0) + clock.nowUs - sinceUs);
  }

  /** Runs `wait`, and leaves the time that it takes out of the pass. */
  excuse(wait: () => void): void {
    const { clock } = this.#context;
    const sinceUs = clock.nowUs;
    this.#isExcusing = true;
    wait();
    this.#isExcusing = false;
    if (this.#looping && this.startUs <= sinceUs) this.#excusedUs += clock.nowUs - sinceUs;
  }

  /** The present pass has ended, or the run has. */
  end(): void {
    if (this.#looping) this.#report(this.#reports < EXACT_REPORTS ? 1 : 2);
  }

  /**
   * A pass that never ends is reported each time that its length doubles. `quietUs` is when the sketch
   * last did something. Returns when to look again, where that is sooner than usual.
   */
  watch(quietUs: number): number {
    const { clock, wires } = this.#context;
    const isSpinning = this.#looping && !this.#waiting && !this.#isExcusing && !this.#hasPlaced;
    const durationUs = clock.nowUs - this.startUs - this.#excusedUs;
    const isDue = isSpinning && durationUs >= SPIN_US && this.#mainCause(durationUs) === 'spin';
    // Only while it spins can its place be seen, and just after a deed it is not yet back in its loop.
    const backUs = quietUs + BACK_IN_LOOP_US;
    if (isDue && clock.nowUs >= backUs) {
      this.#hasPlaced = true;
      this.#longestUs.set('spin', Math.max(durationUs, this.#longestUs.get('spin') ?? 0));
      wires.report({
        type: 'long-pass',
        us: this.startUs,
        durationUs,
        by: 'spin',
        ...this.#context.place(),
      });
    }
    if (this.#looping && this.#context.clock.nowUs - this.startUs >= ENDLESS_PASS_US) {
      this.#report(2);
    }
    return isDue && !this.#hasPlaced ? backUs : Infinity;
  }

  #report(factor: number): void {
    const { clock, wires } = this.#context;
    const us = this.startUs;
    const durationUs = clock.nowUs - us - this.#excusedUs;
    if (durationUs <= LONG_PASS_US || this.#isExcusing) return;
    const by = this.#mainCause(durationUs);
    if (durationUs <= factor * (this.#longestUs.get(by) ?? 0)) return;
    this.#longestUs.set(by, durationUs);
    this.#reports++;
    wires.report({ type: 'long-pass', us, durationUs, by });
  }

  #mainCause(durationUs: number): Cause {
    const spent = [...this.#waitedUs];
    if (this.#waiting) {
      spent.push([this.#waiting.by, this.#context.clock.nowUs - this.#waiting.sinceUs]);
    }
    spent.push(['spin', spent.reduce((restUs, [, us]) => restUs - us, durationUs)]);
    return spent.reduce((most, next) => (next[1] > most[1] ? next : most))[0];
  }
}
