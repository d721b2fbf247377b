import type { Context } from './context.ts';
import type { Pins } from './pins.ts';

/** The pins that switch by themselves: PWM, and `tone()`. */
export class Waves {
  readonly #context: Context;
  readonly #pins: Pins;
  #tonePin?: number;

  constructor(context: Context, pins: Pins) {
    this.#context = context;
    this.#pins = pins;
  }

  /** `duty` is the share of each period that is high. */
  pwm(pin: number, periodUs: number, duty: number): void {
    const switches = duty > 0 && duty < 1 && periodUs > 0;
    this.#pins.writeWave(pin, switches ? { periodUs, highUs: duty * periodUs } : duty > 0);
  }

  /** Both cores play one tone at a time. A length of 0 is for ever. */
  tone(pin: number, hertz: number, ms: number): void {
    const { clock, timers } = this.#context;
    if (pin !== this.#tonePin) this.noTone();
    this.#tonePin = pin;
    this.pwm(pin, 1e6 / hertz, hertz > 0 ? 0.5 : 0);
    if (ms > 0) timers.set(this, clock.nowUs + ms * 1000, () => this.noTone());
    else timers.cancel(this);
  }

  noTone(): void {
    this.#context.timers.cancel(this);
    if (this.#tonePin !== undefined) this.#pins.endWave(this.#tonePin);
    this.#tonePin = undefined;
  }
}
