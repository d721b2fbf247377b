import type { Readable } from 'node:stream';
import { ReadlineParser } from '@serialport/parser-readline';
import { LINE_SILENCE_US } from '../trace/line-assembler.ts';
import type { ArrivalClock, Interval } from './arrival-clock.ts';
import type { EventSink } from './bench.ts';

const LONGEST_LINE_BYTES = 256;

/** The lines that come on a USB port, each timed by the arrival of its first byte. */
export class UsbLines {
  readonly #parser = new ReadlineParser({ encoding: 'latin1', includeDelimiter: true });
  readonly #clock: ArrivalClock;
  readonly #byteUs: number;
  readonly #sink: EventSink;
  #newest: Interval = { lowUs: 0, highUs: 0 };
  /** When the line that the parser holds began to arrive. */
  #begun?: Interval;
  #isCutting = false;

  constructor(clock: ArrivalClock, baud: number, sink: EventSink) {
    this.#clock = clock;
    this.#byteUs = 1e7 / baud;
    this.#sink = sink;
    this.#parser.on('data', (line: string) =>
      this.#give(this.#isCutting ? line.slice(0, -1) : line),
    );
  }

  /** The parser outlives the port, which may come back. */
  read(port: Readable): void {
    port.on('data', () => (this.#newest = this.#clock.arrival()));
    port.pipe(this.#parser, { end: false });
    port.on('data', () => {
      const { length } = this.#parser.buffer;
      if (length > 0) this.#begun ??= this.#newest;
      if (length >= LONGEST_LINE_BYTES) this.cut();
    });
  }

  silentUntil(us: number): void {
    if (us > this.#newest.highUs + LINE_SILENCE_US) this.cut();
  }

  /** Gives out the line that has begun, as it stands. */
  cut(): void {
    if (!this.#begun) return;
    this.#isCutting = true;
    this.#parser.write('\n');
    this.#isCutting = false;
  }

  #give(latin1: string): void {
    for (let at = 0; at < latin1.length; at += LONGEST_LINE_BYTES) {
      const { lowUs: arrivedUs, highUs } = this.#begun ?? this.#newest;
      const lowUs = arrivedUs - this.#byteUs;
      this.#begun = undefined;
      const us = Math.round((lowUs + highUs) / 2);
      this.#sink({
        type: 'line',
        us,
        endUs: us + Math.round(this.#newest.highUs - highUs),
        text: Buffer.from(latin1.slice(at, at + LONGEST_LINE_BYTES), 'latin1').toString(),
        errorUs: Math.ceil((highUs - lowUs) / 2),
      });
    }
  }
}
