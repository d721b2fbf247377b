import type { Clock } from './clock.ts';
import { Halt } from './halt.ts';
import type { Shared } from './shared.ts';

/** Fuel counts WebAssembly instructions, of which a board gets through about this many. */
const FUEL_PER_US = 200;
const FULL_TANK = 50_000;
const HANG_US = 3_000_000;
/** A spin on a flag reads nothing, and may fairly last as long as the player stays silent. */
const HANG_WITH_INTERRUPTS_US = 20_000_000;

/**
 * Makes the sketch's own computing take time where its core calls have not already taken more.
 * A hang is a stretch of that time in which it reads nothing that could end a wait, so the verdict
 * does not depend on the host's speed.
 */
export class Work {
  readonly #clock: Clock;
  readonly #shared: Shared;
  readonly #hasInterrupts: () => boolean;
  #filledUs = 0;
  #sensedUs = 0;

  constructor(clock: Clock, shared: Shared, hasInterrupts: () => boolean) {
    this.#clock = clock;
    this.#shared = shared;
    this.#hasInterrupts = hasInterrupts;
  }

  /** The sketch waited or used a port, which is no hang. */
  progress(): void {
    this.#shared.sensed = true;
  }

  /** Takes what is left of the fuel, which is below zero, and returns the new amount. */
  refuel(fuel: number): number {
    const clock = this.#clock;
    if (this.#shared.sensed) this.#sensedUs = clock.nowUs;
    clock.passUntil(this.#filledUs + (FULL_TANK - Math.min(fuel, 0)) / FUEL_PER_US);
    this.#filledUs = clock.nowUs;
    // Only now, so that what an interrupt has just read does not count.
    this.#shared.sensed = false;
    const silentUs = this.#filledUs - this.#sensedUs;
    if (silentUs < HANG_US) return FULL_TANK;
    if (silentUs < HANG_WITH_INTERRUPTS_US && this.#hasInterrupts()) return FULL_TANK;
    const seconds = Math.floor(silentUs / 1e6);
    throw new Halt('hang', `a loop ran for ${seconds} s without reading the time or a pin`);
  }
}
