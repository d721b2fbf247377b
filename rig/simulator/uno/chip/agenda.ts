interface Entry {
  time: number;
  action: () => void;
}

/** Things to do at stated times. Those of one time are done in the order given. */
export class Agenda {
  /** When the first entry is due. */
  nextTime = Infinity;
  #entries: Entry[] = [];
  #first = 0;

  add(time: number, action: () => void): void {
    let index = this.#entries.length;
    while (index > this.#first && (this.#entries[index - 1]?.time ?? 0) > time) index--;
    this.#entries.splice(index, 0, { time, action });
    this.nextTime = Math.min(this.nextTime, time);
  }

  cancel(action: () => void): void {
    const index = this.#entries.findIndex(
      (entry, at) => at >= this.#first && entry.action === action,
    );
    if (index >= 0) this.#entries.splice(index, 1);
    this.#settle();
  }

  doNext(): void {
    const entry = this.#entries[this.#first++];
    this.#settle();
    entry?.action();
  }

  #settle(): void {
    if (this.#first * 2 >= this.#entries.length) {
      this.#entries = this.#entries.slice(this.#first);
      this.#first = 0;
    }
    this.nextTime = this.#entries[this.#first]?.time ?? Infinity;
  }
}
