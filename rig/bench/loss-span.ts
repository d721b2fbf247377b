import type { EventOf } from '../trace/events.ts';
import type { EventSink } from './bench.ts';

/** A loss that goes on is reported in pieces of this length. */
const PIECE_US = 1e6;

type Cause = Pick<EventOf<'loss'>, 'what' | 'signal' | 'reason'>;

/** Reports a loss that keeps growing: its start at once, and the rest in few events. */
export class LossSpan {
  readonly #sink: EventSink;
  readonly #cause: Cause;
  #reportedUs?: number;
  #endUs = 0;

  constructor(sink: EventSink, cause: Cause) {
    this.#sink = sink;
    this.#cause = cause;
  }

  cover(us: number, endUs: number): void {
    this.#endUs = endUs;
    if (this.#reportedUs === undefined) this.#report(us);
    else if (endUs - this.#reportedUs >= PIECE_US) this.#report(this.#reportedUs);
  }

  end(): void {
    if (this.#reportedUs !== undefined && this.#endUs > this.#reportedUs) {
      this.#report(this.#reportedUs);
    }
    this.#reportedUs = undefined;
  }

  #report(us: number): void {
    this.#sink({ type: 'loss', us: Math.floor(us), endUs: Math.ceil(this.#endUs), ...this.#cause });
    this.#reportedUs = this.#endUs;
  }
}
