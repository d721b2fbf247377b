import type { Probe, ProbeEvent } from '../probe/probe.ts';
import type { EventOf } from '../trace/events.ts';
import { LineAssembler } from '../trace/line-assembler.ts';
import type { EventSink } from './bench.ts';

/** Framing errors within this long are reported as one. */
const FRAMING_SPAN_US = 100_000;

type Byte = Extract<ProbeEvent, { type: 'byte' }>;

/** Turns the console bytes that the probe hears into `line` and `framing` events. */
export class ProbeConsole {
  readonly #sink: EventSink;
  readonly #bitUs: number;
  readonly #unsubscribe: () => void;
  #lines: LineAssembler;
  #framing?: EventOf<'framing'>;
  #booting = false;
  #afterLoss = false;
  #lastByteUs = 0;

  constructor(probe: Probe, baud: number, sink: EventSink) {
    this.#sink = sink;
    this.#bitUs = 1e6 / baud;
    this.#lines = new LineAssembler(sink);
    this.#unsubscribe = probe.subscribe((event) => this.#take(event));
  }

  /** A reset cuts the current line, and the board's TX may glitch as it wakes. */
  boardReset(): void {
    this.#flush();
    this.#booting = true;
  }

  close(): void {
    this.#unsubscribe();
    this.#flush();
  }

  #take(event: ProbeEvent): void {
    if (event.type === 'byte') this.#takeByte(event);
    if (event.type === 'pulse') this.#notePulse(event.widthUs);
    if (event.type === 'lost') {
      // What is left of a line could pass for another, as "PLAY 1" for "PLAY 12".
      this.#lines = new LineAssembler(this.#sink);
      this.#afterLoss = true;
      this.#lastByteUs = event.endUs;
    }
    if (event.type === 'seen') {
      this.#lines.silentUntil(event.us);
      if (this.#framing && event.us >= this.#framing.us + FRAMING_SPAN_US) this.#flushFraming();
    }
  }

  #takeByte({ value, framed, us, errorUs }: Byte): void {
    if (!framed) (this.#framing ??= { type: 'framing', us: Math.round(us), count: 0 }).count++;
    // The start bit and the zeros after it are one pulse, at whatever rate the board sends.
    if (value !== 0) this.#notePulse((32 - Math.clz32(value & -value)) * this.#bitUs);
    const midLine = this.#afterLoss && us - errorUs - this.#lastByteUs < 20 * this.#bitUs;
    this.#afterLoss = midLine && value !== 0x0a;
    if (midLine) this.#lastByteUs = Math.max(this.#lastByteUs, us + errorUs);
    this.#booting &&= !framed || value < 0x20 || value > 0x7e;
    if (!framed || midLine || this.#booting) return;
    this.#lines.push(Uint8Array.of(value), us, 10 * this.#bitUs, errorUs);
  }

  #notePulse(widthUs: number): void {
    if (!this.#framing) return;
    const shortestUs = Math.min(widthUs, this.#framing.shortestPulseUs ?? Infinity);
    this.#framing.shortestPulseUs = Math.round(shortestUs * 10) / 10;
  }

  #flushFraming(): void {
    if (this.#framing) this.#sink(this.#framing);
    this.#framing = undefined;
  }

  #flush(): void {
    this.#lines.flush();
    this.#flushFraming();
  }
}
