import type { SketchEvent, WireEvent } from '../trace/events.ts';

/** Takes each event as the bench learns of it. Benches are given one when they are opened. */
export type EventSink = (event: WireEvent | SketchEvent) => void;

/**
 * A board with something wired to it. Shaped for hardware, where the clock cannot be paused and
 * events arrive late. All times are on the bench's own clock.
 *
 * Once the bench is lost, its promises reject with a `RigError`. None waits without a bound.
 */
export interface Bench {
  /** How far a played edge, or a stamped one, may lie from its stated time. */
  readonly edgeErrorUs: number;

  /** How far the bench's clock may be off before any fit, as a fraction: 0.007 for an Uno. */
  readonly clockError: number;

  /** False once it is known that `reset` can only join the running game. */
  readonly canReset: boolean;

  /** Restarts the board if it can, and reports how in a `reset` event. */
  reset(): Promise<void>;

  /** The earliest time at which a waveform given to `play` now can start. */
  earliestUs(): number;

  /**
   * Plays press, release, press, release... on one button, at these times. Waveforms are given in
   * the order of their times, never overlap, and have 24 edges at most. What was played comes back
   * as `button` events; a waveform that came too late is left out whole, and reported as a `loss`.
   */
  play(colour: number, edgesUs: readonly number[]): void;

  /**
   * Lets time pass until `untilUs`, or less if LED or console events come first. Resolves with the
   * time up to which every event has gone to the sink, which never decreases. Only a line that has
   * begun and not yet ended may still arrive with an earlier time. With `linesOnly`, a bench may
   * save itself the work of ending early for an LED.
   */
  advance(untilUs: number, linesOnly?: boolean): Promise<number>;

  /**
   * Tests each button line for a pull-up, within 150 ms, and reports `pull-up` events where it can
   * tell. It may pull a line low for a moment, so call it while the game ignores presses.
   */
  testPullUps(): Promise<void>;

  /** Releases every line and frees the bench. Never rejects. */
  close(): Promise<void>;
}
