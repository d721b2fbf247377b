import { startEmulator, type BenchOptions } from '../../../testing/emulated-bench.ts';
import { probeClock } from '../../../testing/emulated-run.ts';
import { Random } from '../../common/random.ts';
import type { TruthEvent } from '../../emulator/truth.ts';
import { fitClock } from '../../trace/clock-fit.ts';
import type { TraceEvent } from '../../trace/events.ts';
import { channelOf } from '../../probe/model.ts';
import { eventsOf } from '../../trace/trace.ts';
import { openSerialBench, type SerialBench } from '../serial-bench.ts';
import { pass, recording } from './scripted-bench.ts';

interface Stamp {
  /** What happened, to tell which stamp goes with which truth. */
  what: string;
  us: number;
  errorUs?: number;
}

function trueLines(truth: TruthEvent[]): Stamp[] {
  const lines: Stamp[] = [];
  for (const event of truth) {
    if (event.type !== 'text') continue;
    const last = lines.at(-1);
    // The byte that a bootloader's TX glitch makes belongs to no line.
    if (/^[^\x20-\x7e\r\n]$/.test(event.text)) continue;
    if (last && !last.what.endsWith('\n')) last.what += event.text;
    else lines.push({ what: event.text, us: event.us });
  }
  return lines;
}

/** Pairs the stamps with the truth in order, from `fromUs` on. What the truth has after them is left. */
function compare(stamps: Stamp[], truth: Stamp[], fromUs: number) {
  const since = (list: Stamp[]) => list.filter(({ us }) => us > fromUs);
  const due = since(truth);
  const errors = since(stamps).map(({ what, us, errorUs = 0 }) => {
    const [match] = due.splice(due.findIndex((real) => real.what === what) >>> 0, 1);
    return { offUs: Math.abs(us - (match?.us ?? Infinity)), errorUs };
  });
  const sortedUs = errors.map(({ offUs }) => offUs).sort((a, b) => a - b);
  const lastUs = stamps.at(-1)?.us ?? Infinity;
  return {
    count: errors.length,
    missed: due.filter(({ us }) => us < lastUs).length,
    outsideBounds: errors.filter(({ offUs, errorUs }) => offUs > errorUs).length,
    medianUs: sortedUs[sortedUs.length >> 1] ?? NaN,
    worstUs: sortedUs.at(-1) ?? NaN,
  };
}

/** How far a bench's events after its reset lie from the truth, on the bench's own clock. */
function errorsAgainst(truth: TruthEvent[], events: TraceEvent[], bench: SerialBench) {
  const onBench = bench.probe.firmware.stock ? (us: number) => us : probeClock(truth);
  const real = (stamps: Stamp[]) => stamps.map(({ what, us }) => ({ what, us: onBench(us) }));
  const fromUs = (eventsOf(events, 'reset').at(-1)?.us ?? 0) + 100_000;
  const led = (edge: { signal: string; on: boolean; us: number }) => ({
    ...edge,
    what: `${edge.signal} ${edge.on}`,
  });
  const buttons = eventsOf(events, 'button').map((edge) => ({
    ...edge,
    what: `${bench.about?.wiring && channelOf(bench.wiring.probe, bench.about.wiring[edge.signal] ?? '')} ${edge.pressed}`,
  }));
  const pulls = truth.filter((event) => event.type === 'line');
  const lines = eventsOf(events, 'line').map((line) => ({ ...line, what: line.text }));
  return {
    leds: compare(
      eventsOf(events, 'output').map((edge) => ({ ...edge, what: `${edge.signal} ${edge.on}` })),
      real(truth.filter((event) => event.type === 'led').map(led)),
      fromUs,
    ),
    buttons: compare(
      buttons,
      real(pulls.map(({ pin, low, us }) => ({ what: `${pin} ${low}`, us }))),
      fromUs,
    ),
    lines: compare(lines, real(trueLines(truth)), fromUs),
    losses: eventsOf(events, 'loss').length,
  };
}

/** Presses buttons at random, with bounce, for about this long. */
async function pressAtRandom(bench: SerialBench, seconds: number, seed = 1): Promise<void> {
  const random = new Random(seed);
  const endUs = bench.earliestUs() + seconds * 1e6;
  while (bench.earliestUs() < endUs) {
    let us = bench.earliestUs();
    const edgesUs = Array.from(
      { length: 6 },
      (_, n) => (us += n === 3 ? 60_000 : random.between(100, 2000)),
    );
    bench.play(`button${random.between(0, bench.wiring.buttons.length - 1)}`, edgesUs);
    await pass(bench, random.between(100_000, 400_000));
  }
}

/** Plays an emulated bench for a while, and sets what it reported against the truth. */
export async function measureTiming(
  seconds: number,
  options: BenchOptions & { clockSkew: number },
) {
  const { serial, profile, truth, stop } = await startEmulator(options);
  const { events, sink, of } = recording();
  try {
    const bench = await openSerialBench({ ...serial, profile }, sink);
    await bench.reset();
    await pressAtRandom(bench, seconds, options.seed);
    await bench.close();
    const { scale, scaleError } = fitClock(of('ping'), bench.clockError);
    const rawMs = 3000 * (bench.probe.firmware.stock ? 1 : 1 + options.clockSkew);
    const interval = { offMs: Math.abs(rawMs * scale - 3000), boundMs: rawMs * scale * scaleError };
    return { ...errorsAgainst(truth, events, bench), interval, truth, events };
  } finally {
    await stop();
  }
}
