import type { Clock } from './clock.ts';
import { Halt } from './halt.ts';

/** Fuel counts WebAssembly instructions, of which a board gets through about this many. */
const FUEL_PER_US = 200;
export const FULL_TANK = 50_000;
const HANG_US = 3_000_000;
/** A spin on a flag makes no calls, and may fairly last as long as the player stays silent. */
const HANG_WITH_INTERRUPTS_US = 20_000_000;

/**
 * Makes the sketch's own computing take time where its core calls have not already taken more, and
 * finds a hang by that count, so that the verdict does not depend on the host's speed.
 */
export class Work {
  readonly #clock: Clock;
  readonly #hasInterrupts: () => boolean;
  #filledUs = 0;
  #lastCallUs = 0;

  constructor(clock: Clock, hasInterrupts: () => boolean) {
    this.#clock = clock;
    this.#hasInterrupts = hasInterrupts;
  }

  /** Takes what is left of the fuel, which is below zero, and returns the new amount. */
  refuel(fuel: number): number {
    const clock = this.#clock;
    if (clock.nowUs > this.#filledUs) this.#lastCallUs = clock.nowUs;
    clock.passUntil(this.#filledUs + (FULL_TANK - Math.min(fuel, 0)) / FUEL_PER_US);
    this.#filledUs = clock.nowUs;
    const silentUs = this.#filledUs - this.#lastCallUs;
    if (silentUs < HANG_US) return FULL_TANK;
    if (silentUs < HANG_WITH_INTERRUPTS_US && this.#hasInterrupts()) return FULL_TANK;
    const seconds = Math.floor(silentUs / 1e6);
    throw new Halt('hang', `a loop ran for ${seconds} s without reading the time or using a pin`);
  }
}
