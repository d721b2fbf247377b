import type { Hand } from './hand.ts';

/** A pace that wins this round can play the game. */
const PROVING_ROUND = 2;

/** Changes the manner of pressing when right answers keep failing, to get on with the game. */
export class Pacer {
  readonly #hand: Hand;
  readonly #triesEach: number;
  /** The longest round that each pace has won with plain presses. */
  readonly #won: number[];
  #failures = 0;
  #changes = 0;

  constructor(hand: Hand, triesEach: number) {
    this.#hand = hand;
    this.#triesEach = triesEach;
    this.#won = Array.from({ length: hand.paceCount }, () => 0);
  }

  get furthest(): number {
    return this.#won[this.#hand.pace] ?? 0;
  }

  /** Every pace has been tried, and none gets further. */
  get isStuck(): boolean {
    return this.#changes >= this.#hand.paceCount;
  }

  /** Whether a harsh turn of this length would show anything that a plain one does not. */
  allowsMore(index: number): boolean {
    return this.isStuck || this.furthest >= Math.min(index, PROVING_ROUND);
  }

  learn(index: number, won: boolean): void {
    if (index <= this.furthest) return;
    if (won) {
      this.#won[this.#hand.pace] = index;
      this.#failures = 0;
    } else if (!this.isStuck && ++this.#failures >= this.#triesEach) {
      this.#failures = 0;
      this.#changes++;
      this.#hand.pace = this.isStuck ? this.#won.indexOf(Math.max(...this.#won)) : this.#changes;
    }
  }
}
