// The turns that specs ask for. The player cannot choose the sequence, so a spec says what it wants
// to have been tried, and what could be tried on any given sequence; the planner fits them into games.
import type { GameProfile } from '../profile/profile.ts';
import type { Gesture, Hand } from './hand.ts';
import type { ThresholdSearch } from './threshold-search.ts';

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

/** What a plan's wants may depend on. */
export interface Terms {
  profile: GameProfile;
  isFull: boolean;
  /** Whether the bench can test a debounce. */
  isFine: boolean;
  colours: number[];
  /** The colours that the game has called for so far. */
  shown: number[];
}

export interface Wants {
  /** Met by a turn that is won. */
  inPlay?: Aim[];
  /** Met by ending a game, as a rule. */
  ending?: Aim[];
  /** The endings that come before any other, so that every group is tried early in any run. */
  first?: Aim[];
}

/** A turn that has come, and the means to answer it. */
export interface Chance {
  profile: GameProfile;
  hand: Hand;
  search: ThresholdSearch;
  sequence: number[];
}

export interface TurnRequest {
  /** Where two would do as much, an `early` one is played first, and a `late` one last. */
  preference?: 'early' | 'late';
  /** The request whose wants its attempts meet, if not its own. */
  serves?: TurnRequest;
  wants?(terms: Terms): Wants | undefined;
  /** For a want that takes several turns. */
  isDone?(search: ThresholdSearch): boolean;
  attempts(chance: Chance): Iterable<Attempt>;
}

const RANKS = { early: -1, late: 1, none: 0 };
const requests: TurnRequest[] = [];

export function request(turn: TurnRequest): void {
  requests.push(turn);
  requests.sort((a, b) => RANKS[a.preference ?? 'none'] - RANKS[b.preference ?? 'none']);
}

/** In the order of preference. */
export const requestedTurns = (): readonly TurnRequest[] => requests;
