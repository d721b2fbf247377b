/** A game is no longer played for a transition after this many have not brought it. */
const MOST_GAMES = 30;

/** A round that follows a mistake, or a won round, and begins with the colour that was last pressed. */
type Crossing = 'after-loss' | 'after-win';

/**
 * Some faults show only where one colour follows another, as when a sketch remembers the last button.
 * This keeps count of which such steps have had a plain right answer.
 */
export class Transitions {
  /** The colour with which the last game began, and so the next one too if the sketch replays it. */
  firstColour?: number;
  readonly #steps = new Set<string>();
  readonly #crossings = new Set<Crossing>();
  #last?: { colour: number; crossing: Crossing };
  #games = 0;

  /** A game that waits for a button, or for a reset, has no press that crosses from a loss. */
  constructor(restartsByItself: boolean) {
    if (!restartsByItself) this.#crossings.add('after-loss');
  }

  get wantsLoss(): boolean {
    return !this.#crossings.has('after-loss') && this.#games < MOST_GAMES;
  }

  /** Whether some step between these colours has yet to be met. */
  lacks(colours: Set<number>): boolean {
    const lacksStep = this.#steps.size < colours.size ** 2 && colours.size <= 3;
    return this.#games < MOST_GAMES && (lacksStep || this.#crossings.size < 2);
  }

  /** Whether this round is the chance for a crossing that has yet to be met. */
  isChance([first]: number[]): boolean {
    return (
      this.#last !== undefined &&
      first === this.#last.colour &&
      !this.#crossings.has(this.#last.crossing)
    );
  }

  /** A turn has been played. `pressed` is the last colour that a right game counted in it. */
  learn(
    sequence: number[],
    {
      index,
      isPlain,
      won,
      pressed,
    }: { index: number; isPlain: boolean; won: boolean; pressed?: number },
  ): void {
    if (index === 1) this.#games++;
    if (isPlain && this.#last && sequence[0] === this.#last.colour)
      this.#crossings.add(this.#last.crossing);
    if (won)
      sequence.slice(1).forEach((colour, at) => this.#steps.add(`${sequence[at]} ${colour}`));
    this.firstColour = sequence[0];
    this.#last =
      pressed === undefined
        ? undefined
        : { colour: pressed, crossing: won ? 'after-win' : 'after-loss' };
  }

  boardReset(): void {
    this.#last = undefined;
  }
}
