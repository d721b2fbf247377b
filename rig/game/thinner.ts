import type { Profile } from '../profile/profile.ts';
import type { EventOf, RunEvent } from '../trace/events.ts';
import { FLICKER_US } from './lights.ts';
import { type Likeness, Wording } from './wording.ts';

/** How many lines of one sort are stored in a burst, and then each second. */
const ALLOWANCES: Record<Likeness | 'other', { burst: number; perSecond: number }> = {
  exact: { burst: 60, perSecond: 20 },
  close: { burst: 20, perSecond: 2 },
  loose: { burst: 20, perSecond: 2 },
  other: { burst: 300, perSecond: 3 },
};
/** Enough to show that a game line is printed over and over, or that an LED was lit anew. */
const REPEATS_KEPT = 2;
const CHATTER_SPAN_US = 2e6;

/**
 * Keeps a trace small when a sketch prints, or rewrites an LED, on every pass of loop(). Each kind
 * of game line has its own allowance, so that no flood of other text can crowd it out.
 */
export class Thinner {
  readonly #store: (event: RunEvent) => void;
  readonly #wording: Wording;
  readonly #credits = new Map<string, { left: number; us: number }>();
  readonly #heldOff = new Map<number, EventOf<'led'>>();
  readonly #gapsKept = new Map<number, number>();
  #lastExact = { text: '', repeats: 0 };
  #chatter?: EventOf<'chatter'>;

  constructor(profile: Profile, store: (event: RunEvent) => void) {
    this.#store = store;
    this.#wording = new Wording(profile);
  }

  add(event: RunEvent): void {
    if (event.type === 'led') return this.#addEdge(event);
    if (event.type === 'line') return this.#addLine(event);
    if (event.type === 'reset' || event.type === 'end') {
      this.passedTo(Infinity);
      this.#lastExact = { text: '', repeats: 0 };
    }
    this.#store(event);
  }

  /** Every event up to `us` has been added. Returns the time up to which all have been stored. */
  passedTo(us: number): number {
    if (this.#chatter && us >= this.#chatter.us + CHATTER_SPAN_US) {
      this.#store(this.#chatter);
      this.#chatter = undefined;
    }
    let storedUs = us;
    for (const edge of this.#heldOff.values()) {
      if (us < edge.us + FLICKER_US) {
        storedUs = Math.min(storedUs, edge.us - 1);
      } else {
        this.#heldOff.delete(edge.colour);
        this.#store(edge);
      }
    }
    return storedUs;
  }

  #addEdge(edge: EventOf<'led'>): void {
    if (!edge.on) return void this.#heldOff.set(edge.colour, edge);
    const off = this.#heldOff.get(edge.colour);
    this.#heldOff.delete(edge.colour);
    if (off && edge.us - off.us < FLICKER_US) {
      const kept = this.#gapsKept.get(edge.colour) ?? 0;
      if (kept === REPEATS_KEPT) return;
      this.#gapsKept.set(edge.colour, kept + 1);
    }
    if (off) this.#store(off);
    this.#store(edge);
  }

  #addLine(line: EventOf<'line'>): void {
    const reading = this.#wording.read(line.text);
    const isExact = reading?.likeness === 'exact';
    if (isExact) {
      const repeated = line.text === this.#lastExact.text && reading.kind !== 'press';
      this.#lastExact = { text: line.text, repeats: repeated ? this.#lastExact.repeats + 1 : 0 };
    }
    const isEcho = isExact && this.#lastExact.repeats > REPEATS_KEPT;
    if (!isEcho && this.#spend(reading?.kind ?? '', reading?.likeness ?? 'other', line.us)) {
      if (isExact) this.#gapsKept.clear();
      return this.#store(line);
    }
    this.#chatter ??= { type: 'chatter', us: line.us, endUs: line.us, lines: 0, gameLines: 0 };
    this.#chatter.endUs = line.endUs;
    this.#chatter.lines++;
    if (isExact) this.#chatter.gameLines++;
  }

  #spend(kind: string, likeness: Likeness | 'other', us: number): boolean {
    const { burst, perSecond } = ALLOWANCES[likeness];
    const before = this.#credits.get(kind + likeness) ?? { left: burst, us };
    const left = Math.min(burst, before.left + ((us - before.us) / 1e6) * perSecond);
    this.#credits.set(kind + likeness, { left: left >= 1 ? left - 1 : left, us });
    return left >= 1;
  }
}
