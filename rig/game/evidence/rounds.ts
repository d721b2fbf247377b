import type { GameLine } from '../reader/console-log.ts';
import { lastRound } from '../draws.ts';
import { flashDueUs } from '../reader/playback.ts';
import { readShown } from '../reader/shown.ts';
import { atRound, type GameProfile } from '../profile/profile.ts';
import type { GameRound, TurnEnding } from './played.ts';
import type { Boot } from './boots.ts';
import { endingByLights } from './by-lights.ts';
import type { PlayedPress } from './presses.ts';
import { bestOf, ENDINGS, lossDuring, type Segment } from '../reader/segments.ts';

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
): TurnEnding | undefined {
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
  place: { game: number; endUs: number; next?: Segment },
): GameRound {
  const { game, endUs, next } = place;
  const { start, play, index, lit } = segment;
  const isLast = next === undefined;
  const lines = isLast ? withoutEarlyGuesses(segment, endUs) : segment.lines;
  const presses = boot.presses.filter(
    (press) => press.start.us >= start.us && press.start.us < endUs,
  );
  const ending = lit ? undefined : endingOf(lines, next && next.index > 1, endUs, profile);
  const [turnLine] = bestOf(lines, 'turn');

  const playedUs = Math.min(presses[0]?.start.us ?? endUs, ending?.line?.us ?? endUs);
  const shown = readShown(profile, boot, segment, { turnLine, untilUs: playedUs });
  const { flashes, length, turnUs, cameEarly } = shown;
  const nominalUs = start.us + flashDueUs(atRound(profile, index), length);
  const hasEnded = turnLine
    ? !cameEarly
    : !profile.lines.turn && flashes.length >= length && endUs > turnUs;
  const wasShown =
    !!lit ||
    hasEnded ||
    playedUs < endUs ||
    !isLast ||
    endUs > Math.max(turnUs, nominalUs) + OVERDUE_US;
  const sequence = wasShown ? shown.sequence : undefined;
  const name = `Round ${index}${game > 1 ? ` of game ${game}` : ''}`;
  const round = {
    ...shown,
    name,
    game,
    index,
    boot,
    start,
    endUs,
    play,
    lines,
    wasShown,
    sequence,
    turnLine,
    presses,
    ending,
    isLast,
    wasUnasked: lit?.wasUnasked ?? false,
  };
  if (!lit) return round;
  const after = next && { start: next.start, goesOn: next.index > 1 && !next.lit?.wasUnasked };
  return { ...round, ending: endingByLights(round, after, profile) };
}

/** Whether lost evidence, or the player's own hand, leaves the round unfit to judge. */
function isSpoilt({ boot, start, endUs, turnUs }: GameRound, { lit }: Segment): boolean {
  const isInTheWay = (press: PlayedPress): boolean =>
    press.kind === 'nudge' && press.end.us > start.us - CLEAR_US && press.start.us < turnUs;
  return (
    !!lossDuring(boot, (lit?.fromUs ?? start.us) - CLEAR_US, endUs, 'console', 'outputs') ||
    boot.presses.some(isInTheWay)
  );
}

/** After a lab's only game, what looks like a first round and takes no answer may be the end of a show. */
function isLastShow(round: GameRound, { lit }: Segment, { oneGame }: GameProfile): boolean {
  return !!oneGame && !!lit && round.index === 1 && round.isLast && !round.ending?.sign;
}

/** The rounds of one boot that can be judged, up to `endUs`. Its games are numbered on from `games`. */
export function readRounds(
  boot: Boot,
  profile: GameProfile,
  games: number,
  endUs: number,
): GameRound[] {
  const { segments } = boot;
  let game = games;
  const rounds = segments.map((segment, at) => {
    const { index, lit } = segment;
    if (index === 1 || at === 0 || lit?.wasUnasked) game++;
    const next = segments[at + 1];
    const round = readRound(boot, profile, segment, { game, endUs: next?.start.us ?? endUs, next });
    const isFree = profile.winLength === undefined && index > lastRound(profile);
    return isFree || isSpoilt(round, segment) || (at > 0 && isLastShow(round, segment, profile))
      ? undefined
      : round;
  });
  return rounds.flatMap((round, at) =>
    round
      ? [
          Object.assign(round, {
            previous: round.wasUnasked ? undefined : rounds[at - 1],
            next: rounds[at + 1],
          }),
        ]
      : [],
  );
}
