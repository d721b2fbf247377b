import { colourName, type Profile } from '../profile/profile.ts';
import type { Gesture, Hand } from './hand.ts';
import type { ThresholdSearch } from './threshold-search.ts';

/** What to do with one turn. Each tries one thing, so that a failure has one cause. */
export interface Scenario {
  title: string;
  /** The goals of the plan that playing it meets. */
  goals: string[];
  gestures: Gesture[];
  /** From the start of the turn to the first gesture, where that matters. */
  waitUs?: number;
  /** What a right game does at the last gesture, or after it. */
  outcome: 'won' | 'lost' | 'timed-out';
}

export interface Turn {
  profile: Profile;
  hand: Hand;
  search: ThresholdSearch;
  sequence: number[];
}

/** Pauses, as shares of the timeout. */
const PAUSE_SHARE = 0.2;
const SLOW_SHARE = 0.75;
/** A generous time for one glitch and the wait for an answer to it. */
const TRY_US = 200e3;

const perColour = (goal: string, colours: number[]): string[] => [
  goal,
  ...colours.map((colour) => `${goal}:${colour}`),
];
const presses = (hand: Hand, colours: number[]): Gesture[] => colours.map((c) => hand.press(c));

export function rightAnswer({ hand, sequence }: Turn): Scenario {
  return { title: 'right answer', goals: [], gestures: presses(hand, sequence), outcome: 'won' };
}

/** Tries that may count are made at the last position, where a count ends the turn at once. */
function* tries({ profile, hand, search, sequence }: Turn): Generator<Scenario> {
  const { debounce, timing } = profile;
  const last = sequence.at(-1);
  if (!debounce || last === undefined) return;
  const room = Math.floor(((timing.timeoutUs ?? Infinity) * 0.7) / TRY_US);
  const atTheEnd = (title: string, goals: string[], tried: Gesture[]): Scenario => ({
    title,
    goals,
    gestures: [...presses(hand, sequence.slice(0, -1)), ...tried, hand.press(last)],
    outcome: 'won',
  });

  const colours = [...profile.colours.keys()];
  const groups = room >= 2 * colours.length ? [colours] : colours.map((colour) => [colour]);
  for (const group of groups) {
    const glitches = group.flatMap((colour) => [
      hand.low('glitch', colour, hand.atMost(debounce.ignoreUs)),
      hand.rattle(colour, debounce),
    ]);
    yield atTheEnd('glitches', perColour('glitch', group), glitches);
  }
  const trials = search
    .widthsUs(hand.atLeast(debounce.acceptUs))
    .map((widthUs) => hand.low('trial', last, widthUs));
  yield atTheEnd('ever longer presses', ['threshold'], trials.slice(0, room));
}

function* harshPresses({ profile: { debounce }, hand, sequence }: Turn): Generator<Scenario> {
  if (!debounce || sequence.length < 2) return;
  yield {
    title: 'bouncing presses',
    // A second count of the last press would fall outside the turn, and go unseen.
    goals: perColour('bounce', sequence.slice(0, -1)),
    gestures: sequence.map((colour) => hand.bounce(colour, debounce.bounceUs)),
    outcome: 'won',
  };
  yield {
    title: 'short presses',
    goals: perColour('short', sequence),
    gestures: sequence.map((colour) => hand.low('short', colour, hand.atLeast(debounce.acceptUs))),
    outcome: 'won',
  };
}

function* heldAndRapidPresses({ profile, hand, sequence }: Turn): Generator<Scenario> {
  const { debounce, timing } = profile;
  if (!debounce) return;
  const earlier = sequence.slice(0, -1);
  const last = sequence.slice(-1);
  if (earlier.length > 0) {
    const gestures = sequence.map((colour, position) =>
      earlier.indexOf(colour) === position ? hand.hold(colour) : hand.press(colour),
    );
    yield { title: 'held buttons', goals: perColour('hold', earlier), gestures, outcome: 'won' };
  }
  if (earlier.length > 0 && hand.isFine && timing.deafUs === undefined) {
    const pauseUs = hand.atLeast(debounce.acceptUs * 1.4);
    yield {
      title: 'presses in quick succession',
      goals: [
        'rapid',
        ...earlier.map((c, i) => (c === sequence[i + 1] ? 'rapid:same' : 'rapid:other')),
      ],
      gestures: presses(hand, sequence).map((press) => ({ ...press, kind: 'rapid', pauseUs })),
      outcome: 'won',
    };
  }
  yield {
    title: 'a long last press',
    goals: last.map((colour) => `long:${colour}`),
    gestures: [...presses(hand, earlier), ...last.map((colour) => hand.longPress(colour))],
    outcome: 'won',
  };
}

function* mistakes({ profile, hand, sequence }: Turn): Generator<Scenario> {
  const { length } = sequence;
  for (const [position, right] of [...sequence.entries()].reverse()) {
    const where = position === 0 ? 'first' : position === length - 1 ? 'last' : 'middle';
    for (const colour of [...profile.colours.keys()].filter((other) => other !== right)) {
      const press = profile.debounce ? hand.longPress(colour) : hand.press(colour);
      yield {
        title: `${colourName(profile, colour)} in place of ${colourName(profile, right)}`,
        goals: ['wrong', `pair:${right}>${colour}`, length === 1 ? 'wrong:only' : `wrong:${where}`],
        gestures: [...presses(hand, sequence.slice(0, position)), press],
        outcome: 'lost',
      };
    }
  }
}

/** A wrong colour shows that a press counted, on a button that the sequence does not call for. */
function* shortMistakes({ profile, hand, sequence }: Turn): Generator<Scenario> {
  if (!profile.debounce) return;
  for (const colour of [...profile.colours.keys()].filter((other) => other !== sequence[0])) {
    yield {
      title: `a short wrong press on ${colourName(profile, colour)}`,
      goals: [`short:${colour}`],
      gestures: [hand.low('short', colour, hand.atLeast(profile.debounce.acceptUs))],
      outcome: 'lost',
    };
  }
}

function* pauses({ profile, hand, sequence }: Turn): Generator<Scenario> {
  const { timeoutUs } = profile.timing;
  if (timeoutUs === undefined) return;
  const after = (share: number, gesture: Gesture): Gesture => ({
    ...gesture,
    pauseUs: timeoutUs * share,
  });
  const waitUs = timeoutUs * PAUSE_SHARE;
  const [first = 0, second = 0] = sequence;
  if (sequence.length >= 3) {
    const gestures = presses(hand, sequence).map((press, position) =>
      position < 3 ? after(SLOW_SHARE, press) : press,
    );
    const slowUs = timeoutUs * SLOW_SHARE;
    yield { title: 'slow presses', goals: ['slow'], waitUs: slowUs, gestures, outcome: 'won' };
    yield {
      title: 'a press, a hold, then silence',
      goals: ['after-hold'],
      waitUs,
      gestures: [hand.press(first), after(PAUSE_SHARE, hand.hold(second))],
      outcome: 'timed-out',
    };
  }
  if (sequence.length >= 2) {
    const gestures = [hand.press(first)];
    yield {
      title: 'a press, then silence',
      goals: ['after-press'],
      waitUs,
      gestures,
      outcome: 'timed-out',
    };
  }
  const goals = ['idle', sequence.length === 1 ? 'idle:first' : 'idle:later'];
  yield { title: 'silence', goals, gestures: [], outcome: 'timed-out' };
}

/** Everything that could be done with this turn, in the order of preference. */
export function* scenariosFor(turn: Turn): Generator<Scenario> {
  if (turn.hand.isFine) yield* harshPresses(turn);
  yield* heldAndRapidPresses(turn);
  if (turn.hand.isFine) yield* tries(turn);
  yield* mistakes(turn);
  yield* pauses(turn);
  if (turn.hand.isFine) yield* shortMistakes(turn);
}
