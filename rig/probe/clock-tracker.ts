import type { EventOf } from '../trace/events.ts';

/** Of the round trips in this long, only the quickest goes to the trace. */
const PING_SPAN_US = 250_000;
/** Between messages, this much more drift is allowed for than the probe's clock should have. */
const SPARE_DRIFT = 0.003;

type Ping = EventOf<'ping'>;

/** Follows the probe's clock from the host. Every message narrows what it can read now. */
export class ClockTracker {
  readonly #drift: number;
  readonly #emit: (ping: Ping) => void;
  #low = { us: -Infinity, hostUs: 0 };
  #high = { us: Infinity, hostUs: 0 };
  #quickest?: Ping;
  #spanEndUs = 0;

  constructor(clockError: number, emit: (ping: Ping) => void) {
    this.#drift = clockError + SPARE_DRIFT;
    this.#emit = emit;
  }

  at(hostUs: number): { lowUs: number; highUs: number } {
    const lowUs = this.#low.us + (hostUs - this.#low.hostUs) * (1 - this.#drift);
    const highUs = this.#high.us + (hostUs - this.#high.hostUs) * (1 + this.#drift);
    return { lowUs, highUs };
  }

  /** The probe's clock read `us` before `receivedUs`, and after `sentUs` if that is known. */
  add(us: number, sentUs: number | undefined, receivedUs: number): void {
    const onArrival = this.at(receivedUs);
    if (us > onArrival.lowUs) this.#low = { us, hostUs: receivedUs };
    if (sentUs === undefined) return;
    const onSending = this.at(sentUs);
    // A reading outside the bounds shows that one of the clocks has jumped, so both start afresh.
    const jumped = us < onSending.lowUs || us > onArrival.highUs;
    if (jumped) this.#low = { us, hostUs: receivedUs };
    if (jumped || us < onSending.highUs) this.#high = { us, hostUs: sentUs };
    this.#keep({ type: 'ping', us, sentUs: Math.floor(sentUs), receivedUs: Math.ceil(receivedUs) });
  }

  #keep(ping: Ping): void {
    const tripUs = ({ sentUs, receivedUs }: Ping): number => receivedUs - sentUs;
    if (!this.#quickest || tripUs(ping) < tripUs(this.#quickest)) this.#quickest = ping;
    if (ping.us < this.#spanEndUs) return;
    this.#emit(this.#quickest);
    this.#quickest = undefined;
    this.#spanEndUs = ping.us + PING_SPAN_US;
  }
}
