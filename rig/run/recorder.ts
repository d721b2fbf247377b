import type { Journal } from '../scenario/journal.ts';
import type { EventOf, RunEvent } from '../trace/events.ts';
import { type Caps, LAB_CAPS, Thinner } from '../trace/thinner.ts';
import { TraceFile } from '../trace/trace-file.ts';
import type { Trace, TraceHeader } from '../trace/trace.ts';

const SEEN_EVERY_US = 1e6;
/** A virtual run is over in a moment, so its file need not follow it as closely. */
const SAVE_EVERY_US = { real: 1e6, virtual: 120e6 };

/** How the play of a game came to its end. */
export interface GameEnd {
  outOfTime?: boolean;
}

/** Builds a trace as a run goes on, and keeps its file up to date. */
export class Recorder implements Journal {
  readonly trace: Trace;
  readonly #thinner: Thinner;
  readonly #file?: TraceFile;
  #listener?: (event: RunEvent) => void;
  #storedUs = 0;
  #seenUs = -Infinity;
  #savedUs = -Infinity;

  constructor(header: TraceHeader, file?: string) {
    this.trace = { header, events: [] };
    this.#file = file === undefined ? undefined : new TraceFile(file);
    this.#thinner = new Thinner(LAB_CAPS, (event) => {
      this.trace.events.push(event);
      this.#listener?.(event);
    });
  }

  add(event: RunEvent | EventOf<'source-run'>): void {
    if (event.type === 'source-run') this.trace.events.push(event);
    else this.#thinner.add(event);
  }

  listen(listener: (event: RunEvent) => void): void {
    this.#listener = listener;
  }

  limitTo(caps: Caps): void {
    this.#thinner.passedTo(Infinity);
    this.#thinner.caps = caps;
  }

  passedTo(us: number): number {
    const storedUs = this.#thinner.passedTo(us);
    this.#storedUs = Math.floor(storedUs);
    if (us >= this.#seenUs + SEEN_EVERY_US) this.#mark(us);
    return storedUs;
  }

  /** The trace as it would be if it ended now. */
  soFar(how: GameEnd): Trace {
    this.#thinner.passedTo(Infinity);
    const { header, events } = this.trace;
    return { header, events: [...events, this.#closing('end', how)] };
  }

  /** What follows is played again. */
  replay(how: GameEnd): void {
    this.add(this.#closing('replay', how));
  }

  /** Closes the trace. If the file cannot be finished, the trace in memory says so. */
  end({ error, ...how }: GameEnd & { error?: string }): Trace {
    const end = { ...this.#closing('end', how), ...(error && { error }) };
    this.add(end);
    try {
      this.#file?.save(this.trace);
    } catch (failure) {
      end.error ??= (failure as Error).message;
    }
    return this.trace;
  }

  #closing<Type extends string>(
    type: Type,
    { outOfTime }: GameEnd,
  ): { type: Type; us: number } & GameEnd {
    return { type, us: this.#storedUs, ...(outOfTime && { outOfTime }) };
  }

  #mark(us: number): void {
    this.#seenUs = us;
    this.add({ type: 'seen', us: this.#storedUs });
    if (us < this.#savedUs + SAVE_EVERY_US[this.trace.header.startedAt ? 'real' : 'virtual'])
      return;
    this.#savedUs = us;
    this.#file?.save(this.trace);
  }
}
