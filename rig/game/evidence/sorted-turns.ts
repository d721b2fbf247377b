// Sorts the turns by what each tried, so that a check reads only its own. That is evidence, which comes
// before any check: nothing here knows a status or names a mistake.
import type { GameProfile } from '../profile/profile.ts';
import type { Turn } from './played.ts';

/** The one thing that a turn tried. */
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
  /** False where it went wrong, and so did plain presses at its length: it then shows nothing of its topic. */
  hasControl: boolean;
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

/** `modelled` are the turns that went wrong by their colours alone, as a model of that slip shows. */
export function sortTurns(turns: Turn[], profile: GameProfile, modelled: Turn[]): SortedTurn[] {
  const others = turns.filter((turn) => !modelled.includes(turn));
  const plain = others.filter((turn) => topicOf(turn) === 'right');
  const [unfit, repeated] = [unfitPaces(plain), repeatedPresses(plain)];
  const byPace = plain.filter(
    (turn) =>
      profile.debounce && isFaulty(turn) && (unfit.has(paceOf(turn)) || repeated.includes(turn)),
  );
  const isControl = (control: Turn, turn: Turn): boolean =>
    control.sequence.length <= turn.sequence.length &&
    (!byPace.includes(control) || paceOf(control) === paceOf(turn));
  const failedControls = plain.filter(isFaulty);
  const losesWrongly = others.some((turn) => topicOf(turn) === 'wrong' && isFaulty(turn));

  return turns.map((turn): SortedTurn => {
    const { outcome, due, presses } = turn;
    const topic = byPace.includes(turn) ? 'pace' : topicOf(turn);
    if (modelled.includes(turn)) {
      const answer = { topic: due === 'lost' ? 'wrong' : 'right', hasControl: true } as const;
      return { ...turn, ...answer, outcome: topic === 'timeout' ? 'ignored' : outcome };
    }
    const needsControl =
      isFaulty(turn) && !plain.includes(turn) && presses.length > 0 && outcome !== 'counted-glitch';
    const failsAnyway =
      failedControls.some((control) => isControl(control, turn)) ||
      (topic === 'short' && due === 'lost' && losesWrongly);
    return { ...turn, topic, hasControl: !(needsControl && failsAnyway) };
  });
}
