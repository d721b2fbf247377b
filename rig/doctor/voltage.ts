import type { Probe } from '../probe/probe.ts';
import { fault, type Finding, ok, warning } from './finding.ts';
import { describeWire, type Jumper } from './wires.ts';

/** Below a lit LED's own forward voltage. */
const LEAST_LIT_VOLTS = 1.5;

const inVolts = (volts: number): string => `${volts.toFixed(2)} V`;

/** Keeps the highest voltage that the probe's ADC has read on each output's wire, if it has an ADC. */
export class Voltmeter {
  readonly #highVolts: number;
  readonly #outputs: Jumper[];
  readonly #peaks = new Map<number, number>();

  constructor(probe: Probe, outputs: Jumper[]) {
    this.#outputs = outputs;
    // The ADC's reference is USB's supply, which is taken to be nominal.
    const { supplyVolts, highVolts } = probe.firmware.model;
    this.#highVolts = highVolts;
    probe.subscribe((event) => {
      if (event.type !== 'analog') return;
      this.#peaks.set(event.pin, Math.max(this.#peak(event), event.fraction * supplyVolts));
    });
  }

  /** The wires that are driven, but not high enough. */
  get weak(): Jumper[] {
    return this.#driven().filter((wire) => this.#peak(wire) < this.#highVolts);
  }

  findings(wasSeenHigh: (wire: Jumper) => boolean): Finding[] {
    const peaks = this.#driven().map((wire) => this.#peak(wire));
    if (this.weak.length === 0 && peaks.length > 0) {
      return [ok('outputs', `The weakest HIGH is ${inVolts(Math.min(...peaks))}.`)];
    }
    return this.weak.map((wire) =>
      (wasSeenHigh(wire) ? warning : fault)(
        'outputs',
        `The ${describeWire(wire)} reaches only ${inVolts(this.#peak(wire))}, and the probe needs ` +
          `${inVolts(this.#highVolts)}. Sense at the board's pin, before the LED's resistor, and make ` +
          'that resistor 1 kΩ.',
      ),
    );
  }

  #driven(): Jumper[] {
    return this.#outputs.filter((wire) => this.#peak(wire) > LEAST_LIT_VOLTS);
  }

  #peak({ pin }: { pin: number }): number {
    return this.#peaks.get(pin) ?? 0;
  }
}
