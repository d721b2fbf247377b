import type { Bench, Heed, Journal } from '../../lab/lab.ts';
import type { RunEvent } from '../../lab/checks.ts';
import type { GameProfile } from '../profile/profile.ts';
import { BootReader } from '../reader/boot-reader.ts';
import { Lookalikes } from '../reader/lookalikes.ts';

/** No single wait is longer, so that the trace is saved as it grows. */
const LONGEST_STEP_US = 5e6;
/** An LED's going dark is stored only once it is seen to be no flicker, and no event says when. */
const HELD_STEP_US = 20e3;

/** What the player knows of the board since its last reset. */
export class PlayerView {
  readonly #bench: Bench;
  readonly #journal: Journal;
  readonly #profile: GameProfile;
  readonly #signal?: AbortSignal;
  readonly #lookalikes: Lookalikes;
  #changes = 0;
  #isEdgeHeld = false;
  reader: BootReader;
  nowUs = 0;
  /** The last LED edge or game line. */
  lastSignUs = 0;
  halted = false;
  /** How many waveforms the bench could not play. */
  missedPresses = 0;

  constructor(profile: GameProfile, bench: Bench, journal: Journal, signal?: AbortSignal) {
    this.#signal = signal;
    this.#profile = profile;
    this.#bench = bench;
    this.#journal = journal;
    this.#lookalikes = new Lookalikes(profile);
    this.reader = new BootReader(profile, { type: 'reset', us: 0, how: 'joined' });
    journal.listen((event) => this.#hear(event));
  }

  /** Whether the console has been wholly silent. */
  get silent(): boolean {
    return this.reader.lines.length + this.reader.otherLines.length === 0;
  }

  /** Waits for the next LED edge or game line. Returns false if the deadline came first. */
  async change(deadlineUs: number, heed: Heed = 'all'): Promise<boolean> {
    const before = this.#changes;
    while (this.#changes === before && this.nowUs < deadlineUs) {
      this.#signal?.throwIfAborted();
      const longestUs = this.#isEdgeHeld && heed === 'all' ? HELD_STEP_US : LONGEST_STEP_US;
      const stepUs = Math.ceil(Math.min(deadlineUs, this.nowUs + longestUs));
      this.nowUs = Math.max(this.nowUs, await this.#bench.advance(stepUs, heed));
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
      this.reader = new BootReader(this.#profile, event, { lookalikes: this.#lookalikes });
      this.nowUs = Math.max(this.nowUs, event.us);
      this.halted = false;
      this.#changed(event.us);
    } else if (this.reader.hear(event) && 'us' in event) {
      this.#changed(event.us);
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
