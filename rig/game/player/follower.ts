export interface ShownRound {
  index: number;
  sequence: number[];
  /** Whether the playback showed as many colours as it should. */
  isClear: boolean;
  turnUs: number;
  /** From when the game is surely listening, if that is later. */
  openUs?: number;
}

/** How the game ended a turn. */
export interface TurnEnd {
  isLost: boolean;
  /** The line that said so, if one did. */
  line?: { kind: string; us: number; errorUs: number };
}

/** Keeps the player's place in the game, by its lines or by its LEDs, and waits for what comes next. */
export interface RoundFollower {
  readonly hasBegun: boolean;
  /** Whether the round's playback has surely begun, and is not yet over. */
  readonly isPlayingBack: boolean;
  readonly startUs: number;
  /** Waits for a round to begin, starting a game if it must, and returns its place in the game. */
  start(patienceUs: number, latestUs: number): Promise<number | undefined>;
  /** Watches the playback. Undefined if the game moved on with no turn. */
  playback(): Promise<ShownRound | undefined>;
  /** What shows, so far, that the turn is over. */
  ending(): { kind?: string } | undefined;
  /** Waits until it is known how the turn ended. `rest` would complete a right answer. */
  outcome(
    untilUs: number,
    expected: { isLost: boolean; rest: number[] },
  ): Promise<TurnEnd | undefined>;
}
