import type { ProbeEvent } from '../probe/probe.ts';
import type { Signal } from '../profile/signal.ts';
import type { EventSink } from './bench.ts';
import { Burst, CALM_US } from './burst.ts';
import { LossSpan } from './loss-span.ts';

/** Fractions of the probe's supply: what its inputs need to read HIGH, and 2 V, which lights an LED. */
const SURE_HIGH = 0.6;
const LIT = 0.4;
/** The ADC comes to each pin this often. */
const ANALOG_PERIOD_US = 50_000;
const SUPPLY_VOLTS = 5;

/** One output's sense wire: its edges, and the stretches in which they cannot be trusted. */
export class OutputSense {
  readonly signal: Signal;
  on = false;

  readonly #name: string;
  readonly #sink: EventSink;
  readonly #chatter: LossSpan;
  readonly #unseen: LossSpan;
  #burst?: Burst;
  #high = false;
  #muted = false;
  #faintReadings = 0;
  #warned = false;

  /** `name` is for messages, as in "the red LED (A0)". */
  constructor(signal: Signal, name: string, sink: EventSink) {
    this.signal = signal;
    this.#name = name;
    this.#sink = sink;
    const about = { what: 'outputs', signal: signal.name } as const;
    this.#chatter = new LossSpan(sink, {
      ...about,
      reason: `The wire from ${name} chatters: it may be loose, or lack its 1 MΩ to GND`,
    });
    this.#unseen = new LossSpan(sink, {
      ...about,
      reason: `The pin of ${name} is lit, but under the 3 V that the probe needs: sense at the pin, or give the LED a larger resistor`,
    });
  }

  /** Takes this pin's events, and every `seen`. */
  take(event: ProbeEvent): void {
    if (event.type === 'edge') this.#takeEdge(event);
    if (event.type === 'analog') this.#takeAnalog(event);
    if (event.type === 'blur') this.#takeBlur(event.us, event.endUs);
    if (event.type === 'muted') this.#muted = event.muted;
    if (event.type === 'seen') this.#review(event.us);
  }

  /** A board in its bootloader drives no LED, so a burst that outlives a reset is not its doing. */
  boardFloats(resetUs: number): void {
    if (this.#burst && this.#burst.lastUs > resetUs + CALM_US) this.#burst.chatters = true;
  }

  close(): void {
    this.#chatter.end();
    this.#unseen.end();
  }

  #takeEdge({ us, high, errorUs }: Extract<ProbeEvent, { type: 'edge' }>): void {
    this.#review(us);
    const burst = (this.#burst ??= new Burst(us));
    burst.addEdge(us, high);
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
    if (this.#muted) burst.extendTo(us);
    if (burst.chatters) this.#chatter.cover(burst.us, burst.lastUs + CALM_US);
    if (us - burst.lastUs < CALM_US) return;
    this.#set(this.#high, burst.lastUs, CALM_US);
    this.#chatter.end();
    this.#burst = undefined;
  }

  #set(high: boolean, us: number, errorUs: number): void {
    const on = high === (this.signal.active === 'high');
    if (on === this.on) return;
    this.on = on;
    const when = { us: Math.round(us), errorUs: Math.ceil(errorUs) };
    this.#sink({ type: 'output', signal: this.signal.name, on, ...when });
  }

  #takeAnalog({ us, fraction, high }: Extract<ProbeEvent, { type: 'analog' }>): void {
    const faint = high !== undefined && fraction >= LIT && (!high || fraction < SURE_HIGH);
    // One reading proves little: a pin that nothing drives passes through these voltages.
    this.#faintReadings = faint ? this.#faintReadings + 1 : 0;
    if (this.#faintReadings < 2) return this.#unseen.end();
    if (!high) this.#unseen.cover(us - 2 * ANALOG_PERIOD_US, us + ANALOG_PERIOD_US);
    if (this.#warned) return;
    this.#warned = true;
    const volts = (fraction * SUPPLY_VOLTS).toFixed(1);
    const text = `The pin of ${this.#name} reaches only about ${volts} V, a marginal HIGH for the probe.`;
    this.#sink({ type: 'note', text });
  }
}
