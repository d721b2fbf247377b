import type { SketchClock } from './clock.ts';

/** What the board's hardware does at a set time, whatever the sketch is busy with. */
export class Timers {
  nextUs = Infinity;
  readonly #clock: SketchClock;
  readonly #set = new Map<unknown, { dueUs: number; ring: () => void }>();

  constructor(clock: SketchClock) {
    this.#clock = clock;
  }

  /** Takes the place of the timer with the same key. */
  set(key: unknown, dueUs: number, ring: () => void): void {
    this.#set.set(key, { dueUs, ring });
    this.nextUs = Math.min(this.nextUs, dueUs);
    this.#clock.wakeBy(dueUs);
  }

  cancel(key: unknown): void {
    this.#set.delete(key);
  }

  ringDue(): void {
    const { nowUs } = this.#clock;
    if (nowUs < this.nextUs) return;
    const due = [...this.#set].filter(([, { dueUs }]) => dueUs <= nowUs);
    for (const [key, { ring }] of due.sort(([, a], [, b]) => a.dueUs - b.dueUs)) {
      this.#set.delete(key);
      ring();
    }
    this.nextUs = Math.min(...[...this.#set.values()].map(({ dueUs }) => dueUs));
  }
}
