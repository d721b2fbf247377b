import type { Profile } from '../profile/profile.ts';
import type { Ability } from '../trace/abilities.ts';
import { type Clock, clockOf } from '../trace/clock.ts';
import type { EventOf } from '../trace/events.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { readTakes, type Take } from './take.ts';

/** A trace, made ready for checks, which are pure functions of it. */
export interface Run<Lab extends Profile = Profile> {
  profile: Lab;
  trace: Trace;
  can(ability: Ability): boolean;
  clock: Clock;
  /** What each scenario recorded, by its id. */
  takes: Map<string, Take>;
  /** Absent if the trace was cut off. */
  end?: EventOf<'end'>;
}

export function readRun<Lab extends Profile>(trace: Trace, profile: Lab): Run<Lab> {
  return {
    profile,
    trace,
    can: (ability) => trace.header.bench.can.includes(ability),
    clock: clockOf(trace),
    takes: readTakes(trace.events),
    end: eventsOf(trace.events, 'end')[0],
  };
}
