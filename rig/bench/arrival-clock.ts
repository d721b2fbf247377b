import type { ProbeHost } from '../probe/host.ts';
import type { Probe } from '../probe/probe.ts';

/** On the probe's clock. */
export interface Interval {
  lowUs: number;
  highUs: number;
}

export const TICK_US = 4000;
/** An FTDI adapter holds bytes for 16 ms, and USB and its driver add a little. */
const USB_DELAY_US = 19_000;
/** A board's own port has no adapter. That margin is given up where coarse timers leave one as wide. */
const OWN_PORT_DELAY_US = 3000;
/** With the link in good health, the probe's newest report is never older than this. */
const REPORT_AGE_US = 36_000;
/** A host that was held up is mistrusted by as much, and by half of that this much later. */
const MISTRUST_HALF_LIFE_US = 1e6;
const TIMER_JITTER_US = 2000;

/**
 * Bounds when the bytes that arrive now on a USB port were sent. They were not there when the host
 * last looked, so a timer keeps note of when that was, however busy the machine is.
 */
export class ArrivalClock {
  /** No arrival from now on has its middle before this. */
  seenUs = 0;

  readonly #host: ProbeHost;
  readonly #probe: Probe;
  readonly #delayUs: number;
  /** Node runs timers before it reads ports, so only the tick before the last is sure of a read. */
  #quietUs: [older: number, newer: number];
  #tickedUs: number;
  #mistrustUs = 0;

  constructor(host: ProbeHost, probe: Probe, isOwnPort = false) {
    this.#delayUs = isOwnPort && host.tickUs ? OWN_PORT_DELAY_US : USB_DELAY_US;
    this.#host = host;
    this.#probe = probe;
    this.#tickedUs = host.nowUs();
    this.#quietUs = [probe.seenUs, probe.seenUs];
  }

  tick(): void {
    const sinceUs = this.#host.nowUs() - this.#tickedUs;
    this.#tickedUs += sinceUs;
    const fadedUs = this.#mistrustUs * 0.5 ** (sinceUs / MISTRUST_HALF_LIFE_US);
    this.#mistrustUs = Math.max(
      fadedUs,
      Math.min(sinceUs - (this.#host.tickUs ?? TICK_US) - TIMER_JITTER_US, USB_DELAY_US),
    );
    // Whatever holds up the probe's reports may hold up the console too.
    const { lowUs } = this.#probe.nowUs();
    const heldUp = lowUs - this.#probe.seenUs > REPORT_AGE_US;
    this.#quietUs = [this.#quietUs[1], heldUp ? this.#probe.seenUs : lowUs];
    const arrival = this.arrival();
    this.seenUs = (arrival.lowUs + arrival.highUs) / 2;
  }

  arrival(): Interval {
    const lowUs = Math.min(...this.#quietUs) - this.#delayUs - this.#mistrustUs;
    // Widened upwards where needed, so that no line is placed in time already declared seen.
    return { lowUs, highUs: Math.max(this.#probe.nowUs().highUs, 2 * this.seenUs - lowUs) };
  }
}
