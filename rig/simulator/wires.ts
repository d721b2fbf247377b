import type { EventOf, SketchEvent } from '../trace/events.ts';
import type { SourcePlace } from './program.ts';

/** What the board does to one of its pins. */
export type Drive = 'low' | 'high' | 'pull-up' | 'pull-down' | 'floating';

export type PortName = 'Serial' | 'Serial1';

/** A wave that starts high, and is high for `highUs` of each period. */
export interface Pwm {
  periodUs: number;
  highUs: number;
}

/** An I2C bus, as its master works it. Each time is the end of that byte or condition on the wires. */
export interface I2cBus {
  /** A start, or a repeated one, and a 7-bit address. Returns whether a device acknowledged it. */
  start(nowUs: number, address: number, isRead: boolean, by?: SourcePlace): boolean;
  /** Returns whether the byte was acknowledged. */
  write(nowUs: number, byte: number): boolean;
  read(nowUs: number): number;
  stop(nowUs: number): void;
}

/** One byte that an SPI master shifts out. */
export interface SpiByte {
  mosi: number;
  sck: number;
  byte: number;
  bitUs: number;
  isLsbFirst: boolean;
  /** From 0 to 3. */
  mode: number;
}

/** Memory that outlasts a reset. It has as many bytes as any board asks for. */
export interface Eeprom {
  read(nowUs: number, address: number): number;
  write(address: number, byte: number): void;
}

/**
 * The world's hold on the board, which a boot starts without. From the strongest down, a pin's
 * level comes from its own output, a button, a voltage, an outside resistor and its own pull.
 */
export interface Inputs {
  /** A button to ground. */
  ground(pin: number, grounded: boolean): void;
  /** A button to the supply. */
  raise(pin: number, raised: boolean): void;
  /** A resistor to the supply or to ground. */
  pull(pin: number, to: 'up' | 'down'): void;
  /** Above half of the supply, it reads HIGH. */
  setVolts(pin: number, volts: number): void;
  /**
   * Bytes come to a port back to back, the first at `startUs`, which may lie ahead. `baud` is the
   * sender's, and 0 on USB.
   */
  receive(port: PortName, bytes: Uint8Array, startUs: number, baud: number): void;
}

/**
 * Everything outside the board. A running sketch calls it, in the order of time; pins are the
 * sketch's own numbers, and times are virtual microseconds since the end of the bootloader.
 */
export interface Wires {
  /** `millis()` and `micros()` both wrap at this time, a whole number of milliseconds. Absent: they start at 0. */
  readonly rolloverUs?: number;

  /** Absent: it is blank at every boot. */
  readonly eeprom?: Eeprom;

  /**
   * The sketch's clock has reached the time last asked for (at first, 0), or has passed it by less
   * than one core call. It is also called at the first core call after `drive`, `transmit`
   * or the use of a bus. Returns when to be called next, or `stop` to end the run.
   */
  sync(nowUs: number, inputs: Inputs): number | 'stop';

  /**
   * A pin changed. Every pin starts out floating. With `pwm` the drive is `high`, and the pin
   * switches by itself until the next call for it. `by` is the sketch's call that did it.
   */
  drive(nowUs: number, pin: number, drive: Drive, pwm?: Pwm, by?: SourcePlace): void;

  /**
   * Bytes leave a port back to back, the first at `startUs`, which may lie a little ahead. `bytes`
   * is valid only during the call. `baud` is 0 on USB.
   */
  transmit(
    startUs: number,
    port: PortName,
    bytes: Uint8Array,
    baud: number,
    by?: SourcePlace,
  ): void;

  /** The bus on these two pins. Absent: no device ever answers. */
  i2c?(sda: number, scl: number): I2cBus;

  /** A byte begins to leave. Nothing ever comes back. */
  spi?(startUs: number, sent: SpiByte, by?: SourcePlace): void;

  /** How long the core keeps a handler, or a write to USB, waiting. Absent: not at all. */
  waitUs?(nowUs: number, what: 'handler' | 'usb'): number;

  /** The core has undone a `noInterrupts()`, or the sketch has started the chip's crystal. */
  inChip?(what: 'unmasked' | 'crystal'): void;

  /** Something that only the source shows, such as `setup-done`. After a `halt` the run returns. */
  report(event: SketchEvent | EventOf<'note'>): void;
}

/** How long a byte takes: ten bits on a UART, and 100 kB/s on USB. */
export function byteUsAt(baud: number): number {
  return baud === 0 ? 10 : 10e6 / baud;
}
