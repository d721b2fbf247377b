import type { SourcePlace } from '../../program.ts';
import type { Drive, Pwm } from '../../wires.ts';
import { A0, PIN_COUNT } from '../chip/chip.ts';
import type { Life } from './life.ts';

const VCC = 5;
/** The USB chip's TX holds the board's RX high. */
export const RX = 0;
const MODE_REPORTS_PER_PIN = 8;
/** `pinMode()` has written both of its registers by then. */
const MODE_SETTLES_US = 4;

interface Pin {
  number: number;
  drive: Drive;
  pwm?: Pwm;
  grounded?: boolean;
  raised?: boolean;
  volts?: number;
  resistor?: 'pull-up' | 'pull-down';
  noise: boolean;
  /** The line that last set up a timer's wave on it. */
  waveBy?: SourcePlace;
  reportedMode?: string;
  modeReports: number;
}

/** Undefined: nothing holds the pin. */
function voltsOn({ drive, grounded, raised, volts, resistor }: Pin): number | undefined {
  if (drive === 'high' || drive === 'low') return drive === 'high' ? VCC : 0;
  if (grounded || raised) return grounded ? 0 : VCC;
  const pull = resistor ?? drive;
  return volts ?? (pull === 'floating' ? undefined : pull === 'pull-up' ? VCC : 0);
}

/** What lies on the chip's pins. It outlasts the watchdog's resets. */
export class Pins {
  readonly #life: Life;
  readonly #pins: Pin[];

  constructor(life: Life) {
    this.#life = life;
    this.#pins = Array.from({ length: PIN_COUNT }, (_, number) => ({
      number,
      drive: 'floating',
      noise: false,
      modeReports: 0,
      ...(number === RX && { resistor: 'pull-up' }),
    }));
  }

  /** The chip has just been reset. */
  fit(): void {
    const { chip, random } = this.#life;
    const convert = chip.adc.onADCRead;
    chip.adc.onADCRead = (input) => {
      if ('channel' in input) {
        const pin = this.#pins[A0 + input.channel];
        // Where nothing has a voltage, the sketch wants noise for a seed, and uses no pin.
        if (this.#pins.some(({ volts }) => volts !== undefined)) this.use(A0 + input.channel);
        chip.adc.channelValues[input.channel] =
          (pin && voltsOn(pin)) ?? VCC * (0.2 + 0.5 * random.next());
      }
      convert(input);
    };
    for (const pin of this.#pins) {
      this.drive(pin.number, 'floating', undefined, false);
      this.#feed(pin);
    }
  }

  /** Changes what lies outside a pin. */
  set(number: number, outside: Partial<Pin>): void {
    const pin = this.#pins[number];
    if (pin) this.#feed(Object.assign(pin, outside));
  }

  /** Gives each open pin a new level, by chance. */
  stirNoise(): void {
    const life = this.#life;
    for (const pin of this.#pins) {
      if (voltsOn(pin) !== undefined || life.random.next() < 0.5) continue;
      pin.noise = !pin.noise;
      this.#feed(pin);
    }
  }

  drive(number: number, given: Drive, pwm: Pwm | undefined, isTimers: boolean): void {
    const [life, pin] = [this.#life, this.#pins[number] as Pin];
    const isMadeOutput = life.options.drivenPins?.includes(number);
    const drive = !isMadeOutput ? given : given === 'pull-up' || given === 'high' ? 'high' : 'low';
    if (drive === pin.drive && pwm === pin.pwm) return;
    const changesMode = modeOf(drive) !== modeOf(pin.drive);
    [pin.drive, pin.pwm] = [drive, pwm];
    if (changesMode) this.#reportMode(pin, life.place());
    life.wires.drive(life.nowUs, number, drive, pwm, isTimers ? pin.waveBy : life.place());
    life.acted();
    this.#feed(pin);
  }

  setUpWave(number: number): void {
    (this.#pins[number] as Pin).waveBy = this.#life.place();
  }

  /** The sketch uses a pin. As a plain input, that changes no register. */
  use(number: number): void {
    const [life, pin] = [this.#life, this.#pins[number]];
    if (!pin || pin.modeReports > 0) return;
    const place = life.place();
    pin.modeReports++;
    life.at(life.nowUs + MODE_SETTLES_US, () => this.#reportMode(pin, place));
  }

  #reportMode(pin: Pin, place: SourcePlace): void {
    const [{ wires, nowUs: us }, mode] = [this.#life, modeOf(pin.drive)];
    if (mode === pin.reportedMode || pin.modeReports++ > MODE_REPORTS_PER_PIN) return;
    pin.reportedMode = mode;
    wires.report({ type: 'pin-mode', us, pin: pin.number, mode, ...place });
  }

  #feed(pin: Pin): void {
    const volts = voltsOn(pin) ?? (pin.noise ? VCC : 0);
    this.#life.chip.setInput(pin.number, volts > VCC / 2, volts);
  }
}

function modeOf(drive: Drive): Exclude<Drive, 'high' | 'low'> | 'output' {
  return drive === 'high' || drive === 'low' ? 'output' : drive;
}
