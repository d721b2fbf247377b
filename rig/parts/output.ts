// An LED, a relay or anything else that is on or off.
import { z } from 'zod';
import type { Signal } from '../profile/signal.ts';
import type { SourcePlace } from '../simulator/program.ts';
import type { Pwm } from '../simulator/wires.ts';
import type { EventOf } from '../trace/events.ts';
import { plainPin } from './fields.ts';
import { FLICKER_GAP_US, FLICKER_PERIOD_US, LONGEST_BURST_US } from './flicker.ts';
import { definePart, type Model, type Socket } from './part.ts';

/** A summary is no longer, so that a duty can be read off for any part of a flicker. */
const SUMMARY_US = 50_000;
const COLOURS = ['red', 'green', 'blue', 'yellow', 'orange', 'white'];

/** The colour that a signal's name speaks of. */
export const colourOf = ({ label }: Signal): string | undefined =>
  COLOURS.find((colour) => label.toLowerCase().replace('amber', 'orange').includes(colour));

/** It is off until the sketch drives it. */
class Output implements Model<number> {
  /** When it went off, if that has not yet been reported. */
  heldSinceUs = Infinity;

  readonly #signal: Signal;
  readonly #socket: Socket<number>;
  #hasPwm = false;
  #lastOffUs = -Infinity;
  #darkenedBy?: SourcePlace;
  #flicker?: Required<EventOf<'flicker'>>;
  /** The two ends of each gap of the present flicker, while it is brief. */
  #burstUs: number[] = [];
  #isLong = false;

  constructor(signal: Signal, socket: Socket<number>) {
    this.#signal = signal;
    this.#socket = socket;
  }

  edge(us: number, _role: string, isHigh: boolean, by?: SourcePlace): void {
    const on = isHigh === (this.#signal.active === 'high');
    if (this.#hasPwm) this.#report(us, on, by);
    else if (on) this.#light(us, by);
    else this.#darken(us, by);
    this.#hasPwm = false;
  }

  wave(us: number, pwm: Pwm, by?: SourcePlace): void {
    this.#release();
    this.#hasPwm = true;
    this.#report(us, true, by, pwm);
  }

  flush(): void {
    if (this.#flicker) this.#socket.emit(this.#flicker);
    this.#flicker = undefined;
  }

  readonly #release = (): void => {
    this.#endBurst();
    if (this.heldSinceUs < Infinity) this.#report(this.heldSinceUs, false, this.#darkenedBy);
    this.heldSinceUs = Infinity;
  };

  #darken(us: number, by?: SourcePlace): void {
    this.#darkenedBy = by;
    if (us - this.#lastOffUs < FLICKER_PERIOD_US) {
      this.heldSinceUs = us;
      this.#socket.alarm(us + FLICKER_GAP_US, this.#release);
    } else {
      this.#endBurst();
      this.#report(us, false, by);
    }
    this.#lastOffUs = us;
  }

  #light(us: number, by?: SourcePlace): void {
    const offUs = this.heldSinceUs;
    if (us - this.#lastOffUs < FLICKER_GAP_US && !this.#isLong) {
      this.#burstUs.push(this.#lastOffUs, us);
      this.#isLong = us - (this.#burstUs[0] ?? us) > LONGEST_BURST_US;
    }
    const isBrief = this.#burstUs.length > 0 && !this.#isLong;
    this.#socket.alarm(isBrief ? this.#lastOffUs + FLICKER_PERIOD_US : Infinity, this.#release);
    if (offUs === Infinity) return this.#report(us, true, by);
    this.heldSinceUs = Infinity;
    const { name: signal } = this.#signal;
    this.#flicker ??= { type: 'flicker', us: offUs, endUs: us, signal, offUs: 0 };
    this.#flicker.endUs = us;
    this.#flicker.offUs += us - offUs;
    if (us - this.#flicker.us >= SUMMARY_US) this.flush();
  }

  #endBurst(): void {
    const [us] = this.#burstUs;
    if (us === undefined) return;
    const edgesUs = this.#burstUs.splice(0).map((edgeUs) => Number((edgeUs - us).toFixed(3)));
    if (!this.#isLong) this.#socket.emit({ type: 'burst', us, signal: this.#signal.name, edgesUs });
    this.#isLong = false;
  }

  #report(us: number, on: boolean, by?: SourcePlace, pwm?: Pwm): void {
    const { name: signal, active } = this.#signal;
    this.flush();
    if (!pwm) return this.#socket.emit({ type: 'output', us, signal, on, ...by });
    const { periodUs, highUs } = pwm;
    const onUs = active === 'high' ? highUs : periodUs - highUs;
    this.#socket.emit({ type: 'output', us, signal, on, pwm: { periodUs, onUs }, ...by });
  }
}

const text = (duty: number): string =>
  duty === 0 ? 'off' : duty === 1 ? 'ON' : `${Math.round(duty * 100)}% on`;

/** Its value is the share of the time for which it is on. */
export const output = definePart({
  schema: z.strictObject({ kind: z.literal('output'), ...plainPin }),
  noun: 'output',
  initial: () => 0,
  model: (signal, socket) => new Output(signal, socket),
  text,
  sentence: (duty, label) => `the ${label} was ${text(duty).toLowerCase()}`,
  drawing: (duty, signal) => ({
    element: 'led',
    properties: { color: colourOf(signal) ?? 'yellow', value: duty > 0, brightness: duty },
  }),
  isSensed: true,
});
