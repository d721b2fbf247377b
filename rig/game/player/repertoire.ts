// Every kind of turn that the player has, for the checks in specs/ to judge.
import { colourName, type GameProfile, takesHolds } from '../profile/profile.ts';
import type { Gesture, Hand } from './hand.ts';
import type { ThresholdSearch } from './threshold-search.ts';
import type { Aim, TurnKind } from './turns.ts';

interface Means {
  profile: GameProfile;
  isFull: boolean;
  hand: Hand;
  search: ThresholdSearch;
}

/** A generous time for one glitch and the wait for an answer to it. */
const TRY_US = 200e3;
/** Pauses, as shares of the timeout. */
const PAUSE_SHARE = 0.2;
const SLOW_SHARE = 0.75;

const ONCE: Aim[] = [{}];
const LATE: Aim = { late: true };
const onEach = (colours: number[]): Aim[] => colours.map((colour) => ({ colour }));
const coloursBut = ({ colours }: GameProfile, but?: number): number[] =>
  [...colours.keys()].filter((colour) => colour !== but);

function mistakes({ profile, isFull, hand }: Means): TurnKind {
  const { winLength, firstLength } = profile;
  const last: Aim[] = [{ position: 'last' }];
  return {
    wants: (shown) => {
      // A game that is played to its win leaves the quick plan no time for the last position.
      const first: Aim[] = [{}, { position: 'first' }, ...(winLength ? [] : last)];
      const ending: Aim[][] = [
        ...shown.map((inPlaceOf) =>
          coloursBut(profile, inPlaceOf).map((colour) => ({ colour, inPlaceOf })),
        ),
        firstLength === 1 ? [{ position: 'only' }] : [],
        winLength ? last : [],
        winLength === 2 ? [] : [{ position: 'middle' }],
        [LATE],
      ];
      return { first, ending: isFull ? ending.flat() : [] };
    },
    *attempts(sequence) {
      for (const [index, inPlaceOf] of [...sequence.entries()].reverse()) {
        const end = index === sequence.length - 1;
        const position = index === 0 ? (end ? 'only' : 'first') : end ? 'last' : 'middle';
        for (const colour of coloursBut(profile, inPlaceOf)) {
          const wrong = profile.debounce ? hand.longPress(colour) : hand.press(colour);
          const rest = hand.presses(profile.losesAtEnd ? sequence.slice(index + 1) : []);
          yield {
            title: `${colourName(profile, colour)} in place of ${colourName(profile, inPlaceOf)}`,
            gestures: [...hand.presses(sequence.slice(0, index)), wrong, ...rest],
            outcome: 'lost',
            aims: [{ colour, inPlaceOf, position }],
          };
        }
      }
    },
  };
}

const heldLastPress = ({ hand }: Means): TurnKind => ({
  wants: () => ({ inPlay: ONCE }),
  *attempts(sequence) {
    if (sequence.length < 2) return;
    const gestures = sequence.map((colour, index) =>
      index === sequence.length - 1 ? hand.hold(colour) : hand.press(colour),
    );
    yield { title: 'a held last press', gestures, outcome: 'won' };
  },
});

/** `early` are played before any other turn that would do as much, and `late` after. */
function debounceTurns(means: Means): Record<'early' | 'late', (TurnKind | false)[]> {
  const { profile, isFull, hand, search } = means;
  const { debounce, timing } = profile;
  if (!debounce) return { early: [], late: [] };
  const all = coloursBut(profile);
  const everywhere = (shown: number[]): Aim[] => (isFull ? [{}, ...onEach(shown), LATE] : ONCE);
  const short = (colour: number): Gesture =>
    hand.low('short', colour, hand.atLeast(debounce.acceptUs));
  const triesInTurn = Math.floor(((timing.timeoutUs ?? Infinity) * 0.7) / TRY_US);
  // Tries that may count are made at the last position, where a count ends the turn at once.
  const beforeTheLast = (sequence: number[], tries: Gesture[]): Gesture[] => [
    ...hand.presses(sequence.slice(0, -1)),
    ...tries,
    ...hand.presses(sequence.slice(-1)),
  ];

  const bounces: TurnKind = {
    wants: (shown) => ({ inPlay: everywhere(shown) }),
    *attempts(sequence) {
      if (sequence.length < 2) return;
      const gestures = sequence.map((colour) => hand.bounce(colour, debounce.bounceUs));
      // A second count of the last press would fall outside the turn, and go unseen.
      const aims = onEach(sequence.slice(0, -1));
      yield { title: 'bouncing presses', gestures, outcome: 'won', aims };
    },
  };
  const shortPresses: TurnKind = {
    wants: () => ({
      inPlay: [{ isRight: true }, ...(isFull ? [{ isRight: true, ...LATE }] : [])],
      ending: onEach(all),
    }),
    *attempts(sequence) {
      if (sequence.length < 2) return;
      const aims = sequence.map((colour) => ({ colour, isRight: true }));
      yield { title: 'short presses', gestures: sequence.map(short), outcome: 'won', aims };
    },
  };
  // A wrong colour shows that a press counted, on a button that the sequence does not call for.
  const shortMistakes: TurnKind = {
    serves: shortPresses,
    *attempts([first]) {
      for (const colour of coloursBut(profile, first)) {
        const title = `a short wrong press on ${colourName(profile, colour)}`;
        yield { title, gestures: [short(colour)], outcome: 'lost', aims: [{ colour }] };
      }
    },
  };
  const holds: TurnKind = {
    wants: (shown) => ({ inPlay: everywhere(shown) }),
    *attempts(sequence) {
      const earlier = sequence.slice(0, -1);
      if (earlier.length === 0) return;
      const gestures = sequence.map((colour, index) =>
        earlier.indexOf(colour) === index ? hand.hold(colour) : hand.press(colour),
      );
      yield { title: 'held buttons', gestures, outcome: 'won', aims: onEach(earlier) };
    },
  };
  const rapidPresses: TurnKind = {
    wants: () => ({ inPlay: isFull ? [{ repeats: true }, { repeats: false }] : ONCE }),
    *attempts(sequence) {
      if (sequence.length < 2) return;
      const pauseUs = hand.atLeast(debounce.acceptUs * 1.4);
      yield {
        title: 'presses in quick succession',
        gestures: hand.presses(sequence).map((press) => ({ ...press, kind: 'rapid', pauseUs })),
        outcome: 'won',
        aims: sequence.slice(1).map((colour, index) => ({ repeats: colour === sequence[index] })),
      };
    },
  };
  // The answer to a long press shows whether it waited for the release.
  const longLastPress: TurnKind = {
    wants: (shown) => ({ inPlay: isFull ? onEach(shown) : [] }),
    *attempts(sequence) {
      const gestures = sequence.map((colour, index) =>
        index === sequence.length - 1 ? hand.longPress(colour) : hand.press(colour),
      );
      const aims = onEach(sequence.slice(-1));
      yield { title: 'a long last press', gestures, outcome: 'won', aims };
    },
  };
  const glitches: TurnKind = {
    wants: () => ({ inPlay: [...onEach(all), ...(isFull ? [LATE] : [])] }),
    *attempts(sequence) {
      if (sequence.length === 0) return;
      for (const group of triesInTurn >= 2 * all.length ? [all] : all.map((colour) => [colour])) {
        const tries = group.flatMap((colour) => [
          hand.low('glitch', colour, hand.atMost(debounce.ignoreUs)),
          hand.rattle(colour, debounce),
        ]);
        const gestures = beforeTheLast(sequence, tries);
        yield { title: 'glitches', gestures, outcome: 'won', aims: onEach(group) };
      }
    },
  };
  const thresholdTrials: TurnKind = {
    wants: () => ({ inPlay: ONCE }),
    isDone: () => search.done,
    *attempts(sequence) {
      const last = sequence.at(-1);
      if (last === undefined) return;
      const trials = search
        .widthsUs(hand.atLeast(debounce.acceptUs))
        .map((widthUs) => hand.low('trial', last, widthUs));
      const gestures = beforeTheLast(sequence, trials.slice(0, triesInTurn));
      yield { title: 'ever longer presses', gestures, outcome: 'won' };
    },
  };

  if (!hand.isFine) return { early: [holds, longLastPress], late: [] };
  return {
    early: [
      bounces,
      shortPresses,
      holds,
      timing.deafUs === undefined && rapidPresses,
      longLastPress,
      glitches,
      profile.byLines && thresholdTrials,
    ],
    late: [shortMistakes],
  };
}

function timeoutTurns({ profile, isFull, hand }: Means): (TurnKind | false)[] {
  const { timing, winLength = Infinity, firstLength } = profile;
  if (timing.timeoutUs === undefined) return [];
  const [pauseUs, slowUs] = [timing.timeoutUs * PAUSE_SHARE, timing.timeoutUs * SLOW_SHARE];
  const late = isFull ? [LATE] : [];

  // A timeout that a press does not start again runs out before these are over.
  const slowPresses: TurnKind = {
    wants: () => ({ inPlay: isFull && winLength >= 3 ? ONCE : [] }),
    *attempts(sequence) {
      if (sequence.length < 3) return;
      const gestures = hand
        .presses(sequence)
        .map((press, index) => (index < 3 ? { ...press, pauseUs: slowUs } : press));
      yield { title: 'slow presses', waitUs: slowUs, gestures, outcome: 'won' };
    },
  };
  const silenceAfterHold: TurnKind = {
    wants: () => ({ first: ONCE }),
    *attempts([first = 0, second = 0, third]) {
      if (third === undefined) return;
      const gestures = [hand.press(first), { ...hand.hold(second), pauseUs }];
      const title = 'a press, a hold, then silence';
      yield { title, waitUs: pauseUs, gestures, outcome: 'timed-out' };
    },
  };
  const silenceAfterPress: TurnKind = {
    wants: () =>
      takesHolds(profile) ? { ending: isFull ? [{}, LATE] : [] } : { first: ONCE, ending: late },
    *attempts([first = 0, second]) {
      if (second === undefined) return;
      const gestures = [hand.press(first)];
      yield { title: 'a press, then silence', waitUs: pauseUs, gestures, outcome: 'timed-out' };
    },
  };
  const silence: TurnKind = {
    wants: () => ({
      first: ONCE,
      ending: isFull ? [{ round: 'first' }, { round: 'later' }, LATE] : [],
    }),
    *attempts({ length }) {
      const round = length === firstLength ? 'first' : 'later';
      yield { title: 'silence', gestures: [], outcome: 'timed-out', aims: [{ round }] };
    },
  };
  return [slowPresses, takesHolds(profile) && silenceAfterHold, silenceAfterPress, silence];
}

/** Where two would do as much, the earlier is played. */
export function repertoireFor(means: Means): TurnKind[] {
  const { early, late } = debounceTurns(means);
  return [
    ...early,
    mistakes(means),
    means.profile.onRelease && heldLastPress(means),
    ...timeoutTurns(means),
    ...late,
  ].filter((kind) => kind !== false);
}
