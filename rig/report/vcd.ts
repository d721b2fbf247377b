import type { Result } from '../judge/result.ts';
import { bytesOf } from '../trace/bytes.ts';
import { byTime } from '../trace/moment.ts';
import type { Lane, Signals } from './signals.ts';

// libsigrok 0.5 reads only 1-bit wires, stops silently at a comment after the header, and drops the
// last change unless a later time follows it. So the console is a UART line and not a string.

const CLOSING_US = 1000;
const FRAME_BITS = 10;
/** A change is packed into one number, `us * SLOTS + wire * 2 + level`, for a fast native sort. */
const SLOTS = 128;
const LONGEST_CHANGE_BYTES = '#20000000000000\n0a\n'.length;
/** PWM past this many periods of one output, over half an hour of it, is drawn as on. */
const MOST_PERIODS = 1e6;

type Change = (us: number, wire: number, level: number) => void;

/** Letters first, then other printable characters. */
const codeAt = (wire: number): number => (wire < 26 ? 0x61 + wire : 0x41 + wire - 26);
const codeOf = (wire: number): string => String.fromCharCode(codeAt(wire));

/** 8N1 frames. A trace has the times of a line's two ends, so its bytes are spread between them. */
function sendLines(
  lines: Signals['lines' | 'typed'],
  baud: number,
  wire: number,
  change: Change,
): void {
  const bitUs = 1e6 / baud;
  const frameUs = FRAME_BITS * bitUs;
  let freeUs = -Infinity;
  for (const line of lines) {
    const [{ us, endUs }, bytes] = [line, bytesOf(line)];
    const firstUs = Math.max(us, freeUs);
    const stepUs = Math.max(frameUs, (endUs - frameUs - firstUs) / Math.max(1, bytes.length - 1));
    bytes.forEach((byte, index) => {
      const startUs = firstUs + index * stepUs;
      const frame = 0x200 | (byte << 1);
      for (let bit = 0, level = 1; bit < FRAME_BITS; bit++) {
        if (((frame >> bit) & 1) !== level) change(startUs + bit * bitUs, wire, (level ^= 1));
      }
      freeUs = startUs + frameUs;
    });
  }
}

/** A lane's edges, on and off in turn, with each period of its PWM. */
function edgesOf({ edgesUs, settings }: Lane, endUs: number): number[] {
  if (settings.length === 0) return edgesUs;
  const edges: number[] = [];
  const set = (us: number, on: boolean): void =>
    void (on === (edges.length % 2 === 0) && edges.push(us));
  settings.forEach(({ us, value, periodUs }, index) => {
    set(us, value > 0);
    const untilUs = settings[index + 1]?.us ?? endUs;
    for (
      let startUs = us;
      periodUs && startUs < untilUs && edges.length < 2 * MOST_PERIODS;
      startUs += periodUs
    ) {
      set(startUs, true);
      if (startUs + value * periodUs < untilUs) set(startUs + value * periodUs, false);
    }
  });
  return edges;
}

interface Wire {
  name: string;
  idle: number;
  edgesUs: number[];
}

const nameOf = ({ id, name }: Lane): string =>
  [...new Set([id, name])].join('_').replace(/\W/g, '_');

/** As GTKWave reads a string: one word, with each other byte in octal. */
const escaped = (text: string): string =>
  Buffer.from(text || ' ')
    .toString('latin1')
    .replace(/[^!-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);

function wiresOf({ lanes, toUs }: Signals): Wire[] {
  return lanes.flatMap((lane) => {
    return lane.shape !== 'level'
      ? []
      : { name: nameOf(lane), idle: Number(lane.active === 'low'), edgesUs: edgesOf(lane, toUs) };
  });
}

/** Every change, in order, with times counted from `originUs`. */
function changesOf(wires: Wire[], signals: Signals, baud: number, originUs: number): Float64Array {
  const changes: number[] = [];
  const lastUs = new Float64Array(SLOTS);
  const change: Change = (us, wire, level) => {
    // Two changes of a wire in one tick would cancel, and one at 0 would hide its idle level.
    const tick = Math.max(Math.round(us - originUs), (lastUs[wire] ?? 0) + 1);
    lastUs[wire] = tick;
    changes.push(tick * SLOTS + wire * 2 + level);
  };
  wires.forEach(({ idle, edgesUs }, wire) => {
    edgesUs.forEach((us, index) => change(us, wire, (index + 1 + idle) % 2));
  });
  sendLines(signals.lines, baud, wires.length, change);
  sendLines(signals.typed, baud, wires.length + 1, change);
  return Float64Array.from(changes).sort();
}

/** Written byte by byte, since a long run has a million changes and strings take ten times as long. */
function dump(changes: Float64Array): Buffer {
  const bytes = Buffer.allocUnsafe(changes.length * LONGEST_CHANGE_BYTES);
  let [length, lastUs, digits] = [0, 0, 1];
  let nextPower = 10;
  for (const packed of changes) {
    const us = Math.floor(packed / SLOTS);
    const slot = packed - us * SLOTS;
    if (us > lastUs) {
      for (; us >= nextPower; nextPower *= 10) digits++;
      bytes[length] = 0x23;
      for (let place = digits, rest = us; place > 0; place--) {
        const tens = Math.floor(rest / 10);
        bytes[length + place] = 0x30 + rest - tens * 10;
        rest = tens;
      }
      length += digits + 1;
      bytes[length++] = 0x0a;
      lastUs = us;
    }
    bytes[length++] = 0x30 + (slot & 1);
    bytes[length++] = codeAt(slot >> 1);
    bytes[length++] = 0x0a;
  }
  return bytes.subarray(0, length);
}

/** The wires at their electrical levels, as a value change dump with a tick of 1 µs. */
export function vcd({ profile: { baud } }: Result, signals: Signals): Buffer {
  const originUs = Math.min(0, Math.floor(signals.fromUs));
  const pins = wiresOf(signals);
  const changes = changesOf(pins, signals, baud, originUs);
  const ports = [...(baud > 0 ? ['console'] : []), ...(signals.typed.length > 0 ? ['typed'] : [])];
  const wires = [...pins, ...ports.map((name) => ({ name, idle: 1 }))];
  const valued = signals.lanes
    .filter(({ shape }) => shape !== 'level')
    .map((lane, n) => {
      const [isReal, code] = [lane.shape === 'graph', codeOf(wires.length + n)];
      // libsigrok skips a string, and would take its bare code for the next value.
      return { lane, isReal, code: isReal ? code : `~${code}` };
    });
  const lastUs = Math.max(signals.toUs - originUs, (changes.at(-1) ?? 0) / SLOTS);
  const header = [
    '$version simon-rig $end',
    `$comment Each wire is at its electrical level.${baud > 0 ? ` The console is ${baud} baud, 8N1.` : ''} $end`,
    '$timescale 1 us $end',
    '$scope module board $end',
    ...wires.map(({ name }, wire) => `$var wire 1 ${codeOf(wire)} ${name} $end`),
    ...valued.map(
      ({ lane, isReal, code }) =>
        `$var ${isReal ? 'real 64' : 'string 1'} ${code} ${nameOf(lane)} $end`,
    ),
    '$upscope $end',
    '$enddefinitions $end',
    '#0',
    '$dumpvars',
    ...wires.map(({ idle }, wire) => `${idle}${codeOf(wire)}`),
    '$end\n',
  ];
  const closing = `#${Math.floor(lastUs) + CLOSING_US}\n`;
  const settings = valued
    .flatMap(({ lane, isReal, code }) =>
      lane.settings.map(({ us, value, text = '' }) => ({
        us,
        line: `${isReal ? `r${value}` : `s${escaped(text)}`} ${code}`,
      })),
    )
    .sort(byTime);
  let dumped = 0;
  const body = settings.flatMap(({ us, line }) => {
    const [from, tick] = [dumped, Math.round(us - originUs)];
    while ((changes[dumped] ?? Infinity) < tick * SLOTS) dumped++;
    return [dump(changes.subarray(from, dumped)), Buffer.from(`#${tick}\n${line}\n`)];
  });
  const rest = dump(changes.subarray(dumped));
  return Buffer.concat([Buffer.from(header.join('\n')), ...body, rest, Buffer.from(closing)]);
}
