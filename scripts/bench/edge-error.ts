import { measureTiming } from '../../rig/bench/testing/truth-errors.ts';
import { DEFAULT_CLOCK_SKEW } from '../../rig/emulator/setup.ts';
import { STANDARD_FIRMATA } from '../../testing/emulated-bench.ts';

const SECONDS = 20;

/**
 * How far the worst LED stamp lies from the emulator's truth, with USB batched at 16 ms. Each
 * firmware is measured on its own clock, and StandardFirmata by the middle of the host's bounds,
 * which is kinder to it than the time at which a report arrives.
 */
export async function benchEdgeError(): Promise<Record<string, string>> {
  const clockSkew = DEFAULT_CLOCK_SKEW;
  const { leds: own } = await measureTiming(SECONDS, { clockSkew });
  const { leds: stock } = await measureTiming(SECONDS, { clockSkew, firmware: STANDARD_FIRMATA });
  const ratio = (stock.worstUs / own.worstUs).toFixed(0);
  return {
    'Worst edge error, StandardFirmata': `${stock.worstUs.toFixed(0)} µs over ${stock.count} edges`,
    'Worst edge error, probe firmware': `${own.worstUs.toFixed(1)} µs over ${own.count} edges, ${ratio} x smaller`,
  };
}
