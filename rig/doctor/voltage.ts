import type { Probe } from '../probe/probe.ts';
import { fault, type Finding, ok, warning } from './finding.ts';
import { describeWire, type Wire } from './wires.ts';

/** The probe runs on USB's nominal 5 V, which is also its ADC's reference. */
const PROBE_VOLTS = 5;
/** An ATmega promises to read HIGH only from this fraction of its supply. */
const SURE_HIGH = 0.6;
/** Below a lit LED's own forward voltage. */
const LEAST_LIT = 0.3;

const inVolts = (fraction: number): string => `${(fraction * PROBE_VOLTS).toFixed(2)} V`;

/** Keeps the highest voltage that the probe's ADC has read on each LED wire. */
export class Voltmeter {
  readonly #leds: Wire[];
  readonly #peaks = new Map<number, number>();

  constructor(probe: Probe, leds: Wire[]) {
    this.#leds = leds;
    probe.subscribe((event) => {
      if (event.type !== 'analog') return;
      this.#peaks.set(event.pin, Math.max(this.#peak(event), event.fraction));
    });
  }

  /** The wires that are driven, but not high enough. */
  get weak(): Wire[] {
    return this.#driven().filter((wire) => this.#peak(wire) < SURE_HIGH);
  }

  findings(wasSeenHigh: (wire: Wire) => boolean): Finding[] {
    const peaks = this.#driven().map((wire) => this.#peak(wire));
    if (this.weak.length === 0 && peaks.length > 0) {
      return [ok('LEDs', `The weakest HIGH is ${inVolts(Math.min(...peaks))}.`)];
    }
    return this.weak.map((wire) =>
      (wasSeenHigh(wire) ? warning : fault)(
        'LEDs',
        `The ${describeWire(wire)} reaches only ${inVolts(this.#peak(wire))}, and the probe needs ` +
          `${inVolts(SURE_HIGH)}. Sense at the board's pin, before the LED's resistor, and make ` +
          'that resistor 1 kΩ.',
      ),
    );
  }

  #driven(): Wire[] {
    return this.#leds.filter((wire) => this.#peak(wire) > LEAST_LIT);
  }

  #peak({ pin }: { pin: number }): number {
    return this.#peaks.get(pin) ?? 0;
  }
}
