import { wiredChannels, type Wiring } from '../probe/wiring.ts';
import type { WireFault } from './faults.ts';
import type { ProbeBoard } from './probe-board.ts';

const PULL_UP_VOLTS = 3.3;
/** 4.7 kΩ charges the 100 pF of a few jumpers. */
const RISE_US = 1.1;

/** The self-test's wiring: some of the probe's pins on one row of a breadboard, which a resistor pulls up. */
export class Loopback {
  readonly #probe: ProbeBoard;
  readonly #joined: Set<number>;

  constructor(probe: ProbeBoard, wiring: Wiring) {
    this.#probe = probe;
    this.#joined = new Set(wiredChannels(wiring));
    this.probeChanged();
  }

  probeChanged(): void {
    const probe = this.#probe;
    const settle = (): void => {
      const isLow = [...this.#joined].some((channel) => probe.driveOf(channel) === 'low');
      for (const channel of this.#joined) probe.setVolts(channel, isLow ? 0 : PULL_UP_VOLTS);
    };
    probe.at(probe.nowUs + RISE_US, settle);
  }

  /** No board is wired. */
  boardChanged(): void {}

  apply(fault: WireFault, isOn: boolean): void {
    if (fault.kind !== 'missing') return;
    this.#joined[isOn ? 'delete' : 'add'](fault.pin);
    this.#probe.setVolts(fault.pin, 0);
    this.probeChanged();
  }
}
