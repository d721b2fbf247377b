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
  /**
   * The sketch's clock has reached the time last asked for (at first, 0), or has passed it by less
   * than one core call. It is also called at the first core call after `drive` or `transmit`.
   * Returns when to be called next, or `stop` to end the run.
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

  /** How long the core keeps a handler, or a write to USB, waiting. Absent: not at all. */
  waitUs?(nowUs: number, what: 'handler' | 'usb'): number;

  /** The core has undone a `noInterrupts()`, or the sketch has started the chip's crystal. */
  inChip?(what: 'unmasked' | 'crystal'): void;

  /** Something that only the source shows. After a `halt` the run returns. */
  report(event: SketchEvent | EventOf<'note'>): void;
}

/** How long a byte takes: ten bits on a UART, and 100 kB/s on USB. */
export function byteUsAt(baud: number): number {
  return baud === 0 ? 10 : 10e6 / baud;
}
