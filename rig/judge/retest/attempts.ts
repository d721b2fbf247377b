// A board's trace may hold a part, its game or a scenario, more than once.
import type { EventOf, TraceEvent } from '../../trace/events.ts';
import { eventsOf, type Trace } from '../../trace/trace.ts';

/** A scenario's id, or `GAME`. */
export type PlayName = string | typeof GAME;
export const GAME = null;

/** One part, played once. */
export interface Play {
  part: PlayName;
  fromUs: number;
  toUs: number;
  events: TraceEvent[];
}

/** The run as it stood before a replay, or at its end: the latest play of each part. */
export interface BoardAttempt {
  trace: Trace;
  plays: Map<PlayName, Play>;
}

/** These are true of the whole run, wherever they stand. */
const isOfRun = ({ type }: TraceEvent): boolean =>
  ['build', 'ping', 'note', 'source-run'].includes(type);

function splitAt(events: TraceEvent[], type: TraceEvent['type']): TraceEvent[][] {
  const pieces: TraceEvent[][] = [[]];
  for (const event of events) {
    if (event.type === type) pieces.push([]);
    pieces.at(-1)?.push(event);
  }
  return pieces;
}

function playOf(events: TraceEvent[]): Play[] {
  const [[scenario], [reset]] = [eventsOf(events, 'scenario'), eventsOf(events, 'reset')];
  if (!scenario && !reset) return [];
  const last = eventsOf(events, 'scenario-end')[0] ?? eventsOf(events, 'seen').at(-1) ?? reset;
  const toUs = last?.us ?? 0;
  return [{ part: scenario?.id ?? GAME, fromUs: reset?.us ?? toUs, toUs, events }];
}

export function attemptsOf({ header, events }: Trace): BoardAttempt[] {
  const [end] = eventsOf(events, 'end');
  const replays = eventsOf(events, 'replay');
  const ofRun = events.filter(isOfRun);
  const plays = new Map<PlayName, Play>();
  return splitAt(events, 'replay').map((piece, index) => {
    const next: Pick<EventOf<'end'>, 'us' | 'outOfTime'> | undefined = replays[index] ?? end;
    // A loss with no end lasts only until the wires are tested.
    const own = piece
      .filter((event) => !isOfRun(event) && event.type !== 'end' && event.type !== 'replay')
      .map((event) =>
        event.type === 'loss' && replays[index] ? { endUs: next?.us, ...event } : event,
      );
    for (const play of splitAt(own, 'scenario').flatMap(playOf)) {
      // The game is read up to its last `seen`, which comes only once a second.
      const isLast = play.part === GAME && eventsOf(own, 'scenario').length === 0 && next;
      if (isLast) play.events.push({ type: 'seen', us: (play.toUs = next.us) });
      plays.set(play.part, play);
    }
    const ending = end && {
      ...end,
      us: plays.get(GAME)?.toUs ?? end.us,
      outOfTime: next?.outOfTime,
    };
    const played = [...plays.values()].flatMap((play) => play.events);
    return {
      trace: {
        header,
        events: replays.length === 0 ? events : [...ofRun, ...played, ...(ending ? [ending] : [])],
      },
      plays: new Map(plays),
    };
  });
}
