import type { Board } from '../../profile/board.ts';
import type { InterruptMode, PinMode } from '../cores.ts';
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
  interruptOn?: InterruptMode;
  modeReports: number;
}

function driveOf({ mode = 'floating', latch }: Pin): Drive {
  if (mode === 'output') return latch ? 'high' : 'low';
  if (mode === 'open-drain') return latch ? 'floating' : 'low';
  return mode === 'analog' ? 'floating' : mode;
}

/** As a share of the supply. Undefined: nothing holds the pin. */
function voltageOf({ drive, grounded, raised, share, resistor }: Pin): number | undefined {
  if (drive === 'high' || drive === 'low') return Number(drive === 'high');
  if (grounded || raised) return Number(!grounded);
  const pull = resistor ?? drive;
  return share ?? (pull === 'floating' ? undefined : Number(pull === 'pull-up'));
}

export function analogPinsOf({ pins, aliases }: Board): number[] {
  return Object.entries({ ...pins, ...aliases }).flatMap(([name, n]) =>
    /^A\d/.test(name) ? n : [],
  );
}

function nameOf({ pins }: Board, number: number): string {
  return Object.keys(pins).find((name) => pins[name] === number) ?? `pin ${number}`;
}

/** The board's digital pins. A number that the board lacks is ignored, and reads LOW. */
export class Pins {
  nextNoiseUs = Infinity;
  readonly #context: Context;
  readonly #shared: Shared;
  readonly #pins: Pin[];
  readonly #driven: readonly number[];
  #hasVoltage = false;

  constructor(context: Context, shared: Shared, driven: readonly number[] = []) {
    this.#driven = driven;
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
      // With every field there from the start, V8 gives all pins one shape, and reads them several times faster.
      mode: undefined,
      pwm: undefined,
      share: undefined,
      resistor: undefined,
      drivenPwm: undefined,
      interruptOn: undefined,
    }));
  }

  isUnused(number: number): boolean {
    return number < this.#pins.length && this.#pins[number]?.mode === undefined;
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
    this.#hasVoltage = true;
    this.#change(number, (pin) => (pin.share = share));
  }

  setMode(number: number, code: number): void {
    const { modes, otherMode } = this.#context.core;
    const mode = modes[code] ?? otherMode;
    if (mode) this.#change(number, (pin) => this.#enter(pin, mode));
  }

  read(number: number): boolean {
    this.#change(number, (pin) => this.#enter(pin, pin.mode ?? 'floating'));
    return this.#pins[number]?.level ?? false;
  }

  /** On an input this sets the latch alone, and turns on no pull-up. */
  write(number: number, high: boolean): void {
    this.#change(number, (pin) => {
      if (this.#driven.includes(number)) this.#enter(pin, 'output');
      if (pin.mode === 'analog' || (!pin.mode && !this.#context.core.implicitModes)) return;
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
    // Where nothing has a voltage, the sketch wants noise for a seed, and uses no pin.
    if (pin?.modeReports === 0 && this.#hasVoltage) this.#reportMode(pin, 'floating');
    if (pin && core.analogTakesPin && analogPinsOf(board).includes(pin.number)) {
      if (pin.mode && pin.mode !== 'analog' && pin.mode !== 'floating') {
        const outcome =
          'takes the pin over: it drives nothing and reads LOW until the next pinMode()';
        this.#context.note(`analogRead() of ${nameOf(board, pin.number)}`, outcome);
      }
      this.#change(pin.number, () => this.#enter(pin, 'analog'));
    }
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
    this.watch(number, edge);
  }

  /** Has the pin's handler run at this edge, or at none. */
  watch(number: number, edge: InterruptMode | undefined): void {
    const { core, interrupts } = this.#context;
    if (number >= this.#pins.length) return;
    this.#change(number, (pin) => (pin.interruptOn = edge));
    if (edge === undefined) return interrupts.disarm(number);
    interrupts.arm(number);
    if (this.#pins.filter(({ interruptOn }) => interruptOn).length > core.mostInterruptPins) {
      const limit = `the board has interrupts for ${core.mostInterruptPins} pins`;
      throw new Halt('crash', `${limit}, and one more halts it (${core.version})`);
    }
  }

  /** Gives the floating inputs new levels, if that is due. */
  stirNoise(): void {
    const { clock, random } = this.#context;
    if (clock.nowUs < this.nextNoiseUs) return;
    this.nextNoiseUs = Infinity;
    for (const { number, mode, drive } of this.#pins) {
      if (mode && mode !== 'analog' && drive === 'floating') {
        this.#change(number, (pin) => (pin.noise = random.next() < 0.5));
      }
    }
  }

  #enter(pin: Pin, mode: PinMode): void {
    if (pin.mode === mode) return;
    const { random } = this.#context;
    const isNew = pin.mode === undefined;
    pin.mode = mode;
    if (mode !== 'output') pin.pwm = undefined;
    if (mode === 'floating') pin.noise = random.next() < 0.5;
    if (isNew && mode === 'analog') return;
    this.#reportMode(pin, mode);
  }

  #reportMode(pin: Pin, mode: PinMode): void {
    const { clock, wires } = this.#context;
    if (pin.modeReports++ >= MODE_REPORTS_PER_PIN) return;
    const shown = mode === 'open-drain' ? 'output' : mode === 'analog' ? 'floating' : mode;
    wires.report({
      type: 'pin-mode',
      us: clock.nowUs,
      pin: pin.number,
      mode: shown,
      ...this.#context.deed(),
    });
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
    if (
      drive === 'floating' &&
      pin.mode &&
      pin.mode !== 'analog' &&
      this.nextNoiseUs === Infinity
    ) {
      this.nextNoiseUs = clock.nowUs + NOISE_PERIOD_US;
      clock.wakeBy(this.nextNoiseUs);
    }
    const { pwm, drivenPwm } = pin;
    const sameWave = pwm?.periodUs === drivenPwm?.periodUs && pwm?.highUs === drivenPwm?.highUs;
    if (drive === pin.drive && sameWave) return;
    pin.drive = drive;
    pin.drivenPwm = pwm;
    wires.drive(clock.nowUs, pin.number, drive, pwm, this.#context.deed());
    this.#context.syncSoon();
  }

  #updateLevel(pin: Pin): void {
    const { noise, interruptOn } = pin;
    const level = pin.mode !== 'analog' && (voltageOf(pin) ?? Number(noise)) > 0.5;
    if (level === pin.level) return;
    pin.level = level;
    if (interruptOn === 'change' || interruptOn === (level ? 'rising' : 'falling')) {
      this.#context.interrupts.request(pin.number);
    }
  }
}
