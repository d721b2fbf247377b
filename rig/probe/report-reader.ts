import type { Moment } from '../trace/moment.ts';
import { FIRST_SENSE_CHANNEL, isSenseChannel, SENSE_CHANNELS } from './channels.ts';
import type { Bounds, ProbeModel } from './model.ts';
import type { ProbeEvent } from './probe.ts';
import { type ProbeRecord, RECORD_FLAG, type Report, TICK_US } from './protocol.ts';

/** A muted pin's change is noticed within two polling windows. */
export const POLLED_LAG_US = 2000;
/** A report's levels are read just after its clock. */
const HEADER_LAG_US = 40;
/** Bytes that count as back to back may each be this far from it. */
const FOLLOWING_BYTE_ERROR_US = 10;

const bitOf = (mask: number, index: number): boolean => (mask & (1 << index)) !== 0;
const senseBit = (mask: number, pin: number): boolean =>
  isSenseChannel(pin) && bitOf(mask, pin - FIRST_SENSE_CHANNEL);

/** The moment that lies somewhere between two times, each of which may be `errorUs` off. */
function between(fromUs: number, toUs: number, errorUs: number): Moment {
  return { us: (fromUs + toUs) / 2, errorUs: (toUs - fromUs) / 2 + errorUs };
}

/** Turns our own firmware's reports into events. */
export class ReportReader {
  /** The last report's time, which unlike the probe's ticks never wraps. */
  us = 0;
  levels = 0;
  /** False from `watch` until the probe has taken that up. */
  isWatching = false;
  console?: { pin: number; bitUs: number };

  readonly #model: ProbeModel;
  readonly #bounds: Bounds;
  readonly #emit: (event: ProbeEvent) => void;
  readonly #onRise: (pin: number, quick: boolean) => void;
  readonly #watched = new Map<number, { high: boolean; sinceUs: number; muted: boolean }>();
  readonly #lowLines = new Set<number>();
  #last?: Report;
  #lastByte = { us: 0, errorUs: 0 };
  #consoleLowSinceUs?: number;
  #earliestUs?: number;

  constructor(
    model: ProbeModel,
    bounds: Bounds,
    emit: (event: ProbeEvent) => void,
    onRise: (pin: number, quick: boolean) => void,
  ) {
    this.#model = model;
    this.#bounds = bounds;
    this.#emit = emit;
    this.#onRise = onRise;
  }

  watch(pins: readonly number[]): void {
    this.isWatching = false;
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
      this.#earliestUs = undefined;
      this.#emit({ type: 'lost', what: 'all', us: lastUs - POLLED_LAG_US, endUs: this.us });
    }
    for (const record of report.records) this.#readRecord(record, lastUs);

    // The levels in each report stand in for the edges that nothing stamped.
    const meanwhile = between(lastUs, this.us, this.#bounds.stampUs + HEADER_LAG_US);
    for (const [pin, { sinceUs }] of this.#watched) {
      if (!isSenseChannel(pin) || (missedRecords && sinceUs <= lastUs)) {
        this.#setLevel(pin, bitOf(report.levels, pin), meanwhile);
      }
    }
    if (missedRecords && !report.holdsLines) {
      for (const pin of this.#lowLines) this.#setLine(pin, false, meanwhile);
    }
    if (report.analog) this.#readAnalog(report.analog, lastUs);
  }

  #readRecord({ kind, value, offsetUs }: ProbeRecord, lastUs: number): void {
    const us = this.us + (offsetUs ?? 0);
    const [pin, flag] = [value & ~RECORD_FLAG, value >= RECORD_FLAG];
    const earliestUs = this.#earliestUs ?? us;
    this.#earliestUs = kind === 'earliest' ? us : undefined;
    switch (kind) {
      case 'byte':
      case 'unframed-byte': {
        const stopBit = between(earliestUs, us, this.#bounds.stampUs);
        return this.#readByte(value, kind === 'byte', offsetUs === undefined ? undefined : stopBit);
      }
      case 'levels':
        return this.#readLevels(value, us);
      case 'polled-levels':
        return this.#readPolledLevels(value, Math.min(earliestUs, us - POLLED_LAG_US), us);
      case 'muted':
        return this.#readMuted(value, us);
      case 'line':
        return this.#setLine(pin, flag, between(earliestUs, us, this.#bounds.playedUs));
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

  #readByte(value: number, framed: boolean, stopBit: Moment | undefined): void {
    if (!this.console) return;
    const { bitUs } = this.console;
    const last = this.#lastByte;
    this.#lastByte =
      stopBit === undefined
        ? { us: last.us + 10 * bitUs, errorUs: last.errorUs + FOLLOWING_BYTE_ERROR_US }
        : { ...stopBit, us: stopBit.us - 9.5 * bitUs };
    this.#consoleLowSinceUs = !framed && value === 0 ? this.#lastByte.us : undefined;
    this.#emit({ type: 'byte', value, framed, ...this.#lastByte });
  }

  #readLevels(mask: number, us: number): void {
    // An Uno has no UART to spare, and while it samples a byte it sees the other pins once a bit.
    const samplingUs = this.#model.sketch ? 0 : Math.ceil(this.console?.bitUs ?? 0);
    const errorUs = this.#bounds.stampUs + samplingUs;
    for (const pin of SENSE_CHANNELS) {
      if (!this.#watched.get(pin)?.muted) this.#setLevel(pin, senseBit(mask, pin), { us, errorUs });
    }
    if (this.console && this.#consoleLowSinceUs && senseBit(mask, this.console.pin)) {
      this.#emit({ type: 'pulse', widthUs: us - this.#consoleLowSinceUs });
      this.#consoleLowSinceUs = undefined;
    }
  }

  #readPolledLevels(mask: number, fromUs: number, us: number): void {
    for (const [pin, { muted, sinceUs }] of this.#watched) {
      if (!muted) continue;
      const when = between(Math.max(fromUs, sinceUs), us, this.#bounds.stampUs);
      this.#setLevel(pin, senseBit(mask, pin), when);
    }
  }

  #readMuted(mask: number, us: number): void {
    for (const [pin, state] of this.#watched) {
      const muted = senseBit(mask, pin);
      if (muted !== state.muted) this.#emit({ type: 'muted', pin, muted, us });
      state.muted = muted;
    }
  }

  #readAnalog({ pin, fraction }: NonNullable<Report['analog']>, lastUs: number): void {
    const state = this.#watched.get(pin);
    const steady =
      this.isWatching && state && !state.muted && state.sinceUs < lastUs - POLLED_LAG_US;
    this.#emit({
      type: 'analog',
      pin,
      fraction,
      high: steady ? state.high : undefined,
      us: lastUs,
    });
  }

  #setLevel(pin: number, high: boolean, when: Moment): void {
    const state = this.#watched.get(pin);
    if (!state || state.high === high) return;
    Object.assign(state, { high, sinceUs: when.us });
    this.#emit({ type: 'edge', pin, high, ...when });
  }

  #setLine(pin: number, low: boolean, when: Moment): void {
    if (low) this.#lowLines.add(pin);
    else this.#lowLines.delete(pin);
    this.#emit({ type: 'played', pin, low, ...when });
  }
}
