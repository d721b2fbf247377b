// How a board's console is carried.
import type { Board } from './board.ts';

/** Whether its USB port is a chip of its own, which passes the UART on and resets the board when it is opened. */
export const hasUsbChip = ({ uart }: Board): boolean => uart.port === 'Serial';

/** A console's rate where it is the board's UART, and 0 where it is USB alone, or there is none. */
export const wireBaud = ({ uart }: Board, console?: { port: string; baud: number }): number =>
  console?.port === uart.port ? console.baud : 0;
