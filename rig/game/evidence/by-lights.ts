// How a turn ended, where no line need say so: the next playback tells how, and the first light when.
import type { Moment } from '../../lab/checks.ts';
import { type GameProfile, longestPauseUs } from '../profile/profile.ts';
import { withoutEcho } from '../reader/echoes.ts';
import { coloursOf } from '../reader/flashes.ts';
import type { Lighting } from '../reader/lights.ts';
import { bestOf, ENDINGS } from '../reader/segments.ts';
import type { TurnEnding, GameRound, TurnOutcome, Turn } from './played.ts';

type Unended = Omit<GameRound, 'ending'>;

/** The lights from the turn's last press, its echo aside, up to the next playback or press. */
export function lightsAfter({ boot, presses, turnUs, endUs }: Unended): Lighting[] {
  const last = presses.findLast(({ kind }) => kind !== 'nudge');
  const fromUs = last?.start.us ?? turnUs;
  const later = [...presses, ...boot.starts].filter(({ start }) => start.us > fromUs);
  const toUs = Math.min(endUs, ...later.map(({ start }) => start.us));
  const lights = boot.lights
    .between(fromUs, toUs)
    .filter(({ on }) => on.us >= fromUs && on.us < toUs);
  return withoutEcho(lights, last && { ...last, fromUs, toUs: last.end.us });
}

/** `next` is the start of the round that followed, and whether it belongs to the same game. */
export function endingByLights(
  round: Unended,
  next: { start: Moment; goesOn: boolean } | undefined,
  profile: GameProfile,
): TurnEnding | undefined {
  const { boot, presses, flashes, index, turnUs, endUs } = round;
  const answer = presses.filter(({ kind, counts }) => kind !== 'nudge' && counts === 'once');
  const wasRight = answer.map(({ colour }) => colour).join() === coloursOf(flashes).join();
  const [line] = bestOf(round.lines, ...ENDINGS);
  const isWin = wasRight && index === profile.winLength;
  const stillUs = answer.at(-1)?.end.us ?? turnUs;
  const start = boot.starts.find((press) => press.start.us > stillUs && press.start.us < endUs);
  const nudge = presses.find(({ kind }) => kind === 'nudge');
  const sign = lightsAfter(round)[0]?.on ?? (start || nudge ? undefined : next?.start);
  if (line && line.us > (start?.start.us ?? Infinity)) return undefined;
  if (line) return { won: line.kind !== 'gameOver', line, us: line.us, sign };

  if (next) {
    // A game that went on only after more presses had not ended the turn.
    if (next.goesOn ? (start ?? nudge) : nudge && !sign) return undefined;
    return { won: isWin || next.goesOn, us: sign?.us ?? start?.start.us ?? next.start.us, sign };
  }
  // One that takes not even the right answer any more is over.
  const lastUs = presses.at(-1)?.end.us ?? turnUs;
  const isOver = (isWin || (nudge && !wasRight)) && endUs > lastUs + longestPauseUs(profile);
  return isOver ? { won: isWin, us: sign?.us ?? (nudge?.start.us ?? endUs) - 1, sign } : undefined;
}

/** From the last press, or the start of a turn with none, to the line or the light that showed its end. */
export function lagUs({ ending, presses, round }: Omit<Turn, 'outcome'>): number | undefined {
  const sign = ending?.line ?? ending?.sign;
  return sign && sign.us - (presses.at(-1)?.down.us ?? round.turnUs);
}

/** Whether the end of the turn showed before its last button was let go. */
export function endsWhileHeld({ ending, presses }: Turn): boolean {
  const [sign, press] = [ending?.line ?? ending?.sign, presses.at(-1)];
  return !!sign && !!press && sign.us + sign.errorUs < press.up.us - press.up.errorUs;
}

/** `idleLagUs` is the lag of a turn with no press. A loss that comes as late was the timeout's doing. */
export function outcomeByLights(
  turn: Omit<Turn, 'outcome'> & { ending: TurnEnding },
  idleLagUs: number | undefined,
  { timing: { timeoutUs } }: GameProfile,
): TurnOutcome {
  const { due, ending, presses } = turn;
  const [last, lag] = [presses.at(-1), lagUs(turn)];
  if (due) {
    const soonestUs = Math.max((idleLagUs ?? NaN) - (timeoutUs ?? NaN) / 2, (timeoutUs ?? NaN) / 2);
    if (!ending.won && (lag ?? 0) > soonestUs) return 'ignored';
    if (ending.won === (due === 'won')) return 'as-due';
    return due === 'lost' ? 'accepted-wrong' : 'rejected';
  }
  if (!last) return ending.won || timeoutUs === undefined ? 'unprompted' : 'timed-out';
  if (!ending.won && (lag ?? Infinity) > (timeoutUs ?? Infinity) / 4) return 'timed-out';
  if (last.counts === 'never') return 'counted-glitch';
  return ending.won ? 'won-early' : 'rejected';
}
