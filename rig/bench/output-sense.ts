import type { ProbeModel } from '../probe/model.ts';
import type { ProbeEvent } from '../probe/probe.ts';
import type { Signal } from '../profile/signal.ts';
import type { EventOf } from '../trace/events.ts';
import type { EventSink } from './bench.ts';
import { Burst, CALM_US } from './burst.ts';
import { LossSpan } from './loss-span.ts';

/** This much lights an LED. */
const LIT_VOLTS = 2;
/** The ADC comes to each pin this often. */
const ANALOG_PERIOD_US = 50_000;
/** A muted stretch is reported in pieces of this length. */
const FLICKER_PIECE_US = 100_000;

/** One output's sense wire: its edges, and the stretches in which they cannot be trusted. */
export class OutputSense {
  readonly signal: Signal;

  readonly #probe: ProbeModel;
  readonly #name: string;
  readonly #sink: EventSink;
  readonly #chatter: LossSpan;
  readonly #unseen: LossSpan;
  #burst?: Burst;
  #high = false;
  /** What the trace has been told. */
  #on = false;
  /** While it is muted: the time up to which that has been reported. */
  #mutedUs?: number;
  #faintReadings = 0;
  #warned = false;

  /** `name` is for messages, as in "the red LED (A0)". */
  constructor(signal: Signal, name: string, probe: ProbeModel, sink: EventSink) {
    this.#probe = probe;
    this.signal = signal;
    this.#name = name;
    this.#sink = sink;
    const about = { what: 'outputs', signal: signal.name } as const;
    this.#chatter = new LossSpan(sink, {
      ...about,
      reason: `The wire from ${name} chatters: it may be loose, or lack its 1 MΩ`,
    });
    this.#unseen = new LossSpan(sink, {
      ...about,
      reason: `The pin of ${name} is lit, but under the ${probe.highVolts} V that the probe needs: sense at the pin, or give the LED a larger resistor`,
    });
  }

  get isMuted(): boolean {
    return this.#mutedUs !== undefined;
  }

  /** Takes this pin's events, and every `seen`. */
  take(event: ProbeEvent): void {
    if (event.type === 'edge') this.#takeEdge(event);
    if (event.type === 'analog') this.#takeAnalog(event);
    if (event.type === 'blur') this.#takeBlur(event.us, event.endUs);
    if (event.type === 'muted') {
      this.#reportMuted(event.us, 0);
      this.#mutedUs = event.muted ? event.us : undefined;
    }
    if (event.type === 'seen') {
      this.#reportMuted(event.us, FLICKER_PIECE_US);
      this.#review(event.us);
    }
  }

  /** In a trace every output counts as off at a reset, so one that is not comes on anew. */
  boardReset({ us, how }: EventOf<'reset'>): void {
    const burst = this.#burst;
    // A board in its bootloader drives no output, so a burst that outlives a reset is not its doing.
    const isStuckHigh = this.isMuted && this.signal.active === 'low';
    if (how === 'wire' && burst && burst.lastUs > us + CALM_US && !isStuckHigh)
      burst.chatters = true;
    this.#on = false;
    if (!burst?.chatters) this.#set(this.#high, us);
  }

  close(): void {
    this.#chatter.end();
    this.#unseen.end();
  }

  #takeEdge({ us, high, errorUs }: Extract<ProbeEvent, { type: 'edge' }>): void {
    this.#review(us);
    const burst = (this.#burst ??= new Burst(us));
    burst.addEdge(us, high, errorUs);
    if (!burst.chatters) this.#set(high, us, errorUs);
    this.#high = high;
  }

  #takeBlur(us: number, endUs: number): void {
    const burst = (this.#burst ??= new Burst(us));
    burst.extendTo(endUs);
    burst.chatters = true;
  }

  #review(us: number): void {
    const burst = this.#burst;
    if (!burst) return;
    if (this.isMuted) burst.extendTo(us);
    if (burst.chatters) this.#chatter.cover(burst.us, burst.lastUs + CALM_US);
    if (us - burst.lastUs < CALM_US) return;
    this.#set(this.#high, burst.lastUs, CALM_US);
    this.#chatter.end();
    this.#burst = undefined;
  }

  /** The probe cannot tell how long a muted pin was off. */
  #reportMuted(endUs: number, leastUs: number): void {
    const us = this.#mutedUs;
    if (us === undefined || endUs - us <= leastUs) return;
    this.#mutedUs = endUs;
    const when = { us: Math.floor(us), endUs: Math.ceil(endUs) };
    this.#sink({ type: 'flicker', signal: this.signal.name, ...when });
  }

  #set(high: boolean, us: number, errorUs?: number): void {
    const on = high === (this.signal.active === 'high');
    if (on === this.#on) return;
    this.#on = on;
    const when = {
      us: Math.round(us),
      ...(errorUs !== undefined && { errorUs: Math.ceil(errorUs) }),
    };
    this.#sink({ type: 'output', signal: this.signal.name, on, ...when });
  }

  #takeAnalog({ us, fraction, high }: Extract<ProbeEvent, { type: 'analog' }>): void {
    const volts = fraction * this.#probe.supplyVolts;
    const faint =
      high !== undefined && volts >= LIT_VOLTS && (!high || volts < this.#probe.highVolts);
    // One reading proves little: a pin that nothing drives passes through these voltages.
    this.#faintReadings = faint ? this.#faintReadings + 1 : 0;
    if (this.#faintReadings < 2) return this.#unseen.end();
    if (!high) this.#unseen.cover(us - 2 * ANALOG_PERIOD_US, us + ANALOG_PERIOD_US);
    if (this.#warned) return;
    this.#warned = true;
    const text = `The pin of ${this.#name} reaches only about ${volts.toFixed(1)} V, a marginal HIGH for the probe.`;
    this.#sink({ type: 'note', text });
  }
}
