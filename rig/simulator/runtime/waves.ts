import type { Context } from './context.ts';
import { Halt } from './halt.ts';
import type { Pins } from './pins.ts';

/** The pins that switch by themselves: PWM, and `tone()`. */
export class Waves {
  tones = 0;
  /** From `tone()` until `noTone()`, even where the tone has run out. */
  holdsTone = false;
  readonly #context: Context;
  readonly #pins: Pins;
  /** The pins that hold one of the chip's PWM channels. */
  readonly #channels = new Set<number>();
  #tonePin?: number;

  constructor(context: Context, pins: Pins) {
    this.#context = context;
    this.#pins = pins;
  }

  hasChannel(pin: number): boolean {
    return this.#channels.has(pin);
  }

  /** `duty` is the share of each period that is high. A duty of 0 or 1 takes a channel too. */
  pwm(pin: number, periodUs: number, duty: number): void {
    const { board, core } = this.#context;
    if (pin >= board.pinCount) return;
    if (this.#channels.add(pin).size > core.mostPwmPins) {
      const limit = `the board has PWM for ${core.mostPwmPins} pins`;
      throw new Halt('crash', `${limit}, and one more halts it (${core.version})`);
    }
    this.#write(pin, periodUs, duty);
  }

  free(pin: number): void {
    this.#channels.delete(pin);
    this.#pins.endWave(pin);
  }

  /** Both cores play one tone at a time. A length of 0 is for ever. */
  tone(pin: number, hertz: number, ms: number): void {
    const { clock, timers } = this.#context;
    this.tones++;
    if (pin !== this.#tonePin) this.#hush();
    this.holdsTone = true;
    this.#tonePin = pin;
    this.#write(pin, 1e6 / hertz, hertz > 0 ? 0.5 : 0);
    if (ms > 0) timers.set(this, clock.nowUs + ms * 1000, () => this.#hush());
    else timers.cancel(this);
  }

  noTone(): void {
    this.holdsTone = false;
    this.#hush();
  }

  #hush(): void {
    this.#context.timers.cancel(this);
    if (this.#tonePin !== undefined) this.#pins.endWave(this.#tonePin);
    this.#tonePin = undefined;
  }

  #write(pin: number, periodUs: number, duty: number): void {
    const switches = duty > 0 && duty < 1 && periodUs > 0;
    this.#pins.writeWave(pin, switches ? { periodUs, highUs: duty * periodUs } : duty > 0);
  }
}
