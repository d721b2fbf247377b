import { Random } from '../../../common/random.ts';
import type { SourcePlace, UnoProgram } from '../../program.ts';
import { Halt } from '../../runtime/halt.ts';
import type { SketchOptions } from '../../runtime/machine.ts';
import type { Eeprom, Inputs, Wires } from '../../wires.ts';
import { Agenda } from '../chip/agenda.ts';
import { Chip } from '../chip/chip.ts';
import { CYCLES_PER_US, RAM_START } from '../chip/core.ts';
import { blankEeprom, fitBuses } from './buses.ts';
import type { Life } from './life.ts';
import { Observer, TICK_US } from './observer.ts';
import { Pins, RX } from './pins.ts';
import { Serial } from './serial.ts';

/** Open pins change, and the observer looks, at every eighth tick of `millis()`. */
const LOOK_TICKS = 8;
/** A `delay()` that the end of a run cuts short is run on for this long, to learn its length. */
const LONGEST_DELAY_US = 120e6;
/** A sketch that its watchdog keeps resetting has shown all by then. */
const REPORTING_LIVES = 3;
/** An instruction in avr8js takes as long as this many of WebAssembly, in which work is counted. */
const WORK_PER_INSTRUCTION = 300;

/** What the chip can do and its model cannot, with the values that turn it on. */
const LACKING: [register: number, isOn: (value: number) => unknown, what: string][] = [
  [0x50, (value) => value & 0x0c, "the analog comparator's interrupt"],
  [0x61, (value) => value & 0x0f, 'a slower clock, by CLKPR'],
  [0x7b, (value) => (value & 0x07) === 1, 'the analog comparator as a trigger for the ADC'],
  [0xb6, (value) => value & 0x20, 'a crystal for timer 2'],
];

/** An Uno behind the wires, from its reset on. It runs no bootloader. */
class Board implements Life {
  readonly wires: Wires;
  readonly options: SketchOptions;
  readonly random: Random;
  chip!: Chip;
  isOver = false;
  readonly #program: UnoProgram;
  readonly #outside = new Agenda();
  readonly #pins = new Pins(this);
  readonly #serial: Serial;
  readonly #eeprom: Eeprom;
  #observer?: Observer;
  #syncCycles = 0;
  #lives = 0;

  constructor(program: UnoProgram, options: SketchOptions, wires: Wires) {
    // One that came from another process may be a view of a larger buffer.
    this.#program = { ...program, flash: new Uint8Array(program.flash) };
    this.options = options;
    this.random = new Random(options.seed);
    this.#eeprom = wires.eeprom ?? blankEeprom();
    this.wires = {
      rolloverUs: wires.rolloverUs,
      sync: (...given) => wires.sync(...given),
      drive: (...given) => this.isOver || wires.drive(...given),
      transmit: (...given) => this.isOver || wires.transmit(...given),
      i2c: wires.i2c?.bind(wires),
      spi: (...given) => this.isOver || wires.spi?.(...given),
      report: (event) => {
        const isWanted = this.isOver ? event.type === 'delay' : this.#lives <= REPORTING_LIVES;
        if (isWanted || event.type === 'halt') wires.report(event);
      },
    };
    this.#serial = new Serial(this);
    this.#reset();
  }

  get nowUs(): number {
    return Math.floor(this.chip.core.cycles / CYCLES_PER_US);
  }

  place(): SourcePlace {
    return this.#observer?.trail.place() ?? {};
  }

  acted(): void {
    this.#observer?.acted();
    this.#syncCycles = 0;
    this.chip.core.stopBy(0);
  }

  at(us: number, action: () => void): void {
    const cycles = Math.ceil(us * CYCLES_PER_US);
    this.#outside.add(cycles, action);
    this.chip.core.stopBy(cycles);
  }

  run(): void {
    const pins = this.#pins;
    const inputs: Inputs = {
      ground: (pin, grounded) => pins.set(pin, { grounded }),
      raise: (pin, raised) => pins.set(pin, { raised }),
      pull: (pin, to) => pins.set(pin, { resistor: `pull-${to}` }),
      setVolts: (pin, volts) => pins.set(pin, { volts }),
      receive: (_, bytes, startUs, baud) =>
        this.#serial.receive({ bytes: Uint8Array.from(bytes), startUs, baud }, (isHigh) =>
          pins.set(RX, { grounded: !isHigh }),
        ),
    };
    this.#look();
    try {
      while (this.chip.core.cycles < this.#syncCycles || this.#sync(inputs))
        this.#runUntil(this.#syncCycles);
      this.#observer?.stop();
      this.isOver = true;
      const endUs = this.nowUs + (this.options.trial?.done ? 0 : LONGEST_DELAY_US);
      while (this.#observer?.delays.isUntold && this.nowUs < endUs) this.#runUntil(Infinity);
      this.#observer?.delays.end();
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
      this.#observer?.delays.end();
      const [{ reason, message: detail }, place] = [error, this.#observer?.placeOf(error)];
      if (!this.isOver)
        this.wires.report({ type: 'halt', us: this.nowUs, reason, detail, ...place });
    }
  }

  /** False at the end of the run. */
  #sync(inputs: Inputs): boolean {
    const { nowUs } = this;
    this.#serial.unheard.silentUntil(nowUs);
    const nextUs = this.wires.sync(nowUs, inputs);
    if (nextUs !== 'stop')
      this.#syncCycles = Math.max(Math.ceil(nextUs), nowUs + 1) * CYCLES_PER_US;
    return nextUs !== 'stop';
  }

  #runUntil(cycles: number): void {
    const [{ core }, outside, done] = [this.chip, this.#outside, this.options.trial?.done];
    const { instructions } = core;
    core.run(Math.min(cycles, outside.nextTime));
    if (done) done.instructions += (core.instructions - instructions) * WORK_PER_INSTRUCTION;
    while (outside.nextTime <= core.cycles) outside.doNext();
  }

  readonly #look = (): void => {
    this.#pins.stirNoise();
    this.#observer?.look();
    // A tick disturbs an idle sketch anyway.
    const sinceTickUs = ((this.chip.timers[0]?.count ?? 0) * TICK_US) / 256;
    this.at(this.nowUs - sinceTickUs + LOOK_TICKS * TICK_US, this.#look);
  };

  /** The bootloader of an Uno clears MCUSR, and after the watchdog's reset starts the sketch at once. */
  #reset(): void {
    const [before, { flash, code }, serial] = [this.chip?.core, this.#program, this.#serial];
    before?.stopBy(0);
    const { core } = (this.chip = new Chip({
      flash,
      cycles: before?.cycles ?? 0,
      resetFlags: 0,
      fixedByteCycles: serial.fixedByteCycles,
      onOpened: serial.onOpened,
      onDivisor: serial.onDivisor,
      onSending: serial.onSending,
      onDrive: (...given) => this.#pins.drive(...given),
      onWaveSetUp: (pin) => this.#pins.setUpWave(pin),
      onPinUse: (pin) => this.#pins.use(pin),
      drivenPins: this.options.drivenPins,
      onWatchdog: () => this.#reset(),
    }));
    if (before) core.data.set(before.data.subarray(RAM_START), RAM_START);
    if (++this.#lives === 2) {
      const { file, line } = this.place();
      const where = file === undefined ? '' : ` at ${file}:${line}`;
      this.wires.report({ type: 'note', text: `The watchdog reset the board${where}.` });
    }
    for (const [register, isOn, what] of LACKING) {
      core.writeHooks[register] = (value) => {
        if (isOn(value)) throw new Halt('unsupported', what);
      };
    }
    fitBuses(this, this.#eeprom);
    this.#observer?.delays.end();
    this.#observer =
      code &&
      new Observer(this, code, {
        usesPin: (pin) => this.#pins.use(pin),
        writesByte: () => serial.written(),
      });
    if (code?.symbols.edit)
      core.dataView.setUint16(code.symbols.edit, this.options.trial?.edit ?? 0, true);
    this.#pins.fit();
  }
}

/** Resets the chip and runs its binary in virtual time, until the wires say `stop` or the sketch halts. */
export function runOnUno(program: UnoProgram, options: SketchOptions, wires: Wires): void {
  new Board(program, options, wires).run();
}
