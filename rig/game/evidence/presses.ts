import {
  type Clock,
  type EventOf,
  type GestureKind,
  type Moment,
  momentOf,
  type Span,
} from '../../lab/checks.ts';
import { colourOf, type GameProfile } from '../profile/profile.ts';

/** A waveform as the bench really played it. */
export interface PlayedPress {
  kind: GestureKind;
  colour: number;
  pace: number;
  /** The first edge. */
  start: Moment;
  /** The last edge of the bounce on the way down: the start of the longest LOW. */
  down: Moment;
  /** The end of the longest LOW. */
  up: Moment;
  /** From which a right game counts it: `down`, or `up` in a game that waits for the release. */
  at: Moment;
  /** The last edge. */
  end: Moment;
  low: Span;
  /** What a right game makes of it. `unplayed`: the bench did not play all of it. */
  counts: 'once' | 'never' | 'maybe' | 'unplayed';
}

/** A host that plays the edges itself may be this late. */
const LATEST_US = 50e3;

function countOf(low: Span, { debounce }: GameProfile): PlayedPress['counts'] {
  if (!debounce || low.us - low.errorUs >= debounce.acceptUs) return 'once';
  return low.us + low.errorUs <= debounce.ignoreUs ? 'never' : 'maybe';
}

/** Pairs what the player asked for with the edges that the bench reported. */
export function readPresses(
  gestures: EventOf<'gesture'>[],
  edges: EventOf<'button'>[],
  profile: GameProfile,
  clock: Clock,
): PlayedPress[] {
  const sorted = edges.toSorted((a, b) => a.us - b.us);
  let next = 0;
  return gestures.map(({ kind, signal, edgesUs, pace = 0 }) => {
    const colour = colourOf(signal) ?? 0;
    const dueUs = edgesUs[0] ?? 0;
    const slackUs = (edge: EventOf<'button'>): number => 1000 + (edge.errorUs ?? 0);
    const isEarlier = (edge?: EventOf<'button'>): boolean =>
      !!edge && edge.us + slackUs(edge) < dueUs;
    while (isEarlier(sorted[next])) next++;
    const played = sorted.slice(next, next + edgesUs.length);
    const isWhole =
      played.length === edgesUs.length &&
      played.every(
        (edge, index) =>
          edge.signal === signal &&
          edge.pressed === (index % 2 === 0) &&
          edge.us <= (edgesUs[index] ?? 0) + LATEST_US + slackUs(edge),
      );
    if (isWhole) next += played.length;

    const moments = isWhole ? played.map(momentOf) : edgesUs.map((us) => momentOf({ us }));
    const edge = (index: number): Moment => moments.at(index) as Moment;
    const lowUs = (index: number): number => edge(index + 1).us - edge(index).us;
    let longest = 0;
    for (let index = 2; index + 1 < moments.length; index += 2) {
      if (lowUs(index) > lowUs(longest)) longest = index;
    }
    const [down, up] = [edge(longest), edge(longest + 1)];
    const low = clock(down, up);
    const counts = isWhole ? countOf(low, profile) : 'unplayed';
    const at = profile.onRelease ? up : down;
    return { kind, colour, pace, start: edge(0), down, up, at, end: edge(-1), low, counts };
  });
}
