// The player cannot choose the sequence. So a kind of turn says what it wants to have been tried,
// and what could be tried on any given sequence; the planner fits them into games.
import type { Gesture } from './hand.ts';

/** One thing about a turn. A wanted aim is met by a played one that has all of its fields. */
export interface Aim {
  colour?: number;
  inPlaceOf?: number;
  position?: 'only' | 'first' | 'middle' | 'last';
  round?: 'first' | 'later';
  /** Whether a press is of the same colour as the one before it. */
  repeats?: boolean;
  isRight?: boolean;
  /** A 16-bit count of milliseconds has wrapped. The planner adds this to what is played so late. */
  late?: boolean;
}

/** What to do with one turn. Each tries one thing, so that a failure has one cause. */
export interface Attempt {
  title: string;
  gestures: Gesture[];
  /** From the start of the turn to the first gesture, where that matters. */
  waitUs?: number;
  /** What a right game does at the last gesture, or after it. */
  outcome: 'won' | 'lost' | 'timed-out';
  aims?: Aim[];
}

export interface Wants {
  /** Met by a turn that is won. */
  inPlay?: Aim[];
  /** Met by ending a game, as a rule. */
  ending?: Aim[];
  /** The endings that come before any other, so that every group is tried early in any run. */
  first?: Aim[];
}

export interface TurnKind {
  /** The kind whose wants its attempts meet, if not its own. */
  serves?: TurnKind;
  /** `shown` are the colours that the game has called for so far. */
  wants?(shown: number[]): Wants;
  /** For a want that takes several turns. */
  isDone?(): boolean;
  attempts(sequence: number[]): Iterable<Attempt>;
}
