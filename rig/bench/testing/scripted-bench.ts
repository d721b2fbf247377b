import { BareProbe } from '../../probe/testing/bare-probe.ts';
import { wiringOf } from '../../probe/wiring.ts';
import { loadProfile } from '../../cli/labs.ts';
import type { TraceEvent } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Bench } from '../bench.ts';
import { openSerialBench, type SerialBenchOptions } from '../serial-bench.ts';

const profile = loadProfile();
export const { outputs: LEDS, console: CONSOLE = 0, reset: RESET = 0 } = wiringOf(profile);

/** A sink that keeps its events. */
export function recording() {
  const events: TraceEvent[] = [];
  return {
    events,
    sink: (event: TraceEvent) => void events.push(event),
    of: <Type extends TraceEvent['type']>(type: Type) => eventsOf(events, type),
  };
}

/** Lets this much time pass, whatever happens in it. */
export async function pass(bench: Bench, us: number): Promise<void> {
  const untilUs = bench.earliestUs() + us;
  while ((await bench.advance(untilUs)) < untilUs);
}

/** The serial bench on the real firmware, with the test in the place of the board. */
export async function scriptedBench({
  resetWire = true,
  ...options
}: Partial<SerialBenchOptions> & { resetWire?: boolean } = {}) {
  const bare = new BareProbe();
  bare.setLevel(CONSOLE, true, 0);
  if (resetWire) bare.pulledUp.add(RESET);
  const record = recording();
  const serial = { port: 'probe', host: bare, profile, ...options };
  const bench = await openSerialBench(serial, record.sink);
  return {
    ...record,
    bare,
    bench,
    /** A true time a little ahead. */
    soonUs: () => bare.nowUs() + 1000,
    print: (text: string, us: number, baud?: number) =>
      bare.print(CONSOLE, Buffer.from(text, 'latin1'), us, baud),
  };
}
