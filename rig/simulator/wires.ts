import type { SketchEvent } from '../trace/events.ts';

/** What the board does to one of its pins. */
export type Drive = 'low' | 'high' | 'pull-up' | 'pull-down' | 'floating';

/** The world's hold on the board's pins: a button pulls its pin to ground, or lets go. */
export interface Inputs {
  ground(pin: number, grounded: boolean): void;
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

  /** A pin changed. Every pin starts out floating. */
  drive(nowUs: number, pin: number, drive: Drive): void;

  /**
   * Bytes leave a port back to back, the first at `startUs`, which may lie a little ahead. `bytes`
   * is valid only during the call. `baud` is 0 on USB.
   */
  transmit(startUs: number, port: 'Serial' | 'Serial1', bytes: Uint8Array, baud: number): void;

  /** Something that only the source shows. After a `halt` the run returns. */
  report(event: SketchEvent): void;
}

export type PortName = Parameters<Wires['transmit']>[1];

/** How long a byte takes: ten bits on a UART, and 100 kB/s on USB. */
export function byteUsAt(baud: number): number {
  return baud === 0 ? 10 : 10e6 / baud;
}
