import type { ProbeEvent } from './probe.ts';
import { type ProbeRecord, RECORD_FLAG, type Report, TICK_US } from './protocol.ts';
import { A0, SENSE_PINS } from './wiring.ts';

/** A tick of the clock, and the longest that one handler can keep another waiting. */
const STAMP_ERROR_US = 12;
/** A muted pin's change is noticed within two polling windows. */
export const POLLED_LAG_US = 2000;
/** Bytes that count as back to back may each be this far from it. */
const FOLLOWING_BYTE_ERROR_US = 10;

const bitOf = (mask: number, index: number): boolean => (mask & (1 << index)) !== 0;

/** Turns our own firmware's reports into events. */
export class ReportReader {
  /** The last report's time, which unlike the probe's ticks never wraps. */
  us = 0;
  levels = 0;
  console?: { pin: number; bitUs: number };

  readonly #emit: (event: ProbeEvent) => void;
  readonly #onRise: (pin: number, quick: boolean) => void;
  readonly #watched = new Map<number, { high: boolean; sinceUs: number; muted: boolean }>();
  readonly #lowLines = new Set<number>();
  #last?: Report;
  #lastByte = { us: 0, errorUs: 0 };
  #consoleLowSinceUs?: number;

  constructor(emit: (event: ProbeEvent) => void, onRise: (pin: number, quick: boolean) => void) {
    this.#emit = emit;
    this.#onRise = onRise;
  }

  watch(pins: readonly number[]): void {
    for (const pin of this.#watched.keys()) if (!pins.includes(pin)) this.#watched.delete(pin);
    for (const pin of pins) {
      if (!this.#watched.has(pin))
        this.#watched.set(pin, { high: false, sinceUs: 0, muted: false });
    }
  }

  read(report: Report): void {
    const [last, lastUs] = [this.#last, this.us];
    this.us += ((report.ticks - (last?.ticks ?? 0)) >>> 0) * TICK_US;
    this.levels = report.levels;
    this.#last = report;
    const expected = last && (last.recordsBefore + last.records.length) & 0xffff;
    const missedRecords = last !== undefined && report.recordsBefore !== expected;
    if (missedRecords) {
      this.#emit({ type: 'lost', what: 'all', us: lastUs - POLLED_LAG_US, endUs: this.us });
    }
    for (const record of report.records) this.#readRecord(record, lastUs);

    // The levels in each report stand in for the edges that nothing stamped.
    const between = { us: (lastUs + this.us) / 2, errorUs: (this.us - lastUs) / 2 + 50 };
    for (const [pin, { sinceUs }] of this.#watched) {
      if (pin < A0 || (missedRecords && sinceUs <= lastUs)) {
        this.#setLevel(pin, bitOf(report.levels, pin), between);
      }
    }
    if (missedRecords && !report.holdsLines) {
      for (const pin of this.#lowLines) this.#setLine(pin, false, between);
    }
    this.#readAnalog(report.analog, lastUs);
  }

  #readRecord({ kind, value, offsetUs }: ProbeRecord, lastUs: number): void {
    const us = this.us + (offsetUs ?? 0);
    const [pin, flag] = [value & ~RECORD_FLAG, value >= RECORD_FLAG];
    switch (kind) {
      case 'byte':
      case 'unframed-byte':
        return this.#readByte(value, kind === 'byte', offsetUs === undefined ? undefined : us);
      case 'levels':
        return this.#readLevels(value, us);
      case 'polled-levels':
        return this.#readPolledLevels(value, us);
      case 'muted':
        return this.#readMuted(value, us);
      case 'line':
        return this.#setLine(pin, flag, { us, errorUs: 2 * STAMP_ERROR_US });
      case 'rise':
        return this.#onRise(pin, flag);
      case 'dropped':
        return this.#emit({
          type: 'lost',
          what: 'console',
          us: lastUs - POLLED_LAG_US,
          endUs: this.us,
        });
    }
  }

  #readByte(value: number, framed: boolean, stopBitUs: number | undefined): void {
    if (!this.console) return;
    const { bitUs } = this.console;
    const last = this.#lastByte;
    this.#lastByte =
      stopBitUs === undefined
        ? { us: last.us + 10 * bitUs, errorUs: last.errorUs + FOLLOWING_BYTE_ERROR_US }
        : { us: stopBitUs - 9.5 * bitUs, errorUs: STAMP_ERROR_US };
    this.#consoleLowSinceUs = !framed && value === 0 ? this.#lastByte.us : undefined;
    this.#emit({ type: 'byte', value, framed, ...this.#lastByte });
  }

  #readLevels(portC: number, us: number): void {
    // During a console byte, the LEDs are seen once a bit.
    const errorUs = STAMP_ERROR_US + Math.ceil(this.console?.bitUs ?? 0);
    for (const pin of SENSE_PINS) {
      if (!this.#watched.get(pin)?.muted)
        this.#setLevel(pin, bitOf(portC, pin - A0), { us, errorUs });
    }
    if (this.console && this.#consoleLowSinceUs && bitOf(portC, this.console.pin - A0)) {
      this.#emit({ type: 'pulse', widthUs: us - this.#consoleLowSinceUs });
      this.#consoleLowSinceUs = undefined;
    }
  }

  #readPolledLevels(portC: number, us: number): void {
    for (const [pin, { muted, sinceUs }] of this.#watched) {
      if (!muted) continue;
      const fromUs = Math.max(us - POLLED_LAG_US, sinceUs);
      const errorUs = (us - fromUs) / 2 + STAMP_ERROR_US;
      this.#setLevel(pin, bitOf(portC, pin - A0), { us: (fromUs + us) / 2, errorUs });
    }
  }

  #readMuted(portC: number, us: number): void {
    for (const [pin, state] of this.#watched) {
      const muted = pin >= A0 && bitOf(portC, pin - A0);
      if (muted !== state.muted) this.#emit({ type: 'muted', pin, muted, us });
      state.muted = muted;
    }
  }

  #readAnalog({ pin, fraction }: Report['analog'], lastUs: number): void {
    const state = this.#watched.get(pin);
    const steady = state && !state.muted && state.sinceUs < lastUs - POLLED_LAG_US;
    this.#emit({
      type: 'analog',
      pin,
      fraction,
      high: steady ? state.high : undefined,
      us: lastUs,
    });
  }

  #setLevel(pin: number, high: boolean, when: { us: number; errorUs: number }): void {
    const state = this.#watched.get(pin);
    if (!state || state.high === high) return;
    Object.assign(state, { high, sinceUs: when.us });
    this.#emit({ type: 'edge', pin, high, ...when });
  }

  #setLine(pin: number, low: boolean, when: { us: number; errorUs: number }): void {
    if (low) this.#lowLines.add(pin);
    else this.#lowLines.delete(pin);
    this.#emit({ type: 'played', pin, low, ...when });
  }
}
