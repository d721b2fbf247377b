import type { Signal } from '../profile/signal.ts';
import type { SourcePlace } from '../simulator/program.ts';
import type { Inputs } from '../simulator/wires.ts';
import type { SketchEvent, WireEvent } from '../trace/events.ts';
import type { Model, Socket } from './part.ts';
import { partOf } from './parts.ts';

export type Emit = (event: WireEvent | SketchEvent) => void;

/** One pin of a part, and what each end does to it. */
export interface Wire {
  plug: Plug;
  role: string;
  pin: number;
  isDrivenByPart: boolean;
  /** Undefined while the model has a wave from it. */
  isHigh?: boolean;
  held?: 'high' | 'low';
  pull?: 'up' | 'down';
  volts?: number;
}

/** A signal's pins by their roles, less those of a bus. */
export const pinNumbersOf = ({ pinNumbers, pinNumber }: Signal): Record<string, number> =>
  pinNumbers ?? { pin: pinNumber };

/** One part in its place. It remembers what the part does to its pins, for each boot of the board. */
export class Plug implements Socket<unknown> {
  dueUs = Infinity;
  readonly signal: Signal;
  readonly emit: Emit;
  readonly wires = new Map<string, Wire>();
  /** The level that a pin counts as while nothing drives it. */
  readonly restsHigh: boolean;
  readonly model: Model<unknown>;

  readonly #onNewAlarm: () => void;
  #inputs?: Inputs;
  #ring?: (us: number) => void;
  #shown: string;
  #shownUs = -Infinity;
  #lacksSomething = false;

  constructor(signal: Signal, emit: Emit, onNewAlarm: () => void) {
    this.#onNewAlarm = onNewAlarm;
    const part = partOf(signal);
    this.signal = signal;
    this.emit = emit;
    this.restsHigh = signal.active === 'low';
    for (const [role, pin] of Object.entries(pinNumbersOf(signal))) {
      const isDrivenByPart = part.drives?.includes(role) ?? false;
      this.wires.set(role, { plug: this, role, pin, isDrivenByPart, isHigh: this.restsHigh });
    }
    this.#shown = JSON.stringify(part.initial(signal));
    this.model = part.model(signal, this);
  }

  connect(inputs: Inputs | undefined): void {
    this.#inputs = inputs;
    for (const { role, pull, held, volts } of this.wires.values()) {
      if (pull) this.pull(role, pull);
      if (held) this.hold(role, held);
      if (volts !== undefined) this.setVolts(role, volts);
    }
  }

  setLevel(us: number, wire: Wire, isHigh: boolean, by?: SourcePlace): void {
    if (wire.isHigh === isHigh) return;
    wire.isHigh = isHigh;
    this.model.edge?.(us, wire.role, isHigh, by);
  }

  ring(): void {
    const [dueUs, ring] = [this.dueUs, this.#ring];
    this.alarm(Infinity);
    ring?.(dueUs);
  }

  isHigh(role: string): boolean {
    return this.#wire(role).isHigh === true;
  }

  hold(role: string, level: 'high' | 'low' | undefined): void {
    const wire = this.#wire(role);
    const before = wire.held;
    wire.held = level;
    // The new level comes first, so that the pin never floats between the two.
    for (const each of new Set([level, before]))
      if (each) this.#inputs?.[each === 'low' ? 'ground' : 'raise'](wire.pin, each === level);
  }

  pull(role: string, to: 'up' | 'down'): void {
    const wire = Object.assign(this.#wire(role), { pull: to });
    this.#inputs?.pull(wire.pin, to);
  }

  setVolts(role: string, volts: number): void {
    const wire = Object.assign(this.#wire(role), { volts });
    this.#inputs?.setVolts(wire.pin, volts);
  }

  alarm(us: number, ring?: (us: number) => void): void {
    this.dueUs = us;
    this.#ring = ring;
    this.#onNewAlarm();
  }

  show(us: number, value: unknown): void {
    const json = JSON.stringify(value);
    if (json === this.#shown) return;
    this.#shown = json;
    this.#shownUs = Math.max(this.#shownUs, Math.round(us));
    this.emit({ type: 'value', us: this.#shownUs, signal: this.signal.name, value });
  }

  lacks(us: number, what: string): void {
    if (!this.#lacksSomething) this.emit({ type: 'lacking', us, what });
    this.#lacksSomething = true;
  }

  #wire(role: string): Wire {
    const wire = this.wires.get(role);
    if (!wire) throw new Error(`The ${this.signal.label} has no pin ${role}.`);
    return wire;
  }
}
