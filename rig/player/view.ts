import type { Bench } from '../bench/bench.ts';
import { ConsoleLog, type GameLine } from '../game/console-log.ts';
import { Lights } from '../game/lights.ts';
import type { Profile } from '../profile/profile.ts';
import type { EventOf, RunEvent } from '../trace/events.ts';

/** The player's side of a trace that is being written. */
export interface Journal {
  add(event: RunEvent): void;
  /** The bench has delivered every event up to `us`. Returns the time up to which all are stored. */
  passedTo(us: number): number;
  /** Hears each event as it is stored. */
  listen(listener: (event: RunEvent) => void): void;
}

/** No single wait is longer, so that the trace is saved as it grows. */
const LONGEST_STEP_US = 5e6;
/** An LED's going dark is stored only once it is seen to be no flicker, and no event says when. */
const HELD_STEP_US = 20e3;

/** What the player knows of the board since its last reset. */
export class View {
  readonly #bench: Bench;
  readonly #journal: Journal;
  readonly #profile: Profile;
  readonly #signal?: AbortSignal;
  #log: ConsoleLog;
  #changes = 0;
  #isEdgeHeld = false;
  lights = new Lights();
  reset?: EventOf<'reset'>;
  nowUs = 0;
  /** The last LED edge or game line. */
  lastSignUs = 0;
  halted = false;
  /** How many waveforms the bench could not play. */
  missedPresses = 0;

  constructor(profile: Profile, bench: Bench, journal: Journal, signal?: AbortSignal) {
    this.#signal = signal;
    this.#profile = profile;
    this.#bench = bench;
    this.#journal = journal;
    this.#log = new ConsoleLog(profile);
    journal.listen((event) => this.#hear(event));
  }

  /** The game's lines so far. Waiting moves a cursor over them, and consumes nothing. */
  get lines(): readonly GameLine[] {
    return this.#log.lines;
  }

  /** Whether the console has been wholly silent. */
  get silent(): boolean {
    return this.#log.lines.length + this.#log.others.length === 0;
  }

  /** Waits for the next LED edge or game line. Returns false if the deadline came first. */
  async change(deadlineUs: number, linesOnly = false): Promise<boolean> {
    const before = this.#changes;
    while (this.#changes === before && this.nowUs < deadlineUs) {
      this.#signal?.throwIfAborted();
      const longestUs = this.#isEdgeHeld && !linesOnly ? HELD_STEP_US : LONGEST_STEP_US;
      const stepUs = Math.ceil(Math.min(deadlineUs, this.nowUs + longestUs));
      this.nowUs = Math.max(this.nowUs, await this.#bench.advance(stepUs, linesOnly));
      this.#isEdgeHeld = this.#journal.passedTo(this.nowUs) < this.nowUs;
    }
    return this.#changes !== before;
  }

  async until<Found>(
    find: () => Found | undefined,
    deadlineUs: number,
  ): Promise<Found | undefined> {
    let found = find();
    while (found === undefined && (await this.change(deadlineUs))) found = find();
    return found;
  }

  #hear(event: RunEvent): void {
    if (event.type === 'reset') {
      this.reset = event;
      this.nowUs = Math.max(this.nowUs, event.us);
      this.#log = new ConsoleLog(this.#profile);
      this.lights = new Lights();
      this.halted = false;
      this.#changed(event.us);
    } else if (event.type === 'led') {
      this.lights.add(event);
      this.#changed(event.us);
    } else if (event.type === 'line') {
      const last = this.lines.at(-1);
      this.#log.add(event);
      if (this.lines.at(-1) !== last) this.#changed(event.us);
    } else if (event.type === 'halt') {
      this.halted = true;
    } else if (event.type === 'loss' && event.what === 'buttons') {
      this.missedPresses++;
    }
  }

  #changed(us: number): void {
    this.#changes++;
    this.lastSignUs = Math.max(this.lastSignUs, us);
  }
}
