// A round and its turn, as they are read from a trace.
import type { Moment } from '../../lab/checks.ts';
import type { GameLine } from '../reader/console-log.ts';
import type { Shown } from '../reader/shown.ts';
import type { Boot } from './boots.ts';
import type { PlayedPress } from './presses.ts';

/** How a turn ended. Where the sketch printed no line for it, the next round tells. */
export interface TurnEnding {
  won: boolean;
  line?: GameLine;
  us: number;
  /** In a game that is followed by its LEDs: the first that lit after it, before any other press. */
  sign?: Moment;
}

export interface GameRound extends Omit<Shown, 'cameEarly'> {
  /** `Round 3`, or `Round 3 of game 2`. */
  name: string;
  /** Counts the games of the whole run, from 1. */
  game: number;
  /** Its place in its game, from 1. */
  index: number;
  boot: Boot;
  start: Moment;
  /** The start of the next round, or the last that was seen of a running sketch. */
  endUs: number;
  /** The line that opens it, if the sketch printed one. */
  play?: GameLine;
  /** The game's lines after that, up to the next round. */
  lines: GameLine[];
  /** Whether the rig watched the playback to its end. */
  wasShown: boolean;
  turnLine?: GameLine;
  presses: PlayedPress[];
  ending?: TurnEnding;
  /** The rounds beside it on the same boot, where the rig has their evidence whole. */
  previous?: GameRound;
  next?: GameRound;
  /** Nothing follows it on this boot. */
  isLast: boolean;
  /** It is the second of a game that had begun while it should have waited for its start. */
  wasUnasked: boolean;
}

/** Whether the game answered a turn by showing its round once more. */
export const isShownAgain = ({ index, next, sequence }: GameRound): boolean =>
  index > 1 && next?.index === index && next.sequence?.join() === sequence?.join();

/** How a turn went, beside what a right game would have done with the same presses. */
export type TurnOutcome =
  | 'as-due'
  /** The game ended by itself, whether in time or not. */
  | 'timed-out'
  | 'never-timed-out'
  /** It ended at once, with no button pressed. */
  | 'unprompted'
  /** A right press lost the game. */
  | 'rejected'
  /** The round was won before its last press. */
  | 'won-early'
  | 'counted-glitch'
  | 'accepted-wrong'
  /** The press that should have ended the turn did nothing. */
  | 'ignored';

export interface Turn {
  round: GameRound;
  sequence: number[];
  /** Every waveform that began before the turn ended. */
  presses: PlayedPress[];
  /** Those of them that a right game counts. */
  counted: PlayedPress[];
  /** What the counted presses call for; undefined while the answer is incomplete. */
  due?: 'won' | 'lost';
  /** Absent if the game never ended the turn by itself. */
  ending?: TurnEnding;
  outcome: TurnOutcome;
}
