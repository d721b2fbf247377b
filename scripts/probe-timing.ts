// Sets a minute of the serial bench's events against the emulator's truth, with the probe's clock
// fast and then slow. Ends with exit 1 if a figure misses its target.
import { measureTiming } from '../rig/bench/testing/truth-errors.ts';

const SECONDS = 60;
const TARGETS = { medianUs: 10, worstUs: 100, intervalMs: 1 };

for (const clockSkew of [0.007, -0.007]) {
  const { leds, lines, buttons, interval, losses } = await measureTiming(SECONDS, { clockSkew });
  console.log(`Probe's clock off by ${(100 * clockSkew).toFixed(1)} %, USB batched at 16 ms`);
  console.table({ leds, lines, buttons });
  console.log(
    `3000 ms is ${interval.offMs.toFixed(3)} ms off, stated ± ${interval.boundMs.toFixed(3)} ms; ${losses} losses\n`,
  );
  const met =
    [leds, lines, buttons].every(({ missed, outsideBounds }) => missed + outsideBounds === 0) &&
    losses === 0 &&
    leds.medianUs <= TARGETS.medianUs &&
    leds.worstUs <= TARGETS.worstUs &&
    interval.offMs <= interval.boundMs &&
    interval.boundMs <= TARGETS.intervalMs;
  if (!met) process.exitCode = 1;
}
