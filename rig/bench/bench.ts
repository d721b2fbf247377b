import type { Ability } from '../trace/abilities.ts';
import type { SketchEvent, WireEvent } from '../trace/events.ts';
import type { Moment } from '../trace/moment.ts';
import type { BenchInfo } from '../trace/trace.ts';

/** Takes each event as the bench learns of it. Benches are given one when they are opened. */
export type EventSink = (event: WireEvent | SketchEvent) => void;

/** What ends an `advance` early: any change of an output or any line, lines alone, the end of `setup()`, or nothing. */
export type Heed = 'all' | 'lines' | 'setup' | 'nothing';

export interface ResetOptions {
  /** It resolves only once the board has been reset, by a person if need be, or else reports `joined`. */
  surely?: boolean;
  /** With `set-clock`: `millis()` is to wrap this long after the sketch starts. */
  rolloverUs?: number;
  /** It comes at this time or soon after, in the middle of a scenario, and leaves all else as it is. */
  restartUs?: number;
}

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

  /** It loses `reset` once it is known that it can only join the running sketch. */
  readonly can: readonly Ability[];

  /** What a trace records of the probe and its wires. */
  readonly about?: Pick<BenchInfo, 'firmware' | 'wiring'>;

  /** Restarts the board if it can, and reports how in a `reset` event. */
  reset(options?: ResetOptions): Promise<void>;

  /** The earliest time at which a waveform given to `play` now can start. */
  earliestUs(): number;

  /**
   * Plays press, release, press, release... on one button, at these times. Waveforms are given in
   * the order of their times, never overlap, and have 24 edges at most. What was played comes back
   * as `button` events; a waveform that came too late is left out whole, and reported as a `loss`.
   */
  play(button: string, edgesUs: readonly number[]): void;

  /**
   * Presses a button or lets it go, at the first of these times or soon after, and leaves it so. With
   * `bounce-held` there may be more, an odd number. Resolves with the time of the last edge.
   */
  hold(button: string, pressed: boolean, edgesUs: readonly number[]): Promise<number>;

  /** With `set-voltage` or `set-sensor`: gives an input this value at this time, until the next `reset`. */
  set?(input: string, value: unknown, us: number): void;

  /** With `type`: types into the console from this time on. Resolves with the end of the last byte. */
  type?(text: string | Uint8Array, us: number): Promise<Moment>;

  /**
   * Lets time pass until `untilUs`, or less if something that it is to heed comes first. Resolves with the
   * time up to which every event has gone to the sink, which never decreases. Only a line that has
   * begun and not yet ended may still arrive with an earlier time. A bench may end
   * early for more than it is asked to heed.
   */
  advance(untilUs: number, heed?: Heed): Promise<number>;

  /**
   * Tests each button line for a pull-up, within 150 ms, and reports `pull-up` events where it can
   * tell. It may pull a line low for a moment, so call it while the sketch ignores presses.
   */
  testPullUps(): Promise<void>;

  /**
   * With `test-wires`: resolves with whether every wire that it can feel is sound. If one is not, it
   * first resets the board and gives it some seconds, and reports nothing of that but the wires.
   */
  testWires?(): Promise<boolean>;

  /** Releases every line and frees the bench. Never rejects. */
  close(): Promise<void>;
}
