import type { SketchClock } from './clock.ts';
import { Halt } from './halt.ts';
import type { Shared } from './shared.ts';

/** Fuel counts WebAssembly instructions, of which a board gets through about this many. */
const FUEL_PER_US = 200;
const FULL_TANK = 50_000;
/** A call to the host takes as long as this many instructions. */
const HOST_CALL_INSTRUCTIONS = 700;
const HANG_US = 3_000_000;
/** A spin on a flag reads nothing, and may fairly last as long as the player stays silent. */
const HANG_WITH_INTERRUPTS_US = 20_000_000;

/** How a sketch is run where an edit of it is only being tried out. */
export interface Trial {
  /** Which of the edits in its build is made. */
  edit?: number;
  /** After each pass of `loop()`, and now and then in a spin, the clock goes on to a multiple of this. */
  restUs?: number;
  /** A silence of this length is a hang. */
  hangUs?: number;
  /** Counts the instructions that are run. */
  done?: { instructions: number };
}

/**
 * Makes the sketch's own computing take time where its core calls have not already taken more.
 * A hang is a stretch of that time in which it reads nothing that could end a wait, so the verdict
 * does not depend on the host's speed.
 */
export class WorkCount {
  readonly #clock: SketchClock;
  readonly #shared: Shared;
  readonly #hasInterrupts: () => boolean;
  readonly #trial: Trial;
  #filledUs = 0;
  #sensedUs = 0;

  constructor(clock: SketchClock, shared: Shared, hasInterrupts: () => boolean, trial: Trial = {}) {
    this.#trial = trial;
    this.#clock = clock;
    this.#shared = shared;
    this.#hasInterrupts = hasInterrupts;
  }

  /** The sketch waited or used a port, which is no hang. */
  progress(): void {
    this.#shared.sensed = true;
    this.countHostCall();
  }

  countHostCall(calls = 1): void {
    if (this.#trial.done) this.#trial.done.instructions += calls * HOST_CALL_INSTRUCTIONS;
  }

  /** Takes what is left of the fuel, which is below zero, and returns the new amount. */
  refuel(fuel: number): number {
    const [clock, { done, hangUs = HANG_US }] = [this.#clock, this.#trial];
    if (done) done.instructions += FULL_TANK;
    if (this.#shared.sensed) this.#sensedUs = clock.nowUs;
    clock.passUntil(this.#filledUs + (FULL_TANK - Math.min(fuel, 0)) / FUEL_PER_US);
    this.#filledUs = clock.nowUs;
    // Only now, so that what an interrupt has just read does not count.
    this.#shared.sensed = false;
    const silentUs = this.#filledUs - this.#sensedUs;
    if (silentUs < hangUs) return FULL_TANK;
    if (silentUs < HANG_WITH_INTERRUPTS_US && this.#hasInterrupts()) return FULL_TANK;
    const seconds = Math.floor(silentUs / 1e6);
    throw new Halt('hang', `a loop ran for ${seconds} s without reading the time or a pin`);
  }
}
