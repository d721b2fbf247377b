import type { Signal } from '../profile/signal.ts';
import type { Inputs } from '../simulator/wires.ts';
import type { Stimulus } from './virtual-board.ts';
import type { VirtualWiring } from './virtual-wires.ts';

/** What the virtual bench does to the board's pins and console. It outlasts the sketch's boots. */
export class VirtualInputs {
  readonly #wiring: VirtualWiring;
  readonly #pressed = new Set<string>();
  readonly #volts = new Map<string, number>();
  #inputs?: Inputs;
  #bootUs = 0;

  constructor(wiring: VirtualWiring) {
    this.#wiring = wiring;
  }

  /** A button may be held through a reset, but a voltage goes back to 0. */
  reset(bootUs: number): void {
    this.#bootUs = bootUs;
    this.#volts.clear();
  }

  /** A sketch has started, or has stopped. */
  connect(inputs: Inputs | undefined): void {
    this.#inputs = inputs;
    for (const signal of this.#wiring.signals) {
      const { pull, pinNumber, active } = signal;
      if (pull === 'external') inputs?.pull(pinNumber, active === 'low' ? 'up' : 'down');
      this.#update(signal);
    }
  }

  apply(stimulus: Stimulus): void {
    const { signals, console } = this.#wiring;
    if (stimulus.type === 'typed') {
      const { port = 'Serial', baud = 0 } = console ?? {};
      const bytes = new TextEncoder().encode(stimulus.text);
      return this.#inputs?.receive(
        port,
        bytes,
        stimulus.us - this.#bootUs,
        port === 'Serial' ? 0 : baud,
      );
    }
    if (stimulus.type === 'analog') this.#volts.set(stimulus.signal, stimulus.volts);
    else this.#pressed[stimulus.pressed ? 'add' : 'delete'](stimulus.signal);
    const signal = signals.find(({ name }) => name === stimulus.signal);
    if (signal) this.#update(signal);
  }

  #update({ name, kind, pinNumber, active }: Signal): void {
    if (kind === 'analog') this.#inputs?.setVolts(pinNumber, this.#volts.get(name) ?? 0);
    if (kind !== 'button') return;
    this.#inputs?.[active === 'low' ? 'ground' : 'raise'](pinNumber, this.#pressed.has(name));
  }
}
