import { RigError } from '../common/errors.ts';
import type { Probe, ProbeEvent } from '../probe/probe.ts';
import { probePinName } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import type { EventOf } from '../trace/events.ts';
import type { EventSink } from './bench.ts';

/** A second reset within 500 ms of an upload or a power-up strands the board in its bootloader. */
export const LISTEN_US = 1e6;
const HOLD_US = 20_000;
/** Time for the line to rise, with a capacitor on it, and then to show that it stays high. */
const RISE_US = 15_000;
const STAY_US = 20_000;
const ATTEMPTS = 5;

interface Options {
  profile: Profile;
  askForReset?: () => unknown;
  pin?: number;
  /** No reset comes before this time on the probe's clock. */
  safeUs: number;
  /** Called as the line is released, ahead of anything that the board does next. */
  onRelease: () => void;
  /** Closes and opens the board's own USB port, where the console is on it. */
  reopenPort?: () => Promise<void>;
}

/**
 * Resets the board by its wire, or else by asking a person, or else joins the running game. A board
 * with no reset pin is joined too, and only a later reset is tried through its USB port.
 */
export class BoardReset {
  readonly #probe: Probe;
  readonly #sink: EventSink;
  readonly #onRelease: () => void;
  readonly #reopenPort?: () => Promise<void>;
  #hasJoined = false;
  #pin?: number;
  #ask?: () => unknown;
  #safeUs: number;

  constructor(probe: Probe, options: Options, sink: EventSink) {
    this.#probe = probe;
    this.#sink = sink;
    this.#onRelease = options.onRelease;
    this.#pin = options.pin;
    this.#safeUs = options.safeUs;
    // A board with no reset pin takes its USB console away when its button is pressed.
    if (options.profile.board.resetPin) this.#ask = options.askForReset;
    else this.#reopenPort = options.reopenPort;
  }

  get isPossible(): boolean {
    return (this.#pin ?? this.#ask ?? this.#reopenPort) !== undefined;
  }

  async perform(): Promise<EventOf<'reset'>> {
    const releasedUs = this.#pin === undefined ? undefined : await this.#byWire(this.#pin);
    const how = releasedUs !== undefined ? 'wire' : await this.#withoutWire();
    const us = Math.floor(releasedUs ?? this.#probe.seenUs);
    const event = { type: 'reset', us, how } as const;
    this.#sink(event);
    if (how === 'person') void this.#ask?.();
    this.#ask = undefined;
    return event;
  }

  async #withoutWire(): Promise<'person' | 'port' | 'joined'> {
    if (this.#ask) return 'person';
    if (this.#hasJoined && this.#reopenPort) return this.#reopenPort().then(() => 'port');
    this.#hasJoined = true;
    return 'joined';
  }

  /** Resolves with when the line was released, or undefined if no board is on it. */
  async #byWire(pin: number): Promise<number | undefined> {
    const probe = this.#probe;
    const releasedUs = await this.#pulse(pin);
    await probe.until(Math.max(releasedUs + RISE_US, probe.seenUs));
    await probe.until(probe.seenUs + STAY_US, () => !probe.isHigh(pin));
    if (probe.isHigh(pin)) return releasedUs;
    this.#pin = undefined;
    const text = `No reset wire was found on the probe's ${probePinName(pin)}, or the board has no power.`;
    this.#sink({ type: 'note', text });
    return undefined;
  }

  async #pulse(pin: number): Promise<number> {
    const probe = this.#probe;
    let outcome: Extract<ProbeEvent, { type: 'played' | 'unplayed' }> | undefined;
    const unsubscribe = probe.subscribe((event) => {
      const ends = event.type === 'unplayed' || (event.type === 'played' && !event.low);
      if (!ends || event.pin !== pin) return;
      outcome = event;
      this.#onRelease();
    });
    try {
      for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
        await probe.until(this.#safeUs);
        // A machine that was too busy for the last pulse gets more time for this one.
        const us = probe.earliestUs() + (attempt - 1) * HOLD_US;
        probe.play(pin, [us, us + HOLD_US]);
        await probe.until(Infinity, () => outcome !== undefined);
        this.#safeUs = probe.nowUs().highUs + LISTEN_US;
        if (outcome?.type === 'played') return outcome.us - outcome.errorUs;
        outcome = undefined;
      }
    } finally {
      unsubscribe();
    }
    throw new RigError('The probe did not get the reset in time. Run again on a quieter machine.');
  }
}
