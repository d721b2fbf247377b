import type { EventOf, RunEvent } from './events.ts';

/** How many lines of one sort are stored in a burst, and then each second. */
export interface Allowance {
  sort: string;
  burst: number;
  perSecond: number;
  /** The line is one of the lab's own, to the letter. */
  isKnown?: boolean;
  /** It is stored only so many times in a row. */
  mostRepeats?: number;
}

/** What a trace may leave out of one boot. Whatever it leaves out, it says so. */
export interface Caps {
  /** A line is stored if each of these has room for it. */
  allowancesFor(text: string): Allowance[];
  /** Of an output's gaps that are shorter than `gapUs`, `gapsKept` are stored after each known line. */
  gapUs: number;
  gapsKept: number;
}

const SUMMARY_SPAN_US = 2e6;
/** The same line after a longer pause is news, such as the first round of the next game. */
const REPEAT_US = 1e6;
const MOST_SORTS = 1000;
const MOST_EDGES = 200_000;
/** Half of what a trace may take, which is some 24,000 pictures of an OLED. */
const MOST_VALUE_MB = 32;
/** What an event takes beside its value. */
const EVENT_BYTES = 60;

/** Lines that differ only in their numbers share an allowance, so that no flood crowds out another line. */
export const LAB_CAPS: Caps = {
  allowancesFor: (text) => [
    { sort: text.replace(/[\d.-]+/g, '#'), burst: 20_000, perSecond: 20 },
    { sort: 'any line', burst: 50_000, perSecond: 100 },
  ],
  gapUs: 0,
  gapsKept: 0,
};

/** Keeps a trace small when a sketch prints, or rewrites an output, on every pass of loop(). */
export class Thinner {
  readonly #store: (event: RunEvent) => void;
  readonly #credits = new Map<string, { left: number; us: number }>();
  readonly #heldOff = new Map<string, EventOf<'output'>>();
  readonly #gapsKept = new Map<string, number>();
  readonly #edges = new Map<string, number>();
  readonly #burstEdges = new Map<string, number>();
  readonly #flickers = new Map<string, Required<EventOf<'flicker'>>>();
  #lastKnown = { text: '', us: 0, repeats: 0 };
  #valueBytes = 0;
  #chatter?: EventOf<'chatter'>;
  caps: Caps;

  constructor(caps: Caps, store: (event: RunEvent) => void) {
    this.caps = caps;
    this.#store = store;
  }

  add(event: RunEvent): void {
    if (event.type === 'output') return this.#addEdge(event);
    if (event.type === 'burst') return this.#addBurst(event);
    if (event.type === 'value') return this.#addValue(event);
    if (event.type === 'line') return this.#addLine(event);
    if (event.type === 'reset' || event.type === 'scenario-end' || event.type === 'end') {
      this.passedTo(Infinity);
      this.#lastKnown = { text: '', us: 0, repeats: 0 };
      this.#edges.clear();
      this.#burstEdges.clear();
      this.#credits.clear();
    }
    this.#store(event);
  }

  /** Every event up to `us` has been added. Returns the time up to which all have been stored. */
  passedTo(us: number): number {
    if (this.#chatter && us >= this.#chatter.us + SUMMARY_SPAN_US) {
      this.#store(this.#chatter);
      this.#chatter = undefined;
    }
    for (const flicker of this.#flickers.values()) {
      if (us < flicker.us + SUMMARY_SPAN_US) continue;
      this.#flickers.delete(flicker.signal);
      this.#store(flicker);
    }
    let storedUs = us;
    for (const edge of this.#heldOff.values()) {
      if (us < edge.us + this.caps.gapUs) {
        storedUs = Math.min(storedUs, edge.us - 1);
      } else {
        this.#heldOff.delete(edge.signal);
        this.#storeEdge(edge);
      }
    }
    return storedUs;
  }

  #addEdge(edge: EventOf<'output'>): void {
    const { signal, us } = edge;
    const { gapUs, gapsKept } = this.caps;
    if (gapUs === 0) return this.#storeEdge(edge);
    if (!edge.on) return void this.#heldOff.set(signal, edge);
    const off = this.#heldOff.get(signal);
    this.#heldOff.delete(signal);
    if (off && us - off.us < gapUs) {
      const kept = this.#gapsKept.get(signal) ?? 0;
      if (kept === gapsKept) {
        const before = this.#flickers.get(signal) ?? { us: off.us, offUs: 0 };
        const offUs = before.offUs + us - off.us;
        this.#flickers.set(signal, { type: 'flicker', us: before.us, endUs: us, signal, offUs });
        return;
      }
      this.#gapsKept.set(signal, kept + 1);
    }
    if (off) this.#storeEdge(off);
    this.#storeEdge(edge);
  }

  #storeEdge(edge: EventOf<'output'>): void {
    const { us, signal } = edge;
    const count = this.#edges.get(signal) ?? 0;
    if (count >= MOST_EDGES)
      return this.#cap(us, signal, `${MOST_EDGES} changes of an output after a reset`);
    this.#edges.set(signal, count + 1);
    this.#store(edge);
  }

  /** Where short gaps are thinned anyway, nobody reads a clock. */
  #addBurst(burst: EventOf<'burst'>): void {
    const { us, signal, edgesUs } = burst;
    const count = this.#burstEdges.get(signal) ?? 0;
    if (this.caps.gapUs > 0 || count > MOST_EDGES) return;
    this.#burstEdges.set(signal, count + edgesUs.length);
    const reason = `A trace keeps ${MOST_EDGES} edges of a fast clock after a reset`;
    const isFull = count + edgesUs.length > MOST_EDGES;
    this.#store(isFull ? { type: 'capped', us, signal, reason, onlyBursts: true } : burst);
  }

  #addValue(event: EventOf<'value'>): void {
    this.#valueBytes += EVENT_BYTES + JSON.stringify(event.value).length;
    if (this.#valueBytes <= MOST_VALUE_MB * 2 ** 20) this.#store(event);
    else this.#cap(event.us, event.signal, `${MOST_VALUE_MB} MB of what its parts show`);
  }

  #cap(us: number, signal: string, limit: string): void {
    if (this.#edges.get(signal) === Infinity) return;
    this.#edges.set(signal, Infinity);
    this.#store({ type: 'capped', us, signal, reason: `A trace keeps ${limit}` });
  }

  #addLine(line: EventOf<'line'>): void {
    const allowances = this.caps.allowancesFor(line.text);
    const [{ isKnown = false, mostRepeats = Infinity } = {}] = allowances;
    if (isKnown) {
      const { text, us, repeats } = this.#lastKnown;
      const isRepeat = line.text === text && line.us - us < REPEAT_US;
      this.#lastKnown = { text: line.text, us: line.us, repeats: isRepeat ? repeats + 1 : 0 };
    }
    const isEcho = isKnown && this.#lastKnown.repeats > mostRepeats;
    if (!isEcho && allowances.every((allowance) => this.#spend(allowance, line.us))) {
      if (isKnown) this.#gapsKept.clear();
      return this.#store(line);
    }
    this.#chatter ??= { type: 'chatter', us: line.us, endUs: line.us, lines: 0, knownLines: 0 };
    this.#chatter.endUs = line.endUs;
    this.#chatter.lines++;
    if (isKnown) this.#chatter.knownLines++;
  }

  #spend({ sort, burst, perSecond }: Allowance, us: number): boolean {
    const key = this.#credits.size < MOST_SORTS || this.#credits.has(sort) ? sort : `${burst}`;
    const before = this.#credits.get(key) ?? { left: burst, us };
    const left = Math.min(burst, before.left + ((us - before.us) / 1e6) * perSecond);
    this.#credits.set(key, { left: left >= 1 ? left - 1 : left, us });
    return left >= 1;
  }
}
