import type { Drive } from '../simulator/wires.ts';
import type { ProbeBoard, ProbeHooks } from './probe-board.ts';
import { Agenda } from '../simulator/uno/chip/agenda.ts';
import { Chip, PIN_COUNT } from '../simulator/uno/chip/chip.ts';
import type { Image } from './image.ts';
import { RESET_FLAGS } from '../simulator/uno/chip/watchdog.ts';

export const VCC = 5;
/** The datasheet promises HIGH from 0.6 Vcc. The model promises nothing more. */
const HIGH_VOLTS = 0.6 * VCC;
const NOMINAL_CYCLES_PER_US = 16;
/** A byte at 57600 baud: how fast bytes go by while the port is off. */
const UNHEARD_BYTE_US = 174;

export type UnoOptions = Image & ProbeHooks;

/** An Arduino Uno, run instruction by instruction. Its channels are its Arduino pin numbers. */
export class Uno implements ProbeBoard {
  /** Bytes from the host that were lost because the firmware read too late. */
  overruns = 0;
  readonly cyclesPerUs: number;

  readonly #options: UnoOptions;
  readonly #flash: Uint8Array;
  readonly #outside = new Agenda();
  readonly #drives = new Array<Drive>(PIN_COUNT).fill('floating');
  readonly #volts = new Array<number>(PIN_COUNT).fill(0);
  #fromHost: number[] = [];
  #chip: Chip;

  constructor(options: UnoOptions) {
    this.#options = options;
    this.#flash = new Uint8Array(options.flash);
    this.cyclesPerUs = NOMINAL_CYCLES_PER_US * (1 + (options.clockSkew ?? 0));
    this.#chip = this.#boot('power', 0);
  }

  get nowUs(): number {
    return this.#chip.core.cycles / this.cyclesPerUs;
  }

  /** Left alone, the firmware changes no pin and sends nothing before this time. */
  get quietUntilUs(): number {
    return Math.min(this.#chip.core.quietUntil, this.#outside.nextTime) / this.cyclesPerUs;
  }

  /** How long a byte to or from the host takes, at the firmware's baud rate. */
  get byteUs(): number {
    const cycles = this.#chip.usart.activeByteCycles;
    return cycles ? cycles / this.cyclesPerUs : UNHEARD_BYTE_US;
  }

  /** Registers and SRAM, by their addresses. */
  get memory(): Uint8Array {
    return this.#chip.core.data;
  }

  /** Does something from outside when the time comes. */
  at(us: number, action: () => void): void {
    const cycles = this.#cyclesAt(us);
    this.#outside.add(cycles, action);
    this.#chip.core.stopBy(cycles);
  }

  runUntil(us: number): void {
    const cycles = this.#cyclesAt(us);
    for (;;) {
      while (this.#outside.nextTime <= this.#chip.core.cycles) this.#outside.doNext();
      if (this.#chip.core.cycles >= cycles) return;
      this.#chip.core.run(Math.min(cycles, this.#outside.nextTime));
    }
  }

  /** Puts a voltage on a pin. The ADC sees it too. */
  setVolts(pin: number, volts: number): void {
    if (this.#volts[pin] === volts) return;
    this.#volts[pin] = volts;
    this.#chip.setInput(pin, volts >= HIGH_VOLTS, volts);
  }

  driveOf(pin: number): Drive {
    return this.#drives[pin] ?? 'floating';
  }

  /** Bytes from the host, which arrive one after another at the firmware's baud rate. */
  send(bytes: Iterable<number>): void {
    const idle = this.#fromHost.length === 0;
    for (const byte of bytes) this.#fromHost.push(byte);
    if (idle) this.#receiveNext();
  }

  /**
   * `external` is the reset button, or DTR when the host opens the port. The program starts after
   * `pauseUs`.
   */
  reset(cause: keyof typeof RESET_FLAGS = 'external', pauseUs = 0): void {
    const { core } = this.#chip;
    core.stopBy(core.cycles);
    this.#chip = this.#boot(cause, core.cycles);
    if (pauseUs > 0) this.#chip.core.pause(Math.ceil(pauseUs * this.cyclesPerUs));
    this.#volts.forEach((volts, pin) => {
      this.#chip.setInput(pin, volts >= HIGH_VOLTS, volts);
      this.#drive(pin, 'floating');
    });
  }

  /** The first cycle at which `nowUs` has reached this time, whichever way the product is rounded. */
  #cyclesAt(us: number): number {
    const cycles = Math.ceil(us * this.cyclesPerUs);
    return cycles / this.cyclesPerUs < us ? cycles + 1 : cycles;
  }

  #boot(cause: keyof typeof RESET_FLAGS, cycles: number): Chip {
    return new Chip({
      flash: this.#flash,
      bootStart: this.#options.bootStart,
      cycles,
      resetFlags: RESET_FLAGS[cause],
      onDrive: (pin, drive) => this.#drive(pin, drive),
      onSent: (byte) => this.#options.onByte?.(byte, this.nowUs),
      onTimer1Start: (start) => this.#options.onClockStart?.(start / this.cyclesPerUs),
      onWatchdog: () => this.reset('watchdog'),
    });
  }

  #drive(pin: number, drive: Drive): void {
    if (this.#drives[pin] === drive) return;
    this.#drives[pin] = drive;
    this.#options.onDrive?.(pin, drive, this.nowUs);
  }

  #receiveNext(): void {
    if (this.#fromHost.length === 0) return;
    this.at(this.nowUs + this.byteUs, () => {
      if (!this.#chip.usart.receive(this.#fromHost.shift() ?? 0)) this.overruns++;
      this.#receiveNext();
    });
  }
}
