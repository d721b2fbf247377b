import type { Gesture } from './hand.ts';

const RESOLUTION_US = 1500;
const STEPS = 7;
const MOST_TURNS = 4;

/** Narrows down the shortest LOW that the game takes for a press. */
export class ThresholdSearch {
  #ignoredUs = 0;
  #countedUs = Infinity;
  #turns = 0;

  get done(): boolean {
    return this.#countedUs - this.#ignoredUs <= RESOLUTION_US || this.#turns >= MOST_TURNS;
  }

  learn({ edgesUs }: Gesture, counted: boolean): void {
    const [, widthUs = 0, ...more] = edgesUs;
    if (more.length > 0) return;
    if (counted) this.#countedUs = Math.min(this.#countedUs, widthUs);
    else this.#ignoredUs = Math.max(this.#ignoredUs, widthUs);
  }

  /** Gives the way back to what is known now, for a turn in which a LOW was never played. */
  checkpoint(): () => void {
    const known = [this.#ignoredUs, this.#countedUs] as const;
    return () => ([this.#ignoredUs, this.#countedUs] = known);
  }

  countTurn(): void {
    this.#turns++;
  }

  /** Ever longer LOWs, to be played until one counts. */
  widthsUs(acceptUs: number): number[] {
    const lowUs = this.#ignoredUs;
    const highUs = Math.min(this.#countedUs, lowUs < acceptUs - 1 ? acceptUs : lowUs * 4);
    return Array.from(
      { length: STEPS },
      (_, step) => lowUs + ((highUs - lowUs) * (step + 1)) / STEPS,
    );
  }
}
