import type { GameProfile } from '../profile/profile.ts';
import type { Turn } from './turns.ts';

/** The one thing that a turn is evidence for, so that a mistake is counted in one place. */
export type Topic =
  | 'right'
  | 'wrong'
  | 'bounce'
  | 'short'
  | 'rapid'
  | 'hold'
  | 'glitch'
  /** Clean presses that failed, though the same answer works at another pace. */
  | 'pace'
  | 'timeout';

export interface SortedTurn extends Turn {
  topic: Topic;
}

const isFaulty = ({ outcome }: Turn): boolean => outcome !== 'as-due';
const paceOf = ({ presses }: Turn): number => presses[0]?.pace ?? 0;
const longest = (turns: Turn[]): number =>
  Math.max(0, ...turns.map(({ sequence }) => sequence.length));

function topicOf({ presses, counted, due, outcome }: Turn): Topic {
  if (outcome === 'timed-out' || outcome === 'never-timed-out') return 'timeout';
  // Holding the press that ends the turn tries nothing: a second count would come too late.
  const harsh = presses.findLast(
    (press) =>
      !['press', 'trial'].includes(press.kind) &&
      !(press.kind === 'hold' && due && press === counted.at(-1)),
  );
  if (!harsh) return due === 'lost' ? 'wrong' : 'right';
  return harsh.kind === 'rattle' ? 'glitch' : (harsh.kind as Topic);
}

/** A pace is unfit if another one got further with no fault at all. */
function unfitPaces(plain: Turn[]): Set<number> {
  const paces = [...new Set(plain.map(paceOf))];
  const at = (pace: number): Turn[] => plain.filter((turn) => paceOf(turn) === pace);
  const fit = paces.map(at).filter((turns) => !turns.some(isFaulty));
  const covers = (good: Turn[], bad: Turn[]): boolean =>
    longest(good) > longest(bad) &&
    bad.every(({ sequence }) =>
      sequence.every((colour) => good.some((turn) => turn.sequence.includes(colour))),
    );
  return new Set(
    paces.filter((pace) => fit.some((good) => covers(good, at(pace).filter(isFaulty)))),
  );
}

/** One press that answers a whole run of its colour, and never two colours, was counted again. */
function repeatedPresses(turns: Turn[]): Turn[] {
  const early = turns.filter(({ outcome }) => outcome === 'won-early');
  const isRun = ({ sequence, counted }: Turn): boolean =>
    new Set(sequence.slice(counted.length - 1)).size === 1;
  return early.every(isRun) ? early : [];
}

/**
 * A turn that went wrong is put down to what sets it apart from those that went right. Where plain
 * presses fail too, a harsh turn that failed shows nothing more, and is left out.
 */
export function sortTurns(turns: Turn[], profile: GameProfile, modelled: Turn[]): SortedTurn[] {
  // A turn that a slip's model accounts for is no evidence against the debounce or the timeout.
  const bySlip = modelled.map((turn): SortedTurn => {
    const outcome = ['timed-out', 'never-timed-out'].includes(turn.outcome)
      ? 'ignored'
      : turn.outcome;
    return { ...turn, outcome, topic: turn.due === 'lost' ? 'wrong' : 'right' };
  });
  const others = sortByPresses(
    turns.filter((turn) => !modelled.includes(turn)),
    profile,
  );
  return [...bySlip, ...others].sort((a, b) => a.round.turnUs - b.round.turnUs);
}

function sortByPresses(turns: Turn[], profile: GameProfile): SortedTurn[] {
  const sorted = turns.map((turn) => ({ ...turn, topic: topicOf(turn) }));
  if (profile.debounce) {
    const plain = sorted.filter(({ topic }) => topic === 'right');
    const [unfit, repeated] = [unfitPaces(plain), repeatedPresses(plain)];
    for (const turn of plain.filter(isFaulty)) {
      if (unfit.has(paceOf(turn)) || repeated.includes(turn)) turn.topic = 'pace';
    }
  }

  const faults = (topic: Topic): Turn[] =>
    sorted.filter((turn) => turn.topic === topic && isFaulty(turn));
  const shortestFault = Math.min(...faults('right').map(({ sequence }) => sequence.length));
  const hasPaceFault = (turn: Turn): boolean =>
    faults('pace').some(
      (fault) => paceOf(fault) === paceOf(turn) && fault.sequence.length <= turn.sequence.length,
    );
  return sorted.filter((turn) => {
    if (!isFaulty(turn) || ['right', 'pace'].includes(turn.topic)) return true;
    if (turn.presses.length === 0 || turn.outcome === 'counted-glitch') return true;
    if (turn.topic === 'short' && turn.due === 'lost' && faults('wrong').length > 0) return false;
    return turn.sequence.length < shortestFault && !hasPaceFault(turn);
  });
}
