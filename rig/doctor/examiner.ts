import type { Bench, EventSink } from '../bench/bench.ts';
import type { Profile } from '../profile/profile.ts';
import type { Ability } from '../trace/abilities.ts';
import type { Finding } from './finding.ts';

/** Puts life on a bench's wires by playing whatever sketch is on the board. It judges nothing. */
export interface Examiner {
  /** Whether it follows the sketch by its lines, and so knows what each output and button must do. */
  readonly followsLines: boolean;
  hear: EventSink;
  /** The outputs that have come on, and those that the sketch showed to be its own, by their names. */
  readonly lit: Set<string>;
  readonly answered: Set<string>;
  /** The outputs that should have come on by now. Undefined: all of them. */
  readonly due?: Set<string>;
  /** The line that shows a reset, and whether it was the first since the last. */
  readonly restart?: { line: string; came: boolean };
  /** Waits for the sketch to start. Returns whether it can be followed. */
  join(bench: Bench): Promise<boolean>;
  /** Returns what it learnt of which button goes with which output. */
  play(bench: Bench): Promise<Finding[]>;
}

/** What a kind of lab tells those who work at a bench. */
export interface BenchLab {
  /** What its player asks of a bench. */
  needs(profile: Profile): Ability[];
  /** The shortest press that must count, and how long the sketch may be deaf after one. */
  pressTimes(profile: Profile): { shortestUs: number; deafUs: number };
  /** The longest that an output is on while the sketch ignores presses. */
  longestOnUs(profile: Profile): number;
  /** Whether the first line after a reset shows that the board restarted. Undefined: it cannot tell. */
  showsRestart(profile: Profile, line: string): boolean | undefined;
  examiner(profile: Profile): Examiner;
}

export type BenchProfile = Profile & { lab: BenchLab };
