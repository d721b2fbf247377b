import type { SourcePlace } from '../../program.ts';
import { ROLE } from '../binary/code-map.ts';
import type { Trail } from './trail.ts';

/** Instructions that repeat because of a wait, and not of a loop of the sketch's. */
const WAITS = ROLE.delay | ROLE.countdown;

/** Finds the loop that a sketch goes round: the outermost of which it runs lines again and again. */
export class Stuck {
  readonly #trail: Trail;
  readonly #runs: Uint8Array;
  /** By word, the highest stack pointer at which it ran. */
  readonly #stackAt: Uint16Array;

  constructor(trail: Trail, words: number) {
    this.#trail = trail;
    this.#runs = new Uint8Array(words);
    this.#stackAt = new Uint16Array(words);
  }

  forget(): void {
    this.#runs.fill(0);
    this.#stackAt.fill(0);
  }

  ran(pc: number, role: number, stack: number): void {
    if (role & WAITS || this.#trail.handlers > 0) return;
    this.#runs[pc] = Math.min(2, (this.#runs[pc] ?? 0) + 1);
    this.#stackAt[pc] = Math.max(stack, this.#stackAt[pc] ?? 0);
  }

  /** Its first line that has code, which is most often that of its condition. */
  get loop(): SourcePlace | undefined {
    const repeated = [...this.#runs.keys()].filter((pc) => this.#runs[pc] === 2);
    const top = Math.max(...repeated.map((pc) => this.#stackAt[pc] ?? 0));
    // A function that the loop calls begins below its return address.
    const trails = repeated
      .filter((pc) => (this.#stackAt[pc] ?? 0) >= top - 1)
      .map((pc) => this.#trail.originAt(pc).places);
    const [first] = trails;
    if (!first) return undefined;
    const parts = (place: SourcePlace, depth: number): boolean =>
      trails.some((other) => other[depth]?.line !== place.line || other.length === depth + 1);
    const depth = first.findIndex(parts);
    return trails
      .flatMap((places) => places[depth] ?? [])
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0))[0];
  }
}
