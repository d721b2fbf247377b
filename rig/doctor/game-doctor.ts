import type { Bench, EventSink } from '../bench/bench.ts';
import type { Profile } from '../profile/profile.ts';
import type { Finding } from './finding.ts';

/** Plays whatever game is on a board, to put life on its wires. It judges nothing. */
export interface GameExaminer {
  hear: EventSink;
  /** The outputs that have come on, and those that the game showed to be its own, by their numbers. */
  readonly lit: Set<number>;
  readonly answered: Set<number>;
  /** The outputs that should have come on by now. Undefined: all of them. */
  readonly due: Set<number> | undefined;
  /** The line that shows a reset, and whether it was the first since the last. */
  readonly restart?: { line: string; came: boolean };
  /** Waits for a round. Returns whether one came. */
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
  examiner(): GameExaminer;
}

export type BenchProfile = Profile & { game?: GameDoctor };
