import { RigError } from '../common/errors.ts';
import { pinName } from '../probe/model.ts';
import type { Probe, ProbeEvent } from '../probe/probe.ts';
import type { Wiring } from '../probe/wiring.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import type { EventOf } from '../trace/events.ts';
import type { Interval } from './arrival-clock.ts';
import type { EventSink } from './bench.ts';
import { type HoldReset, resetByPerson } from './person-reset.ts';

/** A second reset within 500 ms of an upload or a power-up strands the board in its bootloader. */
export const LISTEN_US = 1e6;
const HOLD_US = 20_000;
/** Time for the line to rise, with a capacitor on it, and then to show that it stays high. */
const RISE_US = 15_000;
const STAY_US = 20_000;
const ATTEMPTS = 5;

/** Leave these out where there is no terminal. */
export interface People {
  /** Asks for a press of the board's reset button, where the board's first line will show it. */
  askForReset?: () => unknown;
  /** For a scenario, which must know that a reset has come, and when. */
  holdReset?: HoldReset;
}

interface Options extends People {
  profile: Profile;
  wiring: Wiring;
  /** No reset comes before this time on the probe's clock. */
  safeUs: number;
  /** Called as the reset ends, ahead of anything that the board does next. */
  onRelease: () => void;
  /** Resets the board through its own USB port, where that is open. */
  resetByUsb?: () => Promise<Interval | undefined>;
}

type Reset = EventOf<'reset'>;

function resetIn({ lowUs, highUs }: Interval, how: Reset['how']): Reset {
  const errorUs = Math.round((highUs - lowUs) / 2);
  return { type: 'reset', us: Math.round((lowUs + highUs) / 2), how, errorUs };
}

/**
 * Resets the board by its wire, or else through its USB port, or else by asking a person. Failing all
 * three, it joins the running sketch. A way that has failed is not tried again, but for a wire that
 * is seen to be back.
 */
export class BoardReset {
  readonly #probe: Probe;
  readonly #options: Options;
  readonly #sink: EventSink;
  #hasWireFailed = false;
  #byUsb?: Options['resetByUsb'];
  #ask?: People['askForReset'];
  #hold?: HoldReset;
  #hasJoined = false;
  #safeUs: number;

  constructor(probe: Probe, options: Options, sink: EventSink) {
    const { board, specs } = options.profile;
    this.#probe = probe;
    this.#options = options;
    this.#sink = sink;
    this.#safeUs = options.safeUs;
    if (specs.length > 0) this.#hold = options.holdReset;
    // A board with no reset pin takes its USB console away when its button is pressed.
    if (board.resetPin) this.#ask = options.askForReset;
    if (!board.resetPin || hasUsbChip(board)) this.#byUsb = options.resetByUsb;
  }

  /** A pulse leaves a line low that has no wire, so a HIGH shows that it is on RST again. */
  get #pin(): number | undefined {
    const pin = this.#options.wiring.reset;
    return pin !== undefined && this.#hasWireFailed && !this.#probe.isHigh(pin) ? undefined : pin;
  }

  get isPossible(): boolean {
    return (this.#pin ?? this.#byUsb ?? this.#ask ?? this.#hold) !== undefined;
  }

  /** Unless `surely`, a board with no reset pin is first joined, and a person is not waited for. */
  async perform(surely: boolean, isRestart = false): Promise<Reset> {
    const pin = this.#pin;
    const releasedUs = pin === undefined ? undefined : await this.#byWire(pin);
    const event: Reset =
      releasedUs === undefined
        ? await this.#withoutWire(surely)
        : { type: 'reset', us: Math.floor(releasedUs), how: 'wire' };
    if (isRestart) event.isRestart = true;
    this.#sink(event);
    if (event.how === 'person' && !surely) void this.#ask?.();
    this.#ask = undefined;
    return event;
  }

  async #withoutWire(surely: boolean): Promise<Reset> {
    const { profile, wiring, onRelease } = this.#options;
    const usesUsb =
      this.#byUsb !== undefined && (surely || this.#hasJoined || profile.board.resetPin);
    // A button may sit on a pin that the board reads as it boots.
    if (usesUsb || surely) await this.#probe.releaseAll();
    const byUsb = usesUsb ? await this.#byUsb?.() : undefined;
    if (usesUsb && !byUsb) this.#byUsb = undefined;
    const hold = surely && !byUsb ? this.#hold : undefined;
    const byPerson = hold && (await resetByPerson(this.#probe, hold, wiring.console));
    if (hold && !byPerson) this.#hold = undefined;
    const released = byUsb ?? byPerson;
    if (released) {
      onRelease();
      return resetIn(released, byUsb ? 'port' : 'person');
    }
    this.#hasJoined = true;
    const how = this.#ask && !surely ? 'person' : 'joined';
    return { type: 'reset', us: Math.floor(this.#probe.seenUs), how };
  }

  /** Resolves with when the line was released, or undefined if no board is on it. */
  async #byWire(pin: number): Promise<number | undefined> {
    const probe = this.#probe;
    const releasedUs = await this.#pulse(pin);
    await probe.until(Math.max(releasedUs + RISE_US, probe.seenUs));
    await probe.until(probe.seenUs + STAY_US, () => !probe.isHigh(pin));
    this.#hasWireFailed = !probe.isHigh(pin);
    if (!this.#hasWireFailed) return releasedUs;
    const text = `No reset wire was found on the probe's ${pinName(this.#options.wiring.probe, pin)}, or the board has no power.`;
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
      this.#options.onRelease();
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
