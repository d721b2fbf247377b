import { atRound, type GameProfile } from '../profile/profile.ts';
import type { GameLine } from './console-log.ts';
import { coloursOf } from './flashes.ts';
import { flashDueUs, type Playback, readPlayback, readSequence } from './playback.ts';
import type { Heard, Segment } from './segments.ts';

/** What a round showed the player. */
export interface Shown extends Playback {
  /** How many flashes it should have. */
  length: number;
  /** The colours, where the playback can be read as that many. */
  sequence?: number[];
  turnUs: number;
  /** The turn's line came before the playback had all of its flashes. */
  cameEarly: boolean;
}

/** What has been read of a boot. */
type Seen = Pick<Heard, 'lights' | 'strokes'> & { segments: Segment[] };

/** A loop that runs too far shows more than the game asks for. Its first round is then won before every flash is answered. */
function showsTooMany(game: GameProfile, { lights, strokes, segments: [first] }: Seen): boolean {
  if (first?.answer?.kind !== 'roundOk') return false;
  const { start, index, answer } = first;
  const presses = strokes.filter(({ fromUs }) => fromUs > start.us && fromUs <= answer.us);
  const untilUs = presses[0]?.fromUs ?? start.us;
  const { flashes } = readPlayback(atRound(game, index), lights, { start, untilUs, length: index });
  return presses.length === index && flashes.length > index;
}

/** Reads a round's playback up to its turn's line, or else up to `untilUs`. */
export function readShown(
  game: GameProfile,
  seen: Seen,
  { start, index, play, lit }: Segment,
  { turnLine, untilUs }: { turnLine?: GameLine; untilUs: number },
): Shown {
  if (lit) {
    const { flashes, leftOn, stillUs, length } = lit;
    const sequence = flashes.length === length ? coloursOf(flashes) : undefined;
    return { flashes, leftOn, length, sequence, turnUs: stillUs, cameEarly: false };
  }
  const profile = atRound(game, index);
  const { leadInUs, flashOffUs } = profile.timing;
  const read = (us: number): Playback =>
    readPlayback(profile, seen.lights, { start, untilUs: us, length: index });
  const untilLine = turnLine && read(turnLine.us);
  const cameEarly =
    !!untilLine && untilLine.flashes.length < Math.min(index, play?.number ?? index);
  const { flashes, leftOn } = untilLine && !cameEarly ? untilLine : read(untilUs);
  // A sketch that miscounts in one way is believed in the other.
  const length = flashes.length === play?.number && flashes.length > 0 ? flashes.length : index;
  const darkUs = flashes.at(-1)?.off?.us;
  const turnUs =
    turnLine?.us ??
    (darkUs === undefined ? start.us + flashDueUs(profile, length) : darkUs + flashOffUs);
  const asked =
    flashes.length > length && showsTooMany(game, seen) ? flashes.slice(0, length) : flashes;
  const sequence = readSequence(asked, length, { fromUs: start.us + leadInUs, turnUs });
  return { flashes, leftOn, length, sequence, turnUs, cameEarly };
}
