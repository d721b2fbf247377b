import { crc32 } from 'node:zlib';
import encoder from 'firmata-io/lib/encoder7bit.js';
import { A0 } from './wiring.ts';

// The messages of our own firmware. docs/probe.md lays them out.

export const PROBE_SYSEX = 0x0b;
export const SESSION_BAUD = 500_000;
export const TICK_US = 4;
export const SCHEDULE_EDGES = 64;
export const RECORD_FLAG = 0x80;

const CPU_HZ = 16e6;
const CRC_BYTES = 4;
const HEADER_BYTES = 13;
const RECORD_BYTES = 4;

const OPERATIONS = [
  'start',
  'stop',
  'ping',
  'watch',
  'listen',
  'play',
  'hold',
  'release',
  'test-rise',
] as const;
const RECORD_KINDS = [
  'byte',
  'unframed-byte',
  'levels',
  'polled-levels',
  'muted',
  'line',
  'rise',
  'dropped',
] as const;

export type Operation = (typeof OPERATIONS)[number];

export interface ProbeRecord {
  kind: (typeof RECORD_KINDS)[number];
  value: number;
  /** From the report's own time. Absent for a byte that follows the last one back to back. */
  offsetUs?: number;
}

export interface Report {
  /** The probe's clock, which wraps at 32 bits. */
  ticks: number;
  lastCommand: number;
  /** How many records all earlier reports held. It wraps at 16 bits. */
  recordsBefore: number;
  /** One bit for each pin, by its number. */
  levels: number;
  /** Measured since the report before. */
  analog: { pin: number; fraction: number };
  /** Whether the probe is pulling any line low. */
  holdsLines: boolean;
  records: ProbeRecord[];
}

/** The body of a sysex message. */
export function encodeCommand(
  number: number,
  operation: Operation,
  values: Iterable<number> = [],
): number[] {
  const body = Buffer.from([number, OPERATIONS.indexOf(operation), ...values]);
  const crc = Buffer.alloc(CRC_BYTES);
  crc.writeUInt32LE(crc32(body));
  return [PROBE_SYSEX, ...encoder.to7BitArray([...body, ...crc])];
}

/** Undefined for a damaged report. */
export function decodeReport(septets: readonly number[]): Report | undefined {
  const bytes = Buffer.from(encoder.from7BitArray(septets));
  const end = bytes.length - CRC_BYTES;
  if (end < HEADER_BYTES || crc32(bytes.subarray(0, end)) !== bytes.readUInt32LE(end)) return;
  const ticks = bytes.readUInt32LE(0);
  const records: ProbeRecord[] = [];
  for (let at = HEADER_BYTES; at < end;) {
    const first = bytes.readUInt8(at);
    const kind = RECORD_KINDS[first];
    if (kind) {
      const offsetTicks = ((bytes.readUInt16LE(at + 2) - ticks) << 16) >> 16;
      records.push({ kind, value: bytes.readUInt8(at + 1), offsetUs: offsetTicks * TICK_US });
    } else records.push({ kind: 'byte', value: first });
    at += kind ? RECORD_BYTES : 1;
  }
  return {
    ticks,
    lastCommand: bytes.readUInt8(4),
    recordsBefore: bytes.readUInt16LE(5),
    levels: (bytes.readUInt16LE(7) % 2 ** A0) | (bytes.readUInt8(9) << A0),
    analog: { pin: A0 + bytes.readUInt8(10), fraction: (bytes.readUInt8(11) + 0.5) / 256 },
    holdsLines: bytes.readUInt8(12) !== 0,
    records,
  };
}

/** The sense pins among `pins`, as a mask of port C. */
export function senseMask(pins: readonly number[]): number {
  return pins.reduce((mask, pin) => (pin >= A0 ? mask | (1 << (pin - A0)) : mask), 0);
}

export function waveformValues(pin: number, edgesUs: readonly number[]): number[] {
  const ticks = Buffer.alloc(4 * edgesUs.length);
  edgesUs.forEach((us, index) => ticks.writeUInt32LE(Math.round(us / TICK_US) >>> 0, 4 * index));
  return [pin, ...ticks];
}

/** From a start bit's edge to the first sample, beside what Timer2 counts. */
const START_OVERHEAD_CYCLES = 33;
/** Other interrupts can only delay a sample, so each aims this far early. */
const AIM_EARLY_CYCLES = 27;

/** Timer2's prescaler bits, its top, and the count from which it times the first sample. */
export function bitTimingValues(baud: number): number[] {
  const bitCycles = CPU_HZ / baud;
  const [bits, divider] = bitCycles <= 256 ? [1, 1] : bitCycles <= 2048 ? [2, 8] : [3, 32];
  const period = Math.round(bitCycles / divider);
  const firstCycles = bitCycles / 2 - AIM_EARLY_CYCLES - START_OVERHEAD_CYCLES;
  return [bits, period - 1, period - Math.round(firstCycles / divider)];
}
