import { crc32 } from 'node:zlib';
import encoder from 'firmata-io/lib/encoder7bit.js';
import { FIRST_SENSE_CHANNEL, isSenseChannel } from './channels.ts';
import type { Bounds, ProbeModel } from './model.ts';

// The messages of our own firmware. docs/protocol.md lays them out.

export const PROBE_SYSEX = 0x0b;
export const BOUNDS_SYSEX = 0x0c;
export const SESSION_BAUD = 500_000;
export const TICK_US = 4;
export const SCHEDULE_EDGES = 64;
export const RECORD_FLAG = 0x80;

const CPU_HZ = 16e6;
const CRC_BYTES = 4;
const HEADER_BYTES = 13;
const RECORD_BYTES = 4;
const BOUNDS_BYTES = 8;
const NO_ADC = 0xff;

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
  /** The next record happened between this one's time and its own. The Uno's image has no such kind. */
  'earliest',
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
  /** Measured since the report before, by a probe that has an ADC. */
  analog?: { pin: number; fraction: number };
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

/** The body without its CRC, or nothing if it is damaged. */
function unpack(septets: readonly number[]): Buffer {
  const bytes = Buffer.from(encoder.from7BitArray(septets));
  const body = bytes.subarray(0, -CRC_BYTES);
  const isSound = body.length > 0 && crc32(body) === bytes.readUInt32LE(body.length);
  return isSound ? body : Buffer.alloc(0);
}

/** The reverse of `encodeCommand`. Undefined for a damaged message, or one of another kind. */
export function decodeCommand([id, ...septets]: readonly number[]):
  { operation: Operation; values: Buffer } | undefined {
  const bytes = unpack(septets);
  const operation = OPERATIONS[bytes[1] ?? -1];
  return id === PROBE_SYSEX && operation ? { operation, values: bytes.subarray(2) } : undefined;
}

/** Undefined for a damaged message. */
export function decodeBounds(septets: readonly number[]): Bounds | undefined {
  const bytes = unpack(septets);
  if (bytes.length < BOUNDS_BYTES) return undefined;
  return {
    stampUs: bytes.readUInt16LE(0),
    playedUs: bytes.readUInt16LE(2),
    waveformUs: bytes.readUInt16LE(4),
    clockPpm: bytes.readUInt16LE(6),
  };
}

/** Undefined for a damaged report. */
export function decodeReport(septets: readonly number[], model: ProbeModel): Report | undefined {
  const bytes = unpack(septets);
  if (bytes.length < HEADER_BYTES) return undefined;
  const kinds = model.sketch ? RECORD_KINDS : RECORD_KINDS.slice(0, -1);
  const [channel, reading] = [bytes.readUInt8(10), bytes.readUInt8(11)];
  const ticks = bytes.readUInt32LE(0);
  const records: ProbeRecord[] = [];
  for (let at = HEADER_BYTES; at < bytes.length;) {
    const first = bytes.readUInt8(at);
    const kind = kinds[first];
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
    levels:
      (bytes.readUInt16LE(7) % 2 ** FIRST_SENSE_CHANNEL) |
      (bytes.readUInt8(9) << FIRST_SENSE_CHANNEL),
    analog:
      channel === NO_ADC
        ? undefined
        : { pin: FIRST_SENSE_CHANNEL + channel, fraction: (reading + 0.5) / 256 },
    holdsLines: bytes.readUInt8(12) !== 0,
    records,
  };
}

/** The sense pins among `pins`, as a mask. */
export function senseMask(pins: readonly number[]): number {
  return pins.reduce(
    (mask, pin) => (isSenseChannel(pin) ? mask | (1 << (pin - FIRST_SENSE_CHANNEL)) : mask),
    0,
  );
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
function bitTimingValues(baud: number): number[] {
  const bitCycles = CPU_HZ / baud;
  const [bits, divider] = bitCycles <= 256 ? [1, 1] : bitCycles <= 2048 ? [2, 8] : [3, 32];
  const period = Math.round(bitCycles / divider);
  const firstCycles = bitCycles / 2 - AIM_EARLY_CYCLES - START_OVERHEAD_CYCLES;
  return [bits, period - 1, period - Math.round(firstCycles / divider)];
}

/** How `LISTEN` gives a rate: the sketch takes it as it is, and the image has no time to divide. */
export function baudValues(baud: number, model: ProbeModel): number[] {
  return model.sketch ? [0, 8, 16].map((shift) => (baud >> shift) & 0xff) : bitTimingValues(baud);
}
