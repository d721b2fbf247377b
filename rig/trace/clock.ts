import type { Moment } from './moment.ts';
import { fitClock } from './clock-fit.ts';
import { eventsOf, type Trace } from './trace.ts';

/** A true duration: it lies within `errorUs` of `us`. */
export interface Span {
  us: number;
  errorUs: number;
}

export type Clock = (from: Moment, to: Moment) => Span;

/** Turns two stamps into a duration, by the fit of the bench's clock over the whole run. */
export function clockOf({ header, events }: Trace): Clock {
  const { scale, scaleError } = fitClock(eventsOf(events, 'ping'), header.bench.clockError);
  return (from, to) => ({
    us: (to.us - from.us) * scale,
    errorUs: (from.errorUs ?? 0) + (to.errorUs ?? 0) + Math.abs(to.us - from.us) * scaleError,
  });
}
