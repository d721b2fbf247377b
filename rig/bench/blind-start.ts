import type { EventSink } from './bench.ts';

/** After `while (!Serial)`, text comes this soon after the port's opening, on a busy computer too. */
const PROMPT_US = 50_000;
/** A sketch that prints all the time is heard as soon, but is still printing in this stretch. */
const [QUIET_FROM_US, QUIET_TO_US] = [100_000, 250_000];
/** One that prints seldom may do so just as the port opens, so that comes at another time after each reset. */
const OPENING_DELAYS = 4;

const REASON =
  'The board drops what is printed before its USB port is back from a reset, unless the sketch waits with `while (!Serial);` for it';

/**
 * The time from a reset until the board's port is open again, in which a Nano 33 BLE drops what its
 * sketch prints. It is a loss unless the sketch shows that it waited for the port.
 */
export class BlindStart {
  readonly #sink: EventSink;
  #count = 0;
  #last?: { resetUs: number; openedUs: number; hasWaited?: boolean };

  constructor(sink: EventSink) {
    this.#sink = sink;
  }

  /** How much longer to pause between two looks for the port, this time. */
  get delayUs(): number {
    return (this.#count % OPENING_DELAYS) * PROMPT_US;
  }

  opened(resetUs: number, openedUs: number): void {
    this.#count++;
    this.#last = { resetUs, openedUs };
  }

  heard(us: number): void {
    const last = this.#last;
    if (!last) return;
    last.hasWaited ??= us - last.openedUs < PROMPT_US;
    last.hasWaited &&= us - last.openedUs < QUIET_FROM_US;
  }

  passedTo(us: number): void {
    const last = this.#last;
    if (!last || us < last.openedUs + QUIET_TO_US) return;
    this.#last = undefined;
    if (last.hasWaited) return;
    const when = { us: Math.floor(last.resetUs), endUs: Math.ceil(last.openedUs) };
    this.#sink({ type: 'loss', ...when, what: 'console', reason: REASON, atStart: true });
  }
}
