import type { Signal } from '../profile/signal.ts';
import type { SourcePlace } from '../simulator/program.ts';
import type { Drive, Pwm } from '../simulator/wires.ts';
import type { EventOf, WireEvent } from '../trace/events.ts';
import { FLICKER_GAP_US, FLICKER_PERIOD_US } from '../trace/flicker.ts';

/** A summary is no longer, so that a duty can be read off for any part of a flicker. */
const SUMMARY_US = 50_000;

/** One output on the virtual bench, for one boot. It is off until the sketch drives it. */
export class VirtualOutput {
  readonly signal: Signal;
  /** When it went off, if that has not yet been reported. */
  heldSinceUs = Infinity;

  readonly #emit: (event: WireEvent) => void;
  #on = false;
  #hasPwm = false;
  #lastOffUs = -Infinity;
  #darkenedBy?: SourcePlace;
  #flicker?: Required<EventOf<'flicker'>>;

  constructor(signal: Signal, emit: (event: WireEvent) => void) {
    this.signal = signal;
    this.#emit = emit;
  }

  drive(us: number, drive: Drive, pwm?: Pwm, by?: SourcePlace): void {
    const on = pwm !== undefined || drive === this.signal.active;
    const changesWave = this.#hasPwm || pwm !== undefined;
    if (on === this.#on && !changesWave) return;
    this.#on = on;
    this.#hasPwm = pwm !== undefined;
    if (changesWave) {
      this.release(Infinity);
      this.#report(us, on, by, pwm);
    } else if (on) this.#light(us, by);
    else this.#darken(us, by);
  }

  release(benchUs: number): void {
    if (this.heldSinceUs === Infinity || benchUs < this.heldSinceUs + FLICKER_GAP_US) return;
    this.#report(this.heldSinceUs, false, this.#darkenedBy);
    this.heldSinceUs = Infinity;
  }

  sumUpFlicker(): void {
    if (this.#flicker) this.#emit(this.#flicker);
    this.#flicker = undefined;
  }

  #darken(us: number, by?: SourcePlace): void {
    this.#darkenedBy = by;
    if (us - this.#lastOffUs < FLICKER_PERIOD_US) this.heldSinceUs = us;
    else this.#report(us, false, by);
    this.#lastOffUs = us;
  }

  #light(us: number, by?: SourcePlace): void {
    const offUs = this.heldSinceUs;
    if (offUs === Infinity) return this.#report(us, true, by);
    this.heldSinceUs = Infinity;
    this.#flicker ??= { type: 'flicker', us: offUs, endUs: us, signal: this.signal.name, offUs: 0 };
    this.#flicker.endUs = us;
    this.#flicker.offUs += us - offUs;
    if (us - this.#flicker.us >= SUMMARY_US) this.sumUpFlicker();
  }

  #report(us: number, on: boolean, by?: SourcePlace, pwm?: Pwm): void {
    const { name: signal, active } = this.signal;
    this.sumUpFlicker();
    if (!pwm) return this.#emit({ type: 'output', us, signal, on, ...by });
    const { periodUs, highUs } = pwm;
    const onUs = active === 'high' ? highUs : periodUs - highUs;
    this.#emit({ type: 'output', us, signal, on, pwm: { periodUs, onUs }, ...by });
  }
}
