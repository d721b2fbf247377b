import type { Edge, PinMode } from '../cores.ts';
import type { Drive, Inputs } from '../wires.ts';
import type { Context } from './context.ts';
import { Halt } from './halt.ts';
import type { Shared } from './shared.ts';

/** A floating input takes a new level, by chance, this often. */
const NOISE_PERIOD_US = 8000;
const MODE_REPORTS_PER_PIN = 8;

interface Pin {
  number: number;
  /** Undefined until the sketch uses the pin. */
  mode?: PinMode;
  latch: boolean;
  grounded: boolean;
  noise: boolean;
  level: boolean;
  drive: Drive;
  interruptOn?: Edge;
  modeReports: number;
}

function driveOf({ mode = 'floating', latch }: Pin): Drive {
  if (mode === 'output') return latch ? 'high' : 'low';
  if (mode === 'open-drain') return latch ? 'floating' : 'low';
  return mode;
}

/** The board's digital pins. A number that the board lacks is ignored, and reads LOW. */
export class Pins implements Inputs {
  /** Pins whose interrupt is waiting to run. Like the hardware's flags, it holds each only once. */
  readonly pending = new Set<number>();
  nextNoiseUs = Infinity;
  readonly #context: Context;
  readonly #shared: Shared;
  readonly #pins: Pin[];

  constructor(context: Context, shared: Shared, count: number) {
    this.#context = context;
    this.#shared = shared;
    this.#pins = Array.from({ length: count }, (_, number) => ({
      number,
      latch: false,
      grounded: false,
      noise: false,
      level: false,
      drive: 'floating',
      modeReports: 0,
    }));
  }

  get hasInterrupts(): boolean {
    return this.#pins.some((pin) => pin.interruptOn !== undefined);
  }

  ground(number: number, grounded: boolean): void {
    this.#change(number, (pin) => (pin.grounded = grounded));
  }

  setMode(number: number, code: number): void {
    const mode = this.#context.core.modes[code];
    if (mode) this.#change(number, (pin) => this.#enter(pin, mode));
  }

  read(number: number): boolean {
    this.#change(number, (pin) => this.#enter(pin, pin.mode ?? 'floating'));
    return this.#pins[number]?.level ?? false;
  }

  /** On an input this sets the latch alone, and turns on no pull-up. */
  write(number: number, high: boolean): void {
    this.#change(number, (pin) => {
      if (!pin.mode && !this.#context.core.implicitModes) return;
      pin.latch = high;
      this.#enter(pin, pin.mode ?? 'output');
    });
  }

  /** Any duty above zero counts as high: the LED looks lit. */
  writeAnalog(number: number, on: boolean): void {
    this.#change(number, (pin) => {
      pin.latch = on;
      this.#enter(pin, 'output');
    });
  }

  /** As a fraction of the supply. An open pin gives noise. */
  readAnalog(number: number): number {
    const pin = this.#pins[number];
    if (pin && (pin.grounded || pin.drive !== 'floating')) return Number(pin.level);
    return 0.2 + 0.5 * this.#context.random.next();
  }

  attach(number: number, code: number): void {
    const { edges, implicitModes } = this.#context.core;
    const edge = edges[code];
    if (!edge) throw new Halt('unsupported', `attachInterrupt() with mode ${code}`);
    const pulls = { falling: 'pull-up', rising: 'pull-down', change: 'floating' } as const;
    this.#change(number, (pin) => {
      // mbed sets the pin up afresh, with a pull-up if the sketch had used it before.
      const implied = pin.mode ? 'pull-up' : pulls[edge];
      this.#enter(pin, implicitModes ? implied : (pin.mode ?? 'floating'));
    });
    this.#change(number, (pin) => (pin.interruptOn = edge));
  }

  detach(number: number): void {
    this.#change(number, (pin) => (pin.interruptOn = undefined));
    this.pending.delete(number);
  }

  /** Gives the floating inputs new levels, if that is due. */
  stirNoise(): void {
    const { clock, random } = this.#context;
    if (clock.nowUs < this.nextNoiseUs) return;
    this.nextNoiseUs = Infinity;
    for (const { number, mode, drive } of this.#pins) {
      if (mode && drive === 'floating') {
        this.#change(number, (pin) => (pin.noise = random.next() < 0.5));
      }
    }
  }

  #enter(pin: Pin, mode: PinMode): void {
    if (pin.mode === mode) return;
    const { clock, wires, random } = this.#context;
    pin.mode = mode;
    if (mode === 'floating') pin.noise = random.next() < 0.5;
    if (pin.modeReports++ >= MODE_REPORTS_PER_PIN) return;
    const shown = mode === 'open-drain' ? 'output' : mode;
    wires.report({ type: 'pin-mode', us: clock.nowUs, pin: pin.number, mode: shown });
  }

  #change(number: number, edit: (pin: Pin) => void): void {
    const pin = this.#pins[number];
    if (!pin) return;
    edit(pin);
    this.#updateDrive(pin);
    this.#updateLevel(pin);
    if (pin.mode) this.#shared.setPin(number, pin.level, pin.latch);
  }

  #updateDrive(pin: Pin): void {
    const { clock, wires } = this.#context;
    const drive = driveOf(pin);
    if (drive === 'floating' && pin.mode && this.nextNoiseUs === Infinity) {
      this.nextNoiseUs = clock.nowUs + NOISE_PERIOD_US;
      clock.wakeBy(this.nextNoiseUs);
    }
    if (drive === pin.drive) return;
    pin.drive = drive;
    wires.drive(clock.nowUs, pin.number, drive);
    this.#context.syncSoon();
  }

  #updateLevel(pin: Pin): void {
    const { drive, grounded, noise, interruptOn } = pin;
    const released = drive === 'floating' ? noise : drive === 'pull-up';
    const level = drive === 'high' || (released && !grounded);
    if (level === pin.level) return;
    pin.level = level;
    if (interruptOn === 'change' || interruptOn === (level ? 'rising' : 'falling')) {
      this.pending.add(pin.number);
    }
  }
}
