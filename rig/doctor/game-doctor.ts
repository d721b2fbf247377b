import type { Bench, EventSink } from '../bench/bench.ts';
import type { Profile } from '../profile/profile.ts';
import type { Finding } from './finding.ts';

/** Puts life on a bench's wires by playing whatever sketch is on the board. It judges nothing. */
export interface Examiner {
  hear: EventSink;
  /** The outputs that have come on, and those that the sketch showed to be its own, by their names. */
  readonly lit: Set<string>;
  readonly answered: Set<string>;
  /** The outputs that should have come on by now. Undefined: all of them. */
  readonly due: Set<string> | undefined;
  /** The line that shows a reset, and whether it was the first since the last. */
  readonly restart?: { line: string; came: boolean };
  /** Waits for the sketch to start. Returns whether it can be followed. */
  join(bench: Bench): Promise<boolean>;
  /** Returns what it learnt of which button goes with which output. */
  play(bench: Bench): Promise<Finding[]>;
}

/** What a game tells those who work at a bench. */
export interface GameDoctor {
  /** The shortest press that must count, and how long the game may be deaf after one. */
  pressTimes: { shortestUs: number; deafUs: number };
  /** The longest that an output is on while the game ignores presses. */
  longestOnUs: number;
  /** Whether the first line after a reset shows that the board restarted. Undefined: it cannot tell. */
  showsRestart(line: string): boolean | undefined;
  /** Undefined where the game cannot be played before its wires are known to be right. */
  examiner(): Examiner | undefined;
}

export type BenchProfile = Profile & { game?: GameDoctor };
