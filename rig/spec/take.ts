import type { EventOf, TraceEvent } from '../trace/events.ts';
import { wholeLines } from '../trace/line-assembler.ts';
import { byTime } from '../trace/moment.ts';
import { eventsOf } from '../trace/trace.ts';

/** One scenario's part of a trace. */
export interface Take {
  id: string;
  digest: string;
  events: TraceEvent[];
  /** Absent if the run was cut short in it. */
  end?: EventOf<'scenario-end'>;
}

export interface Stretch {
  take: Take;
  fromUs: number;
  toUs: number;
}

export function readTakes(events: readonly TraceEvent[]): Map<string, Take> {
  const takes = new Map<string, Take>();
  let take: Take | undefined;
  for (const event of events) {
    if (event.type === 'scenario') {
      take = { id: event.id, digest: event.digest, events: [] };
      takes.set(take.id, take);
    } else if (take && event.type === 'scenario-end') take.end = event;
    // Until the reset, the board is still running for whatever came before.
    else if (take && event.type === 'reset' && !event.isRestart) take.events = [event];
    else take?.events.push(event);
  }
  return takes;
}

/** The events that belong to no scenario. */
export function beforeScenarios(events: TraceEvent[]): TraceEvent[] {
  const first = events.findIndex(({ type }) => type === 'scenario');
  return first < 0 ? events : events.slice(0, first);
}

/** When the scenario reset the board. */
export const restartsIn = ({ events }: Take): number[] =>
  eventsOf(events, 'reset').flatMap(({ us, isRestart }) => (isRestart ? us : []));

/** Its whole lines, in order. What a reset cut off is no part of the next. */
export function linesIn(take: Take): EventOf<'line'>[] {
  const pieces = eventsOf(take.events, 'line').sort(byTime);
  return [-Infinity, ...restartsIn(take)].flatMap((fromUs, boot, all) =>
    wholeLines(pieces.filter(({ us }) => us >= fromUs && us < (all[boot + 1] ?? Infinity))),
  );
}
