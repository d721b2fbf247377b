// Models of a game with one slip in how it takes an answer. A slip is believed only if its model,
// given the presses that were played, does what the board did, and a right game's does not.
import { orderings } from '../../common/lists.ts';
import { isShownAgain, type Turn } from './played.ts';

type Answer = 'won' | 'lost' | undefined;

/** What a game remembers between presses. */
interface Memory {
  sequence: number[];
  /** How many presses it has taken in this turn. */
  taken: number;
  /** How many it took in the turn before, and whether that won its round. */
  before?: { taken: number; won: boolean };
  /** The last button that it saw, in any turn. */
  last?: number;
  /** That button lost a game. */
  lastLost: boolean;
  hasErred: boolean;
}

/** `unknown`: the turn ends, and the model cannot say how, as when the game compares with a colour that it has not shown. */
type Model = (colour: number, memory: Memory) => Answer | 'unknown';

const next = (memory: Memory): Answer =>
  ++memory.taken >= memory.sequence.length ? 'won' : undefined;
const isRight = (colour: number, { sequence, taken }: Memory): boolean =>
  colour === sequence[taken];
const right: Model = (colour, memory) => (isRight(colour, memory) ? next(memory) : 'lost');

/** A game that does not look at the colour of some presses. */
const unchecked =
  (when: (memory: Memory) => boolean): Model =>
  (colour, memory) =>
    when(memory) ? next(memory) : right(colour, memory);

/** A game whose place in the sequence stays where the last turn left it. */
const carried =
  (when: (won: boolean) => boolean): Model =>
  (colour, memory) => {
    if (memory.before && when(memory.before.won)) memory.taken += memory.before.taken;
    memory.before = undefined;
    return memory.taken >= memory.sequence.length ? 'unknown' : right(colour, memory);
  };

const deafToRepeat =
  (when: (memory: Memory) => boolean): Model =>
  (colour, memory) =>
    colour === memory.last && when(memory) ? undefined : right(colour, memory);

export const SLIPS = {
  'any-colour': unchecked(() => true),
  'wrong-ignored': (colour, memory) => (isRight(colour, memory) ? next(memory) : undefined),
  'last-unchecked': unchecked(({ taken, sequence }) => taken === sequence.length - 1),
  'last-unchecked-later': unchecked(
    ({ taken, sequence }) => taken > 0 && taken === sequence.length - 1,
  ),
  'only-first-checked': unchecked(({ taken }) => taken > 0),
  'only-last-checked': unchecked(({ taken, sequence }) => taken < sequence.length - 1),
  'checked-at-end': (colour, memory) => {
    memory.hasErred ||= !isRight(colour, memory);
    return next(memory) && (memory.hasErred ? 'lost' : 'won');
  },
  'wins-early': (colour, memory) =>
    right(colour, memory) ?? (memory.taken >= memory.sequence.length - 1 ? 'won' : undefined),
  'needs-one-more': (colour, memory) =>
    memory.taken >= memory.sequence.length
      ? 'unknown'
      : right(colour, memory) === 'lost'
        ? 'lost'
        : undefined,
  'compares-first': (colour, memory) => (colour === memory.sequence[0] ? next(memory) : 'lost'),
  'compares-newest': (colour, memory) =>
    colour === memory.sequence.at(-1) ? next(memory) : 'lost',
  'index-kept-after-win': carried((won) => won),
  'index-kept-after-loss': carried((won) => !won),
  'index-kept': carried(() => true),
  'right-press-loses': (colour, memory) => right(colour, memory) ?? 'lost',
  'repeat-ignored': deafToRepeat(() => true),
  'repeat-ignored-in-turn': deafToRepeat(({ taken }) => taken > 0),
  'repeat-ignored-in-new-turn': deafToRepeat(({ taken }) => taken === 0),
  'repeat-ignored-in-new-game': deafToRepeat(({ sequence }) => sequence.length === 1),
  'losing-button-ignored': deafToRepeat(({ lastLost }) => lastLost),
  'no-button-read': () => undefined,
} satisfies Record<string, Model>;

export type Slip = keyof typeof SLIPS;

/** How the board took a turn's presses. A timeout is no answer to them. */
function observed({ outcome, ending, round }: Turn): Answer | 'shown-again' {
  if (!ending?.line && isShownAgain(round)) return 'shown-again';
  const isSilence = ['timed-out', 'never-timed-out', 'ignored', 'unprompted'].includes(outcome);
  return isSilence || !ending ? undefined : ending.won ? 'won' : 'lost';
}

/** For each turn, whether the model does what the board did. Undefined where it cannot say. */
function replay(turns: Turn[], model: Model): (boolean | undefined)[] {
  let earlier: { turn: Turn; memory: Memory } | undefined;
  return turns.map((turn) => {
    const follows = earlier && earlier.turn.round === turn.round.previous ? earlier : undefined;
    const before = follows && { taken: follows.memory.taken, won: !!follows.turn.ending?.won };
    const memory: Memory = {
      sequence: turn.sequence,
      taken: 0,
      before,
      last: follows?.memory.last,
      lastLost: follows?.memory.lastLost ?? false,
      hasErred: false,
    };
    let [answer, presses]: [ReturnType<Model>, number] = [undefined, 0];
    for (const { colour } of turn.counted) {
      if (answer !== undefined) break;
      answer = model(colour, memory);
      memory.lastLost = answer === 'lost' || (memory.lastLost && colour === memory.last && !answer);
      memory.last = colour;
      presses++;
    }
    const nudge = turn.round.presses.findLast(({ kind }) => kind === 'nudge');
    if (nudge) [memory.last, memory.lastLost] = [nudge.colour, !turn.round.ending?.won];
    earlier = { turn, memory };
    if (turn.counted.length === 0) return undefined;
    if (answer === 'unknown') return observed(turn) ? undefined : false;
    return answer === observed(turn) && presses === turn.counted.length;
  });
}

/** Harsh presses may go wrong for a reason of their own, so only clean ones weigh. */
const isClean = ({ presses }: Turn): boolean =>
  presses.every(({ kind, low }) => kind === 'press' || (kind === 'hold' && low.us < 500e3));

export interface Fit {
  /** The turns that went wrong, and just as the model has it. */
  explained: Turn[];
  /** How many clean turns contradict it. */
  misses: number;
  /** How many turns it predicts to the letter. */
  hits: number;
}

function fitOf(turns: Turn[], model: Model, asRight: (boolean | undefined)[]): Fit {
  const agrees = replay(turns, model);
  return {
    explained: turns.filter((_, at) => asRight[at] === false && agrees[at] !== false),
    misses: turns.filter((turn, at) => isClean(turn) && agrees[at] === false).length,
    hits: agrees.filter(Boolean).length,
  };
}

/** The best of these models, if it accounts for the clean turns that a right game's does not. */
function best<Name>(
  turns: Turn[],
  models: [Name, Model][],
  mostMissed: number,
): (Fit & { name: Name })[] {
  const asRight = replay(turns, right);
  const wrong = turns.filter((turn, at) => isClean(turn) && asRight[at] === false).length;
  if (wrong === 0) return [];
  return models
    .map(([name, model]) => ({ name, ...fitOf(turns, model, asRight) }))
    .filter(({ misses, explained }) => misses <= wrong * mostMissed && explained.some(isClean))
    .sort((a, b) => a.misses - b.misses || b.hits - a.hits);
}

export function findSlip(turns: Turn[]): (Fit & { name: Slip }) | undefined {
  return best(turns, Object.entries(SLIPS) as [Slip, Model][], 0.15)[0];
}

/** The orders of the buttons that fit better than the right one: button `n` is taken for `order[n]`. */
export function findOrders(turns: Turn[], colours: number[]): number[][] {
  const models = orderings(colours).map((order): [number[], Model] => [
    order,
    (colour, memory) => right(order[colour] ?? colour, memory),
  ]);
  return best(turns, models, 0.5).map(({ name }) => name);
}
