import { FLICKER_PERIOD_US } from '../../../parts/flicker.ts';
import type { Pwm } from '../../wires.ts';
import { CYCLES_PER_US, type Interrupt } from './core.ts';

/** What a timer does to a pin. Undefined: it leaves the pin to its port. */
export type Output = boolean | Pwm | undefined;

/** How a timer counts, and how far it has come. */
export interface Sweep {
  isPwm: boolean;
  isUpDown: boolean;
  top: number;
  /** In counts. */
  period: number;
  /** The place in the period. Counting down, it runs on past the top. */
  place: number;
  /** Cycles to a count, and 0 while the timer has no clock of the chip's. */
  divider: number;
}

/** The values of a unit's two COM bits. In PWM, `CLEAR` is the plain wave and `SET` its inverse. */
export const [OFF, TOGGLE] = [0, 1];
const [CLEAR, SET] = [2, 3];

const isSame = (one: Output, other: Output): boolean =>
  typeof one === 'object' && typeof other === 'object'
    ? one.periodUs === other.periodUs && one.highUs === other.highUs
    : one === other;

/**
 * One of a timer's two compare units, with its pin. A slow wave is given edge by edge. A fast one is
 * given as its period and its width, from the end of the period in which it was set up.
 */
export class CompareUnit {
  readonly interrupt: Interrupt;
  readonly register: number;
  action = OFF;
  /** What the count is compared with. In PWM, a write to the register waits for the period's end. */
  value = 0;
  readonly #onOutput: (output: Output) => void;
  #level = false;
  #output: Output;

  constructor(interrupt: Interrupt, register: number, onOutput: (output: Output) => void) {
    this.interrupt = interrupt;
    this.register = register;
    this.#onOutput = onOutput;
  }

  /** A match raises its flag at the count that follows it. */
  countsToMatch({ period, place, top, isUpDown }: Sweep): number {
    if (this.value >= period || (isUpDown && this.value > top)) return Infinity;
    const rising = (this.value - place + period) % period;
    const falling = (2 * period - this.value - place) % period;
    return (isUpDown ? Math.min(rising, falling) : rising) + 1;
  }

  matched(): void {
    if (this.action !== OFF)
      this.#level = this.action === TOGGLE ? !this.#level : this.action === SET;
  }

  /** Brings the pin up to date, and returns in how many counts that is due again. */
  settle(sweep: Sweep, countsToEnd: number, hasEnded: boolean): number {
    if (this.action === OFF) return this.#show(undefined, Infinity);
    const { period, place, divider } = sweep;
    const toMatch = this.countsToMatch(sweep);
    const isShaped = sweep.isPwm && this.action !== TOGGLE;
    const [rise, high] = isShaped ? this.#shape(sweep) : [0, period];
    const wavePeriod = isShaped ? period : 2 * period;
    const sinceRise = (place - rise + period) % period;
    if (isShaped) this.#level = sinceRise < high;
    const switches = isShaped
      ? high > 0 && high < period
      : this.action === TOGGLE && toMatch < Infinity;

    const countUs = divider / CYCLES_PER_US;
    if (divider > 0 && wavePeriod * countUs <= FLICKER_PERIOD_US && (isShaped || switches)) {
      const due = switches
        ? { periodUs: wavePeriod * countUs, highUs: high * countUs }
        : this.#level;
      return hasEnded || isSame(due, this.#output) ? this.#show(due, Infinity) : countsToEnd;
    }
    const toEdge = (this.#level ? high : period) - sinceRise;
    return this.#show(this.#level, !isShaped ? toMatch : switches ? toEdge : Infinity);
  }

  /** The place at which the pin rises, and for how many counts it is then high. */
  #shape({ period, top, isUpDown }: Sweep): [rise: number, high: number] {
    const value = Math.min(this.value, top);
    const [rise, high] = isUpDown ? [period - value, 2 * value] : [0, value + 1];
    return this.action === CLEAR ? [rise % period, high] : [(rise + high) % period, period - high];
  }

  #show(output: Output, dueCounts: number): number {
    if (!isSame(output, this.#output)) this.#onOutput((this.#output = output));
    return dueCounts;
  }
}
