import { lastRound } from '../draws.ts';
import { toleranceUs } from '../../lab/profiles.ts';
import type { GameProfile } from '../profile/profile.ts';
import { lossDuring } from '../reader/segments.ts';
import { lagUs, outcomeByLights } from './by-lights.ts';
import type { PlayedPress } from './presses.ts';
import type { GameRound, Turn, TurnOutcome } from './played.ts';
import { OVERDUE_US } from './rounds.ts';

/** A game that ends sooner than this after a press, or after the turn began, is answering it. */
const PROMPT_US = 150e3;

type Played = Omit<Turn, 'outcome'>;

function play(round: GameRound): Played | undefined {
  const nudgeUs = round.presses.find(({ kind }) => kind === 'nudge')?.start.us ?? Infinity;
  const ending = round.ending && round.ending.us < nudgeUs ? round.ending : undefined;
  // A line that the host stamped may seem to come before the press that caused it.
  const latestUs = ending ? Math.min(nudgeUs, ending.us + (ending.line?.errorUs ?? 0)) : nudgeUs;
  const presses = round.presses.filter(
    ({ kind, start }) => kind !== 'nudge' && start.us - start.errorUs < latestUs,
  );
  const lights = round.flashes.map(({ colour }) => colour);
  // A playback of the wrong length is the sequence after all, if the game takes it as the answer.
  const wasTaken =
    ending?.won &&
    lights.length > 0 &&
    presses.filter(({ counts }) => counts === 'once').length === lights.length;
  const sequence = round.sequence ?? (wasTaken ? lights : undefined);
  const isUnsure = ({ kind, counts, start }: PlayedPress): boolean =>
    counts === 'unplayed' || (counts === 'maybe' && kind !== 'trial') || start.us < round.turnUs;
  if (!sequence || presses.some(isUnsure)) return undefined;
  if (lossDuring(round.boot, round.turnUs, ending?.us ?? round.endUs, 'buttons')) return undefined;

  const last = presses.at(-1);
  const isCounted = (press: PlayedPress): boolean =>
    press.kind === 'trial'
      ? press === last && !!ending && ending.us < press.end.us + OVERDUE_US
      : press.counts === 'once';
  const counted: PlayedPress[] = [];
  for (const press of presses.filter(isCounted)) {
    const isRight = press.colour === sequence[counted.length];
    counted.push(press);
    if (!isRight || counted.length === sequence.length) {
      return { round, sequence, presses, counted, ending, due: isRight ? 'won' : 'lost' };
    }
  }
  return { round, sequence, presses, counted, ending };
}

/** The moments at which a sketch may have started its timer, the right one or not. */
function startsOf({ round, counted }: Played): number[] {
  const presses = [...(round.previous?.presses.slice(-1) ?? []), ...counted];
  return [round.turnUs, round.start.us, ...presses.map(({ at }) => at.us)];
}

/** Whether a timer that was started at one of these moments ran out here. */
function ranOut(
  startsUs: number[],
  us: number,
  timeoutsUs: number[],
  profile: GameProfile,
): boolean {
  const acceptUs = profile.debounce?.acceptUs ?? 0;
  return timeoutsUs.some((timeoutUs) => {
    // The raw clock will do, with room for its error: this only sorts the evidence.
    const slackUs = toleranceUs(profile, timeoutUs, true) + timeoutUs / 100;
    return startsUs.some(
      (fromUs) =>
        us - fromUs >= timeoutUs - slackUs && us - fromUs <= timeoutUs + slackUs + acceptUs,
    );
  });
}

function outcomeOf(
  turn: Played,
  timeoutsUs: number[],
  profile: GameProfile,
): TurnOutcome | undefined {
  const { round, presses, due, ending } = turn;
  const { timeoutUs, deafUs = 0 } = profile.timing;
  const last = presses.at(-1);
  const stillUs = last?.end.us ?? round.turnUs;
  if (!ending) {
    const waitedUs =
      (round.presses.find(({ kind }) => kind === 'nudge')?.start.us ?? round.endUs) - stillUs;
    if (due) return waitedUs > 2 * OVERDUE_US + deafUs ? 'ignored' : undefined;
    return timeoutUs !== undefined && waitedUs > timeoutUs * 1.25 ? 'never-timed-out' : undefined;
  }

  // A timeout that the press did not start again may run out soon after it, and is no answer to it.
  const isLate =
    timeoutUs !== undefined &&
    (ending.us - stillUs > timeoutUs / 2 ||
      (due === 'lost' &&
        ending.us > (last?.at.us ?? 0) + PROMPT_US &&
        ranOut(startsOf(turn), ending.us, timeoutsUs, profile)));
  if (due && !ending.won && isLate) return 'ignored';
  if (due && ending.won === (due === 'won')) return 'as-due';
  if (due === 'lost') return 'accepted-wrong';
  if (!last) return ending.won || timeoutUs === undefined ? 'unprompted' : 'timed-out';
  const isPrompt = due || timeoutUs === undefined || ending.us < stillUs + PROMPT_US;
  if (!ending.won && (!isPrompt || ranOut(startsOf(turn), ending.us, timeoutsUs, profile)))
    return 'timed-out';
  if (last.counts === 'never') return 'counted-glitch';
  return ending.won ? 'won-early' : 'rejected';
}

/** The turns that can be judged: the sequence is known, and so is all that was pressed. */
export function readTurns(rounds: GameRound[], profile: GameProfile): Turn[] {
  const played = rounds.flatMap((round) => play(round) ?? []);
  const idleUs = ({ presses, ending, round }: Played): number =>
    presses.length === 0 && ending ? ending.us - round.turnUs : NaN;
  // No timeout is over so soon after boot, so a button must read as pressed when it is not.
  const hasPhantom = played.some((turn) => !turn.round.previous && idleUs(turn) < PROMPT_US);
  const timeoutsUs = [profile.timing.timeoutUs ?? NaN, ...played.map(idleUs)].filter(
    (us) => us >= PROMPT_US,
  );

  // An end at a press is its answer, unless some turn ended too soon, and long after any edge.
  const runsOn = played.some(({ due, presses, ending, round }) => {
    const last = presses.at(-1);
    const sinceUs = (us = round.turnUs): number => (ending?.us ?? Infinity) - us;
    const isEarly = sinceUs(last?.down.us) < (profile.timing.timeoutUs ?? 0) * 0.9;
    const isMidHold =
      sinceUs(last?.down.us) >= PROMPT_US &&
      !!ending &&
      ranOut([round.turnUs], ending.us, timeoutsUs, profile);
    return !due && isEarly && (!last || sinceUs(last.end.us) >= PROMPT_US || isMidHold);
  });
  const timersUs = runsOn ? timeoutsUs : [];

  const [idleLagUs] = played.flatMap((turn) => (turn.presses.length === 0 && lagUs(turn)) || []);
  const outcomeIn = (turn: Played): TurnOutcome | undefined => {
    const { ending } = turn;
    if (hasPhantom && idleUs(turn) < PROMPT_US) return 'unprompted';
    if (profile.byLines || !ending) return outcomeOf(turn, timersUs, profile);
    return outcomeByLights({ ...turn, ending }, idleLagUs, profile);
  };

  return played.flatMap((turn): Turn[] => {
    const outcome = outcomeIn(turn);
    const isFree =
      profile.winLength === undefined &&
      turn.round.index >= lastRound(profile) &&
      turn.due === 'won';
    return outcome && (outcome === 'as-due' || !isFree) ? [{ ...turn, outcome }] : [];
  });
}
