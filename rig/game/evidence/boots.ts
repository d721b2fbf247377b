import { byTime, type Clock, type EventOf, eventsOf, type TraceEvent } from '../../lab/checks.ts';
import { type GameProfile, ledName } from '../profile/profile.ts';
import { BootReader } from '../reader/boot-reader.ts';
import type { GameLine } from '../reader/console-log.ts';
import { Lookalikes } from '../reader/lookalikes.ts';
import { type PlayedPress, readPresses } from './presses.ts';

type Read = 'reset' | 'sawStart' | 'lines' | 'otherLines' | 'before' | 'segments' | 'lights';

/** What happened from one reset of the board to the next. */
export interface Boot extends Pick<BootReader, Read | 'strokes' | 'losses'> {
  /** The rig saw everything up to here. */
  watchedUs: number;
  presses: PlayedPress[];
  /** The presses that were meant to start a game. They are not among the others. */
  starts: PlayedPress[];
  /** Where the sketch stopped for good. */
  halt?: EventOf<'halt'>;
  events: TraceEvent[];
}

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

/** Runs the reader over one boot's events, in the order of their times. */
function replay(
  reader: BootReader,
  watchedUs: number,
  all: TraceEvent[],
  profile: GameProfile,
): TraceEvent[] {
  const isWithin = (us: number): boolean => us >= reader.reset.us && us <= watchedUs;
  const events = all.filter((event) =>
    isWithin(event.type === 'gesture' ? (event.edgesUs[0] ?? NaN) : 'us' in event ? event.us : NaN),
  );
  const losses = eventsOf(all, 'loss').filter(
    ({ us, endUs = Infinity }) => us <= watchedUs && endUs > reader.reset.us,
  );
  // An LED whose last edge was lost must not seem to stay lit into the rounds that follow.
  const unknown = losses
    .filter(({ what }) => what === 'outputs')
    .flatMap(({ us }) =>
      profile.colours.map((_, colour) => ({
        type: 'output' as const,
        us,
        signal: ledName(colour),
        on: false,
      })),
    );
  const timed = [...eventsOf(events, 'line'), ...eventsOf(events, 'output'), ...unknown].sort(
    byTime,
  );
  for (const event of [
    ...losses,
    ...eventsOf(events, 'gesture'),
    ...eventsOf(events, 'turn'),
    ...timed,
  ])
    reader.hear(event);
  for (const loss of garbled(events, reader.lines)) reader.hear(loss);
  return events;
}

const isStart = ({ kind }: PlayedPress): boolean => kind === 'start' || kind === 'guess';

/** Splits a trace at its resets. A silent boot that the player tried again is left out. */
export function readBoots(all: TraceEvent[], profile: GameProfile, clock: Clock): Boot[] {
  // The player marks a turn only for what it has seen, and may reset the board straight after.
  const marks = [...eventsOf(all, 'seen'), ...eventsOf(all, 'turn'), ...eventsOf(all, 'end')];
  const resets = eventsOf(all, 'reset');
  const lookalikes = new Lookalikes(profile);
  // A later boot may show up a lookalike in an earlier one, so all are replayed before any is read.
  const replays = resets.map((reset, index) => {
    const nextUs = resets[index + 1]?.us ?? Infinity;
    const seenUs = marks.reduce(
      (most, { us }) => (us <= nextUs ? Math.max(most, us) : most),
      reset.us,
    );
    const watchedUs = Math.min(seenUs, nextUs - 1);
    const reader = new BootReader(profile, reset, { isLive: false, lookalikes });
    return { reader, watchedUs, events: replay(reader, watchedUs, all, profile) };
  });
  const boots = replays.map(({ reader, watchedUs, events }): Boot => {
    const { reset, sawStart, lines, otherLines, before, segments, lights, strokes, losses } =
      reader;
    const presses = readPresses(
      eventsOf(events, 'gesture'),
      eventsOf(events, 'button'),
      profile,
      clock,
    );
    const [halt] = eventsOf(events, 'halt');
    return {
      reset,
      sawStart,
      watchedUs,
      lines,
      otherLines,
      before,
      segments,
      lights,
      strokes,
      presses: presses.filter((press) => !isStart(press)),
      starts: presses.filter(isStart),
      losses,
      halt,
      events,
    };
  });
  const heard = boots.filter(({ lines, segments }) => lines.length + segments.length > 0);
  return heard.length > 0 ? heard : boots.slice(-1);
}
