// Sets a minute of the serial bench's events against the emulator's truth, with the probe's clock
// fast and then slow. Ends with exit 1 if a figure misses its target.
import { parseArgs } from 'node:util';
import { measureTiming } from '../rig/bench/testing/truth-errors.ts';

const SECONDS = 60;
const { values } = parseArgs({ options: { probe: { type: 'string', default: 'uno' } } });
const probe = values.probe === 'nano33ble' ? values.probe : 'uno';
const TARGETS = {
  uno: { skew: 0.007, medianUs: 10, worstUs: 100, intervalMs: 1 },
  nano33ble: { skew: 0.015, medianUs: 50, worstUs: 100, intervalMs: 1 },
}[probe];

for (const clockSkew of [TARGETS.skew, -TARGETS.skew]) {
  const { leds, lines, buttons, interval, losses } = await measureTiming(SECONDS, {
    probe,
    clockSkew,
  });
  console.log(`The ${probe}'s clock off by ${(100 * clockSkew).toFixed(1)} %`);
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
