import type { RunEvent } from '../trace/events.ts';
import type { Caps } from '../trace/thinner.ts';

/** A trace that is being written, as whoever plays the board sees it. */
export interface Journal {
  add(event: RunEvent): void;
  /** The bench has delivered every event up to `us`. Returns the time up to which all are stored. */
  passedTo(us: number): number;
  /** Hears each event as it is stored, in place of whoever did before. */
  listen(listener: (event: RunEvent) => void): void;
  /** Says what may be left out from now on. */
  limitTo(caps: Caps): void;
}
