import type { EventOf } from './events.ts';

/** A true duration is the raw one times `scale`, give or take `scaleError` of the raw one. */
export interface ClockFit {
  scale: number;
  scaleError: number;
}

/** Each pair of pings bounds the rate of the probe's clock from both sides. */
export function fitClock(pings: readonly EventOf<'ping'>[], nominalError: number): ClockFit {
  let [least, most] = [1 - nominalError, 1 + nominalError];
  for (const [index, later] of pings.entries()) {
    for (const earlier of pings.slice(0, index)) {
      const rawUs = later.us - earlier.us;
      if (rawUs <= 0) continue;
      least = Math.max(least, (later.sentUs - earlier.receivedUs) / rawUs);
      most = Math.min(most, (later.receivedUs - earlier.sentUs) / rawUs);
    }
  }
  return { scale: (least + most) / 2, scaleError: Math.abs(most - least) / 2 };
}
