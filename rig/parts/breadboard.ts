// A lab's parts on their wires. Whatever runs the sketch, it meets them here.
import type { Signal } from '../profile/signal.ts';
import type { SourcePlace } from '../simulator/program.ts';
import type { Drive, I2cBus, Inputs, Pwm, SpiByte, Wires } from '../simulator/wires.ts';
import type { SketchEvent } from '../trace/events.ts';
import { I2cPins } from './i2c-pins.ts';
import type { I2cDevice, Model } from './part.ts';
import { partOf } from './parts.ts';
import { type Emit, Plug, type Wire } from './plug.ts';

/** A wave that is faster is no string of edges to any part. */
const SHORTEST_PERIOD_US = 100;
/** An open bus reads as its pull-ups. */
const OPEN_BYTE = 0xff;

/** A wave that is given to a part edge by edge. */
interface Wave extends Pwm {
  startUs: number;
  isHigh: boolean;
}

const nextEdgeUs = ({ startUs, isHigh, highUs, periodUs }: Wave): number =>
  startUs + (isHigh ? highUs : periodUs);

export class Breadboard {
  readonly #plugs: Plug[];
  readonly #wires = new Map<number, Wire>();
  readonly #waves = new Map<Wire, Wave>();
  readonly #busPins = new Map<number, { pins: I2cPins; line: 'sda' | 'scl' }>();
  #inputs?: Inputs;
  /** What the trace has been told of the buses. */
  readonly #told = new Set<string>();
  readonly #emit: Emit;
  /** Those that may hold an event back. */
  readonly #holders: Model<unknown>[];
  /** A sketch may move a pin a million times in a run, so this is worked out only after an alarm is set. */
  #alarmUs?: number;

  constructor(signals: Signal[], emit: Emit) {
    this.#emit = emit;
    this.#plugs = signals.map(
      (signal) => new Plug(signal, emit, () => (this.#alarmUs = undefined)),
    );
    this.#holders = this.#plugs.map(({ model }) => model).filter((model) => 'heldSinceUs' in model);
    for (const wire of this.#plugs.flatMap(({ wires }) => [...wires.values()]))
      this.#wires.set(wire.pin, wire);
    for (const { sda, scl } of signals.flatMap(({ bus }) => bus ?? [])) {
      const pins = new I2cPins(this.#i2c(sda, scl, 0, true), (isGrounded) =>
        this.#inputs?.ground(sda, isGrounded),
      );
      this.#busPins.set(sda, { pins, line: 'sda' }).set(scl, { pins, line: 'scl' });
    }
  }

  /** When a part next acts by itself. */
  get dueUs(): number {
    this.#alarmUs ??= this.#plugs.reduce((us, { dueUs }) => Math.min(us, dueUs), Infinity);
    if (this.#waves.size === 0) return this.#alarmUs;
    return Math.min(this.#alarmUs, ...[...this.#waves.values()].map(nextEdgeUs));
  }

  /** The earliest time of an event that is being held back. */
  get heldSinceUs(): number {
    let us = Infinity;
    for (const { heldSinceUs = Infinity } of this.#holders) us = Math.min(us, heldSinceUs);
    return us;
  }

  /** A sketch has started, or has stopped. */
  connect(inputs: Inputs | undefined): void {
    this.#inputs = inputs;
    for (const pin of this.#busPins.keys()) inputs?.pull(pin, 'up');
    for (const plug of this.#plugs) plug.connect(inputs);
  }

  /** Has the parts do all that is due by this time, in order. */
  passTo(nowUs: number): void {
    for (let us; (us = this.dueUs) <= nowUs;) {
      for (const plug of this.#plugs) if (plug.dueUs <= us) plug.ring();
      for (const [wire, wave] of this.#waves) {
        if (nextEdgeUs(wave) > us) continue;
        wave.isHigh = !wave.isHigh;
        if (wave.isHigh) wave.startUs = us;
        wire.plug.setLevel(us, wire, wave.isHigh);
      }
    }
  }

  flush(): void {
    for (const { model } of this.#plugs) model.flush?.();
  }

  set(us: number, name: string, value: unknown): void {
    this.passTo(us);
    this.#plugs.find(({ signal }) => signal.name === name)?.model.set?.(us, value);
  }

  /** Returns whether a part listens to the pin. */
  drive(us: number, pin: number, drive: Drive, pwm?: Pwm, by?: SourcePlace): boolean {
    const wire = this.#wires.get(pin);
    if (!wire) {
      const onBus = this.#busPins.get(pin);
      onBus?.pins.edge(us, onBus.line, drive !== 'low', by);
      return false;
    }
    const { plug } = wire;
    this.passTo(us);
    if (this.#waves.size > 0) this.#waves.delete(wire);
    if (pwm && plug.model.wave) {
      wire.isHigh = undefined;
      plug.model.wave(us, pwm, by);
    } else {
      const isDriven = drive === 'high' || drive === 'low';
      plug.setLevel(us, wire, isDriven ? drive === 'high' : plug.restsHigh, by);
      if (pwm && pwm.periodUs >= SHORTEST_PERIOD_US && plug.model.edge)
        this.#waves.set(wire, { ...pwm, startUs: us, isHigh: true });
    }
    return !wire.isDrivenByPart;
  }

  /** A board in reset lets go of every pin. */
  letGo(us: number): void {
    for (const pin of this.#wires.keys()) this.drive(us, pin, 'floating');
    for (const { pins } of this.#busPins.values()) pins.letGo();
  }

  /** The buses of a sketch whose clock reads 0 at this time. */
  busesFrom(bootUs: number): Required<Pick<Wires, 'i2c' | 'spi'>> {
    const buses = new Map<string, I2cBus>();
    return {
      spi: (us, sent, by) => this.#spi(bootUs + us, sent, by),
      i2c: (sda, scl) => {
        const bus = buses.get(`${sda} ${scl}`) ?? this.#i2c(sda, scl, bootUs);
        buses.set(`${sda} ${scl}`, bus);
        return bus;
      },
    };
  }

  /** The bits of the byte become edges, for whatever is on those pins. */
  #spi(us: number, { mosi, sck, byte, bitUs, isLsbFirst, mode }: SpiByte, by?: SourcePlace): void {
    if (!this.#wires.has(mosi) || !this.#wires.has(sck))
      return this.#tellOnce('SPI', { type: 'lacking', us, what: 'a device on SPI', ...by });
    const [idle, active] = mode & 2 ? (['high', 'low'] as const) : (['low', 'high'] as const);
    this.drive(us, sck, idle, undefined, by);
    for (let n = 0; n < 8; n++) {
      const [startUs, bit] = [us + n * bitUs, (byte >> (isLsbFirst ? n : 7 - n)) & 1];
      // In modes 1 and 3 the data follows the clock's first edge, and is read at its second.
      if (mode & 1) this.drive(startUs, sck, active, undefined, by);
      this.drive(startUs, mosi, bit ? 'high' : 'low', undefined, by);
      this.drive(startUs + bitUs / 2, sck, mode & 1 ? idle : active, undefined, by);
      this.drive(startUs + bitUs, sck, idle, undefined, by);
    }
  }

  #i2c(sda: number, scl: number, bootUs: number, isByHand = false): I2cBus {
    const plugs = this.#plugs.filter(({ signal: { bus } }) => bus?.sda === sda && bus.scl === scl);
    let device: I2cDevice | undefined;
    return {
      start: (sketchUs, address, isRead, by) => {
        const us = bootUs + sketchUs;
        this.passTo(us);
        const plug = plugs.find(({ model }) => model.devices?.[address]);
        device = plug?.model.devices?.[address];
        const answer = plug && { signal: plug.signal.name };
        const event = { type: 'i2c', us, sda, scl, address, ...answer, ...by } as const;
        this.#tellOnce(`${sda} ${scl} ${address}`, event);
        // Each bit takes several core calls, which are slower here, so a whole frame may come seconds late.
        if (isByHand && plug && partOf(plug.signal).isBitmap)
          plug.lacks(us, "a board's speed in sending pictures on I2C without Wire");
        device?.start?.(us, isRead);
        return device !== undefined;
      },
      write: (us, byte) => {
        this.passTo(bootUs + us);
        device?.write(bootUs + us, byte);
        return device !== undefined;
      },
      read: (us) => device?.read(bootUs + us) ?? OPEN_BYTE,
      stop: () => (device = undefined),
    };
  }

  #tellOnce(key: string, event: SketchEvent): void {
    if (!this.#told.has(key)) this.#emit(event);
    this.#told.add(key);
  }
}
