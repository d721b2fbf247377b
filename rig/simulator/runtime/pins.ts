import type { Edge, PinMode } from '../cores.ts';
import type { Drive, Pwm } from '../wires.ts';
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
  pwm?: Pwm;
  grounded: boolean;
  raised: boolean;
  /** A voltage from outside, as a share of the supply. */
  share?: number;
  resistor?: 'pull-up' | 'pull-down';
  noise: boolean;
  level: boolean;
  drive: Drive;
  drivenPwm?: Pwm;
  interruptOn?: Edge;
  modeReports: number;
}

function driveOf({ mode = 'floating', latch }: Pin): Drive {
  if (mode === 'output') return latch ? 'high' : 'low';
  if (mode === 'open-drain') return latch ? 'floating' : 'low';
  return mode;
}

/** As a share of the supply. Undefined: nothing holds the pin. */
function voltageOf({ drive, grounded, raised, share, resistor }: Pin): number | undefined {
  if (drive === 'high' || drive === 'low') return Number(drive === 'high');
  if (grounded || raised) return Number(!grounded);
  const pull = resistor ?? drive;
  return share ?? (pull === 'floating' ? undefined : Number(pull === 'pull-up'));
}

/** The board's digital pins. A number that the board lacks is ignored, and reads LOW. */
export class Pins {
  /** Pins whose interrupt is waiting to run. Like the hardware's flags, it holds each only once. */
  readonly pending = new Set<number>();
  nextNoiseUs = Infinity;
  readonly #context: Context;
  readonly #shared: Shared;
  readonly #pins: Pin[];

  constructor(context: Context, shared: Shared) {
    this.#context = context;
    this.#shared = shared;
    this.#pins = Array.from({ length: context.board.pinCount }, (_, number) => ({
      number,
      latch: false,
      grounded: false,
      raised: false,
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

  raise(number: number, raised: boolean): void {
    this.#change(number, (pin) => (pin.raised = raised));
  }

  pull(number: number, to: 'up' | 'down'): void {
    this.#change(number, (pin) => (pin.resistor = `pull-${to}`));
  }

  setVolts(number: number, volts: number): void {
    const share = Math.min(Math.max(volts / this.#context.board.supplyVolts, 0), 1);
    this.#change(number, (pin) => (pin.share = share));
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
      pin.pwm = undefined;
      this.#enter(pin, pin.mode ?? 'output');
    });
  }

  /** A wave, or the steady level of a duty of 0 or 100 %. */
  writeWave(number: number, wave: Pwm | boolean): void {
    this.#change(number, (pin) => {
      pin.latch = wave !== false;
      pin.pwm = typeof wave === 'boolean' ? undefined : wave;
      this.#enter(pin, 'output');
    });
  }

  endWave(number: number): void {
    if (this.#pins[number]?.pwm) this.writeWave(number, false);
  }

  /** As a share of the supply. An open pin gives noise. */
  readAnalog(given: number): number {
    const { board, core, random } = this.#context;
    const pin = this.#pins[(core.analogByChannel ? board.pins[`A${given}`] : undefined) ?? given];
    return (pin && voltageOf(pin)) ?? 0.2 + 0.5 * random.next();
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
    if (mode !== 'output') pin.pwm = undefined;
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
    if (pin.mode) this.#shared.setPin(number, pin.level, pin.pwm ? undefined : pin.latch);
  }

  #updateDrive(pin: Pin): void {
    const { clock, wires } = this.#context;
    const drive = driveOf(pin);
    if (drive === 'floating' && pin.mode && this.nextNoiseUs === Infinity) {
      this.nextNoiseUs = clock.nowUs + NOISE_PERIOD_US;
      clock.wakeBy(this.nextNoiseUs);
    }
    const { pwm, drivenPwm } = pin;
    const sameWave = pwm?.periodUs === drivenPwm?.periodUs && pwm?.highUs === drivenPwm?.highUs;
    if (drive === pin.drive && sameWave) return;
    pin.drive = drive;
    pin.drivenPwm = pwm;
    wires.drive(clock.nowUs, pin.number, drive, pwm);
    this.#context.syncSoon();
  }

  #updateLevel(pin: Pin): void {
    const { noise, interruptOn } = pin;
    const level = (voltageOf(pin) ?? Number(noise)) > 0.5;
    if (level === pin.level) return;
    pin.level = level;
    if (interruptOn === 'change' || interruptOn === (level ? 'rising' : 'falling')) {
      this.pending.add(pin.number);
    }
  }
}
