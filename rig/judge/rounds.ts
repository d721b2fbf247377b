import type { GameLine } from '../game/console-log.ts';
import { lastRound } from '../game/draws.ts';
import type { Glow } from '../game/lights.ts';
import type { Moment } from '../game/moment.ts';
import { indexAfter, lengthOf } from '../game/place-in-game.ts';
import { flashDueUs, readPlayback, readSequence } from '../game/playback.ts';
import type { Profile } from '../profile/profile.ts';
import { type Boot, lossDuring } from './boots.ts';
import type { Press } from './presses.ts';
import { bestOf, ENDINGS, type Segment } from './segments.ts';

/** How a turn ended. Where the sketch printed no line for it, the next round tells. */
export interface Ending {
  won: boolean;
  line?: GameLine;
  us: number;
}

export interface Round {
  /** `Round 3`, or `Round 3 of game 2`. */
  name: string;
  /** Counts the games of the whole run, from 1. */
  game: number;
  /** Its place in its game, from 1. */
  index: number;
  boot: Boot;
  start: Moment;
  /** The start of the next round, or the last that was seen of a running sketch. */
  endUs: number;
  /** The line that opens it, if the sketch printed one. */
  play?: GameLine;
  /** The game's lines after that, up to the next round. */
  lines: GameLine[];
  /** How many flashes it should have. */
  length: number;
  flashes: Glow[];
  /** LEDs from before the round that were still lit in its playback. */
  leftOn: Glow[];
  /** Whether the rig watched the playback to its end. */
  wasShown: boolean;
  /** The colours shown, where the playback can be read. */
  sequence?: number[];
  turnLine?: GameLine;
  turnUs: number;
  presses: Press[];
  ending?: Ending;
  /** The rounds beside it on the same boot, where the rig has their evidence whole. */
  previous?: Round;
  next?: Round;
  /** Nothing follows it on this boot. */
  isLast: boolean;
}

/** A line that has not come this long after it was due is missing. */
export const OVERDUE_US = 1e6;
/** No button may be down this close to a round's start. */
const CLEAR_US = 100e3;

/** At the end of the evidence, the exact line may still have been on its way. */
function withoutEarlyGuesses({ lines }: Segment, endUs: number): GameLine[] {
  return lines.filter(
    ({ likeness, us }) =>
      likeness === 'exact' || (likeness === 'close' ? us + CLEAR_US : Infinity) < endUs,
  );
}

function endingOf(
  lines: GameLine[],
  goesOn: boolean | undefined,
  nextUs: number,
  profile: Profile,
): Ending | undefined {
  const { roundGapUs = 0, restartUs = 0 } = profile.timing;
  const isDue = goesOn !== true || profile.lines.roundOk !== undefined;
  const [line] = bestOf(
    isDue ? lines : lines.filter(({ likeness }) => likeness === 'exact'),
    ...ENDINGS,
  );
  if (line) return { won: line.kind !== 'gameOver', line, us: line.us };
  if (goesOn === undefined) return undefined;
  return { won: goesOn, us: nextUs - roundGapUs - (goesOn ? 0 : restartUs) };
}

function readRound(
  boot: Boot,
  profile: Profile,
  segment: Segment,
  place: { game: number; index: number; endUs: number; nextIndex?: number },
): Round {
  const { game, index, endUs, nextIndex } = place;
  const { start, play } = segment;
  const isLast = nextIndex === undefined;
  const lines = isLast ? withoutEarlyGuesses(segment, endUs) : segment.lines;
  const presses = boot.presses.filter(
    (press) => press.start.us >= start.us && press.start.us < endUs,
  );
  const ending = endingOf(lines, isLast ? undefined : nextIndex > 1, endUs, profile);
  const [turnLine] = bestOf(lines, 'turn');

  const playedUs = Math.min(presses[0]?.start.us ?? endUs, ending?.line?.us ?? endUs);
  const read = (untilUs: number): ReturnType<typeof readPlayback> =>
    readPlayback(profile, boot.lights, { start, untilUs, length: index });
  const untilLine = turnLine && read(turnLine.us);
  const cameEarly = untilLine && untilLine.flashes.length < Math.min(index, play?.number ?? index);
  const { flashes, leftOn } = untilLine && !cameEarly ? untilLine : read(playedUs);
  const length = lengthOf(index, play?.number, flashes.length);
  const darkUs = flashes.at(-1)?.off?.us;
  const nominalUs = start.us + flashDueUs(profile, length);
  const turnUs =
    turnLine?.us ?? (darkUs === undefined ? nominalUs : darkUs + profile.timing.flashOffUs);
  const hasEnded = turnLine
    ? !cameEarly
    : !profile.lines.turn && flashes.length >= length && endUs > turnUs;
  const wasShown =
    hasEnded || playedUs < endUs || !isLast || endUs > Math.max(turnUs, nominalUs) + OVERDUE_US;
  const sequence = wasShown
    ? readSequence(flashes, length, { fromUs: start.us + profile.timing.leadInUs, turnUs })
    : undefined;
  const name = `Round ${index}${game > 1 ? ` of game ${game}` : ''}`;
  return {
    name,
    game,
    index,
    boot,
    start,
    endUs,
    play,
    lines,
    length,
    flashes,
    leftOn,
    wasShown,
    sequence,
    turnLine,
    turnUs,
    presses,
    ending,
    isLast,
  };
}

/** Whether lost evidence, or the player's own hand, leaves the round unfit to judge. */
function isSpoilt({ boot, start, endUs, turnUs }: Round): boolean {
  const isInTheWay = (press: Press): boolean =>
    press.kind === 'nudge' && press.end.us > start.us - CLEAR_US && press.start.us < turnUs;
  return (
    !!lossDuring(boot, start.us - CLEAR_US, endUs, 'console', 'leds') ||
    boot.presses.some(isInTheWay)
  );
}

/** The rounds of one boot that can be judged, up to `endUs`. Its games are numbered on from `games`. */
export function readRounds(
  boot: Boot,
  segments: Segment[],
  profile: Profile,
  games: number,
  endUs: number,
): Round[] {
  const indexes: number[] = [];
  for (const [at, { play, start }] of segments.entries()) {
    const earlier = segments[at - 1];
    const isKnown = !lossDuring(boot, earlier?.start.us ?? boot.reset.us, start.us, 'console');
    const lines = bestOf(earlier?.lines ?? [], ...ENDINGS).filter(
      ({ likeness }) => likeness !== 'loose',
    );
    const after = earlier && { index: indexes[at - 1] ?? 0, printed: earlier.play?.number, lines };
    if (after && isKnown) indexes.push(indexAfter(after, play?.number));
    else indexes.push(boot.sawStart && isKnown ? 1 : Math.max(play?.number ?? 1, 1));
  }

  let game = games;
  const rounds = segments.map((segment, at) => {
    const index = indexes[at] ?? 1;
    if (index === 1 || at === 0) game++;
    const place = {
      game,
      index,
      endUs: segments[at + 1]?.start.us ?? endUs,
      nextIndex: indexes[at + 1],
    };
    const round = readRound(boot, profile, segment, place);
    const isFree = profile.winLength === undefined && index > lastRound(profile);
    return isFree || isSpoilt(round) ? undefined : round;
  });
  return rounds.flatMap((round, at) =>
    round ? [Object.assign(round, { previous: rounds[at - 1], next: rounds[at + 1] })] : [],
  );
}
