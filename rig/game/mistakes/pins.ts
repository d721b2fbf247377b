// How mistakes in the pins show in a game.
import {
  areOutputs,
  type BenchChange,
  type Facts,
  type Fields,
  inverting,
  moving,
  PINS,
  type Played,
  refined,
  type PinChange,
  type Seen,
  strayPins,
  undrivenPins,
  wired,
} from '../../lab/mistakes.ts';
import type { Signal } from '../../lab/profiles.ts';
import { eventsOf } from '../../lab/checks.ts';
import { findOrders } from '../evidence/models.ts';
import { buttonsText, whatHappened } from '../evidence/phrases.ts';
import { colourOf } from '../profile/profile.ts';
import { suddenLoss } from './answers.ts';
import { type Case, furthest } from './case.ts';

const MOST_ORDERS = 3;

const ofColours = (facts: Case, kind: Signal['kind']): Signal[] =>
  wired(facts, kind).filter(({ name }) => colourOf(name) !== undefined);

/** Without its lines, a game on the wrong pins shows no round at all. */
const isUnseen = ({ rounds, failed }: Case): boolean =>
  rounds.length === 0 && !!failed('startup.begins');
const isUnprompted = ({ turns }: Case): boolean =>
  turns.some(({ outcome }) => outcome === 'unprompted');
const misjudges = (facts: Case): boolean =>
  isUnseen(facts) || isUnprompted(facts) || !!facts.failed('answers.right', 'answers.wrong');

/** Whether more LEDs were lit in the gap after the first flash than during it. */
function looksInverted({ rounds: [round], profile, failed }: Case): boolean {
  if (
    !round ||
    !profile.byLines ||
    !failed('startup.leds-off', 'playback.one-led', 'playback.flashes')
  )
    return false;
  const { leadInUs, flashOnUs, flashOffUs } = profile.timing;
  const litAfter = (us: number): number =>
    round.boot.lights.between(round.start.us + leadInUs + us, round.start.us + leadInUs + us)
      .length;
  return litAfter(flashOnUs + flashOffUs / 2) > litAfter(flashOnUs / 2);
}

function inversions(facts: Case): BenchChange[] {
  const { profile, failed } = facts;
  const isUnread =
    !profile.byLines && failed('playback.one-led', 'playback.flashes', 'answers.right');
  const leds = looksInverted(facts) || isUnseen(facts) || isUnread;
  const buttons = isUnprompted(facts) || (!profile.byLines && misjudges(facts));
  return [
    ...inverting(leds ? ofColours(facts, 'output') : []),
    ...inverting(buttons ? ofColours(facts, 'button') : []),
  ];
}

function swaps(facts: Case): BenchChange[] {
  const buttons = ofColours(facts, 'button');
  const orders = misjudges(facts) ? findOrders(facts.turns, [...buttons.keys()]) : [];
  return orders.slice(0, MOST_ORDERS).flatMap((order) =>
    moving(
      buttons,
      buttons.map((_, colour) => buttons[order.indexOf(colour)]?.pinNumber),
    ),
  );
}

/** A board cannot be rewired, so there a swap or an inversion is only guessed at. */

function guessedInversion(seen: Seen<Case>): PinChange | undefined {
  if (/^(startup|playback|rounds)/.test(seen.check.id)) {
    const why = 'In the first round, more LEDs were lit in the gap after the flash than during it.';
    return looksInverted(seen)
      ? { ...inverting(ofColours(seen, 'output'))[0], seen: why }
      : undefined;
  }
  const turn = seen.turns.find(
    ({ outcome }) => outcome === 'unprompted' && !seen.can('see-source'),
  );
  return (
    turn && { ...inverting(ofColours(seen, 'button'))[0], seen: whatHappened(turn, seen.profile) }
  );
}

function guessedSwap(facts: Case): PinChange | false {
  const { turns, profile, slip, failed } = facts;
  const rejections = turns.filter(
    ({ outcome, topic }) => outcome === 'rejected' && topic === 'right',
  );
  const rejected = new Set(rejections.flatMap(({ counted }) => counted.at(-1)?.colour ?? []));
  const accepted = turns
    .filter(({ outcome, due }) => outcome === 'as-due' && due === 'won')
    .flatMap(({ sequence }) => sequence);
  const isByColour = rejections.length > 1 && !accepted.some((colour) => rejected.has(colour));
  const isSwap =
    rejected.size > 1 ||
    accepted.length > 0 ||
    turns.some(({ outcome }) => outcome === 'accepted-wrong');
  const fits =
    !facts.can('see-source') &&
    !suddenLoss(facts) &&
    !slip &&
    !!failed('answers.right') &&
    isByColour &&
    isSwap;
  return fits && { seen: `A right press was always refused on ${buttonsText(profile, rejected)}.` };
}

const isConfirmed = (before: Played<Case>, after: Played<Case>, sign: BenchChange): boolean =>
  // Any blinking, turned upside down, looks a little like something else.
  areOutputs({ ...before, sign })
    ? after.passed.includes(darkCheck(before))
    : furthest(after) > furthest(before) ||
      // A short game can be won by luck on the wrong pins.
      (furthest(after) === furthest(before) &&
        !!before.failed('answers.right') &&
        after.passed.includes('answers.right'));

const darkCheck = ({ profile }: Case): string =>
  profile.lines.ready ? 'startup.leds-off' : 'playback.one-led';

/** These need the player's presses to be the only ones. */
const BY_PRESSES = ['answers', 'debounce', 'timeout'];

const BY_KIND: Partial<Fields<Case, PinChange>> = {
  isObstacle: true,
  chargedTo: (found) => (areOutputs(found) ? 'playback.flashes' : 'startup.pull-ups'),
};

const FLOATING = {
  hides: BY_PRESSES,
  leavesToChance: [...BY_PRESSES, 'rounds.grows', 'rounds.no-cycle', 'rounds.long-game'],
};

const wasSetUp = ({ source }: Case): boolean =>
  eventsOf(source, 'setup-done').length + eventsOf(source, 'pin-mode').length > 0;

export const GAME_PINS = refined<Case, PinChange>(PINS, {
  'wrong-pins': {
    ...BY_KIND,
    explains: ['startup.pull-ups', 'playback'],
    sign: (seen) =>
      seen.check.id === 'startup.pull-ups'
        ? strayPins(seen, 'button')[0]
        : seen.check.id === 'playback.flashes' && strayPins(seen, 'output')[0],
    hides: (found) => (areOutputs(found) ? [] : BY_PRESSES),
  },
  'leds-not-outputs': {
    ...BY_KIND,
    explains: ['playback'],
    sign: (seen) => seen.check.id === 'playback.flashes' && wasSetUp(seen) && undrivenPins(seen)[0],
  },
  'no-pull-ups': {
    ...BY_KIND,
    ...FLOATING,
    explains: ['startup.pull-ups'],
    sign: ({ check }) => ({ signals: [{ name: check.place?.lane ?? '' }], seen: check.message }),
  },
  'swapped-pins': {
    explains: [
      'answers.right',
      'answers.wrong',
      'debounce',
      'timeout.after-press',
      'timeout.release',
    ],
    sign: guessedSwap,
    isObstacle: true,
    experiments: swaps,
    isConfirmed,
    chargedTo: 'answers.right',
    title: 'The buttons and the LEDs are not in the same order',
  },
  'inverted-logic': {
    explains: ['startup.leds-off', 'playback', 'rounds', ...BY_PRESSES],
    sign: guessedInversion,
    only: ({ id }, found) => areOutputs(found) !== BY_PRESSES.some((group) => id.startsWith(group)),
    isObstacle: true,
    experiments: inversions,
    isConfirmed,
    chargedTo: (found) => (areOutputs(found) ? darkCheck(found) : 'answers.right'),
  },
}).map(({ experiments, ...rest }) => ({
  ...rest,
  // A sketch that shows no round has nothing behind its pins to be marked.
  experiments: (facts: Facts) =>
    (facts as Case).rounds.length > 0 || isUnseen(facts as Case)
      ? (experiments?.(facts) ?? [])
      : [],
}));
