import { bootLineKind, isUnsure } from '../game/boot-line.ts';
import { ConsoleLog, type GameLine } from '../game/console-log.ts';
import { Lights } from '../game/lights.ts';
import type { Profile } from '../profile/profile.ts';
import type { EventOf, TraceEvent } from '../trace/events.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Clock } from './clock.ts';
import { type Press, readPresses } from './presses.ts';

/** What happened from one reset of the board to the next. */
export interface Boot {
  reset: EventOf<'reset'>;
  /** Whether the rig saw the board start. */
  sawStart: boolean;
  /** The rig saw everything up to here. */
  watchedUs: number;
  /** The game's lines, near misses too, in the order of time. */
  lines: GameLine[];
  otherLines: EventOf<'line'>[];
  lights: Lights;
  presses: Press[];
  losses: EventOf<'loss'>[];
  /** Where the sketch stopped for good. */
  halt?: EventOf<'halt'>;
  events: TraceEvent[];
}

const byTime = (a: { us: number }, b: { us: number }): number => a.us - b.us;

/** A byte with no stop bit among good lines is the wire's fault, and may have been part of one. */
function garbled(events: TraceEvent[], lines: GameLine[]): EventOf<'loss'>[] {
  const firstUs = lines.find(({ likeness }) => likeness === 'exact')?.us ?? Infinity;
  return eventsOf(events, 'framing')
    .filter(({ us }) => us > firstUs)
    .map(({ us }) => ({
      type: 'loss',
      us,
      endUs: us,
      what: 'console',
      reason: 'a byte was garbled',
    }));
}

function readBoot(
  reset: EventOf<'reset'>,
  watchedUs: number,
  all: TraceEvent[],
  profile: Profile,
  clock: Clock,
): Boot {
  const isWithin = (us: number): boolean => us >= reset.us && us <= watchedUs;
  const events = all.filter((event) => 'us' in event && isWithin(event.us));
  const log = new ConsoleLog(profile);
  for (const line of eventsOf(events, 'line').sort(byTime)) log.add(line);
  const losses = eventsOf(all, 'loss').filter(
    ({ us, endUs = Infinity }) => us <= watchedUs && endUs > reset.us,
  );
  // An LED whose last edge was lost must not seem to stay lit into the rounds that follow.
  const unknown = losses
    .filter(({ what }) => what === 'leds')
    .flatMap(({ us }) =>
      profile.colours.map((_, colour) => ({ type: 'led' as const, us, colour, on: false })),
    );
  const lights = new Lights();
  for (const edge of [...eventsOf(events, 'led'), ...unknown].sort(byTime)) lights.add(edge);

  const first = log.lines.findIndex(({ kind }) => kind === bootLineKind(profile));
  const byLine = isUnsure(reset) && first >= 0;
  const lines = byLine ? log.lines.slice(first) : log.lines;
  const gestures = eventsOf(all, 'gesture').filter(({ edgesUs }) => isWithin(edgesUs[0] ?? NaN));
  return {
    reset,
    sawStart: byLine || reset.how === 'power' || reset.how === 'wire',
    watchedUs,
    lines,
    otherLines: log.others,
    lights,
    presses: readPresses(gestures, eventsOf(events, 'button'), profile, clock),
    losses: [...losses, ...garbled(events, lines)],
    halt: eventsOf(events, 'halt')[0],
    events,
  };
}

/** Splits a trace at its resets. A silent boot that the player tried again is left out. */
export function readBoots(events: TraceEvent[], profile: Profile, clock: Clock): Boot[] {
  const marks = [...eventsOf(events, 'seen'), ...eventsOf(events, 'end')];
  const resets = eventsOf(events, 'reset');
  const boots = resets.map((reset, index) => {
    const nextUs = resets[index + 1]?.us ?? Infinity;
    const watchedUs = marks.reduce(
      (most, { us }) => (us <= nextUs ? Math.max(most, us) : most),
      reset.us,
    );
    return readBoot(reset, Math.min(watchedUs, nextUs - 1), events, profile, clock);
  });
  const heard = boots.filter(({ lines }) => lines.length > 0);
  return heard.length > 0 ? heard : boots.slice(-1);
}

export function lossDuring(
  { losses }: Boot,
  fromUs: number,
  toUs: number,
  ...kinds: EventOf<'loss'>['what'][]
): EventOf<'loss'> | undefined {
  return losses.find(
    ({ us, endUs = Infinity, what }) => kinds.includes(what) && us <= toUs && endUs >= fromUs,
  );
}
