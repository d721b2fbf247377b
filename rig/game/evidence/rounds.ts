import type { GameLine } from '../reader/console-log.ts';
import { lastRound } from '../draws.ts';
import type { Light } from '../reader/lights.ts';
import type { Moment } from '../../trace/moment.ts';
import { flashDueUs } from '../reader/playback.ts';
import { readShown } from '../reader/shown.ts';
import type { GameProfile } from '../profile/profile.ts';
import type { Boot } from './boots.ts';
import type { Press } from './presses.ts';
import { bestOf, ENDINGS, lossDuring, type Segment } from '../reader/segments.ts';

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
  flashes: Light[];
  /** LEDs from before the round that were still lit in its playback. */
  leftOn: Light[];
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
  profile: GameProfile,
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
  profile: GameProfile,
  segment: Segment,
  place: { game: number; endUs: number; nextIndex?: number },
): Round {
  const { game, endUs, nextIndex } = place;
  const { start, play, index } = segment;
  const isLast = nextIndex === undefined;
  const lines = isLast ? withoutEarlyGuesses(segment, endUs) : segment.lines;
  const presses = boot.presses.filter(
    (press) => press.start.us >= start.us && press.start.us < endUs,
  );
  const ending = endingOf(lines, isLast ? undefined : nextIndex > 1, endUs, profile);
  const [turnLine] = bestOf(lines, 'turn');

  const playedUs = Math.min(presses[0]?.start.us ?? endUs, ending?.line?.us ?? endUs);
  const shown = readShown(profile, boot.lights, segment, { turnLine, untilUs: playedUs });
  const { flashes, leftOn, length, turnUs, cameEarly } = shown;
  const nominalUs = start.us + flashDueUs(profile, length);
  const hasEnded = turnLine
    ? !cameEarly
    : !profile.lines.turn && flashes.length >= length && endUs > turnUs;
  const wasShown =
    hasEnded || playedUs < endUs || !isLast || endUs > Math.max(turnUs, nominalUs) + OVERDUE_US;
  const sequence = wasShown ? shown.sequence : undefined;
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
    !!lossDuring(boot, start.us - CLEAR_US, endUs, 'console', 'outputs') ||
    boot.presses.some(isInTheWay)
  );
}

/** The rounds of one boot that can be judged, up to `endUs`. Its games are numbered on from `games`. */
export function readRounds(
  boot: Boot,
  profile: GameProfile,
  games: number,
  endUs: number,
): Round[] {
  const { segments } = boot;
  let game = games;
  const rounds = segments.map((segment, at) => {
    const { index } = segment;
    if (index === 1 || at === 0) game++;
    const place = {
      game,
      endUs: segments[at + 1]?.start.us ?? endUs,
      nextIndex: segments[at + 1]?.index,
    };
    const round = readRound(boot, profile, segment, place);
    const isFree = profile.winLength === undefined && index > lastRound(profile);
    return isFree || isSpoilt(round) ? undefined : round;
  });
  return rounds.flatMap((round, at) =>
    round ? [Object.assign(round, { previous: rounds[at - 1], next: rounds[at + 1] })] : [],
  );
}
