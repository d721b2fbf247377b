import type { Drive } from '../simulator/wires.ts';
import type { BenchTime } from './usb-pipe.ts';

/** What a probe does, as the rest of the bench learns of it. Times are true. */
export interface ProbeHooks {
  /** How much too fast its clock runs: 0.007 is 0.7 %. */
  clockSkew?: number;
  /** A byte has left for the host. */
  onByte?(byte: number, us: number): void;
  /** The firmware changed what it does to a channel's pin. Every pin starts out floating. */
  onDrive?(channel: number, drive: Drive, us: number): void;
  /** The clock by which it stamps began to count. */
  onClockStart?(us: number): void;
}

/** A probe that runs its real firmware. It keeps the bench's time, in microseconds since power-up. */
export interface ProbeBoard extends BenchTime {
  /** Left alone, it changes no pin and sends nothing before this time. */
  readonly quietUntilUs: number;
  /** How long a byte takes on its UART to the host. Absent where it serves USB itself. */
  readonly byteUs?: number;
  runUntil(us: number): void;
  setVolts(channel: number, volts: number): void;
  driveOf(channel: number): Drive;
  /** Bytes from the host. */
  send(bytes: Iterable<number>): void;
  /** The program starts after `pauseUs`. */
  reset(cause?: 'external', pauseUs?: number): void;
}
