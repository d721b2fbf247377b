// Mistakes in how the sketch takes an answer.
import { inMs } from '../../common/text.ts';
import type { Fields, Mistake } from '../../lab/mistakes.ts';
import type { Slip } from '../evidence/models.ts';
import { buttonsText, whatHappened } from '../evidence/phrases.ts';
import type { Turn } from '../evidence/played.ts';
import { type Case, getsFar, HOW_OFTEN, mistake } from './case.ts';

export const COMPARE =
  'Compare each press with the colour that is due, and end the game at once if it differs.';

const MANY_REFUSED = 10;
const ANSWER_CHECKS = ['answers.right', 'answers.wrong'];
const BY_BUTTONS = [...ANSWER_CHECKS, 'debounce', 'timeout.after-press', 'timeout.release'];

/** `always`: no game gets far, or only one in many, by luck. */
export function howOftenRefused(facts: Case): string {
  const plain = facts.turns.filter(({ topic }) => topic === 'right');
  const faulty = plain.filter(({ outcome }) => outcome !== 'as-due');
  const refused = faulty.filter(({ ending }) => !ending?.won).length;
  const isMostlySkipped = faulty.some(
    ({ ending, counted, sequence }) => ending?.won && counted.length * 2 < sequence.length,
  );
  const isRule = refused >= MANY_REFUSED && refused * 4 >= plain.length;
  return isRule || ((refused > 0 || isMostlySkipped) && !getsFar(facts)) ? 'always' : 'sometimes';
}

/** `always`: no game can be lost by a wrong colour. */
export function howOftenAccepted({ turns, profile }: Case): string {
  const canBeLost = turns.some(
    ({ outcome, due, ending, round }) =>
      outcome === 'as-due' && due === 'lost' && (ending?.line ?? round.index !== profile.winLength),
  );
  return canBeLost ? 'sometimes' : 'always';
}

/** A mistake that shows as one of these slips, each with its title, whose model does what the board did. */
function modelled(
  id: string,
  titles: Partial<Record<Slip, string>>,
  fields: Partial<Fields<Case, Turn>> & { advice: string },
): Mistake {
  const title = ({ slip }: Case): string => (slip && titles[slip.name]) ?? '';
  return mistake(id, {
    explains: ANSWER_CHECKS,
    sign: (facts) => {
      const turns = title(facts) ? (facts.slip?.explained ?? []) : [];
      return turns.find(({ presses }) => presses.every(({ kind }) => kind === 'press')) ?? turns[0];
    },
    isObstacle: true,
    kind: howOftenRefused,
    kinds: HOW_OFTEN,
    title,
    evidence: ({ sign, profile }) => whatHappened(sign, profile),
    ...fields,
  });
}

/** A turn that was lost at once: `now - start` wraps where `start` was read from the clock after `now` was. */
export function suddenLoss(facts: Case): Turn | undefined {
  const { turns, profile, slip } = facts;
  const { timeoutUs } = profile.timing;
  if (timeoutUs === undefined) return undefined;
  const atTurn = turns.filter(
    ({ presses, outcome, ending, round }) =>
      presses.length === 0 &&
      ['unprompted', 'timed-out'].includes(outcome) &&
      !ending?.won &&
      // With no line or light, its time is only worked back from the next game's.
      ((ending?.line ?? ending?.sign)?.us ?? Infinity) - round.turnUs < 5000,
  );
  // A timer that is never started runs out at once too, but only when the playback has outlasted it.
  const isStale = ({ round }: Turn): boolean =>
    round.turnUs - (round.previous?.ending?.us ?? round.boot.reset.us) > timeoutUs * 0.9;
  if (atTurn.length > 0) return atTurn.every(isStale) ? undefined : atTurn[0];
  return slip?.name === 'right-press-loses'
    ? slip.explained.find(({ ending }) => ending)
    : undefined;
}

export const ANSWERS = [
  mistake('timeout-underflow', {
    explains: [
      ...ANSWER_CHECKS,
      ...['debounce.once', 'debounce.bounce', 'debounce.short', 'debounce.hold'],
      ...['timeout.idle', 'timeout.after-press', 'timeout.release'],
    ],
    sign: suddenLoss,
    hides: ({ sign, slip }) => (sign.presses.length === 0 && !slip ? ['answers.right'] : []),
    isObstacle: true,
    kind: (facts) =>
      facts.turns.every(({ counted }) => counted.length === 0)
        ? 'no-turn'
        : getsFar(facts)
          ? 'sometimes'
          : 'always',
    kinds: [...HOW_OFTEN, 'no-turn'],
    title: 'The timeout comes at once',
    evidence: ({ sign: { round, ending, counted } }) => {
      const sinceUs = (ending?.us ?? NaN) - (counted.at(-1)?.down.us ?? round.turnUs);
      const since = counted.length > 0 ? 'a right press' : 'the turn began, with no button pressed';
      return `${round.name} ended ${inMs(sinceUs)} after ${since}.`;
    },
    advice:
      'In now - start, start must never be later than now, or the difference wraps to a huge number. Take both from one reading of millis().',
  }),

  mistake('button-ignored', {
    explains: BY_BUTTONS,
    sign: ({ turns, failed }) => {
      const lastColours = (outcome: string): number[] =>
        turns
          .filter((turn) => turn.outcome === outcome)
          .flatMap(({ counted }) => counted.at(-1)?.colour ?? []);
      const answered = lastColours('as-due');
      const ignored = lastColours('ignored').filter((colour) => !answered.includes(colour));
      return (
        failed('answers.right') &&
        ignored.length > 0 &&
        answered.length >= 4 && { answered, ignored: [...new Set(ignored)] }
      );
    },
    isObstacle: true,
    // With a third of its colours dead, a game is over in a few rounds.
    kind: ({ sign, profile }) =>
      3 * sign.ignored.length >= profile.colours.length ? 'always' : 'sometimes',
    kinds: HOW_OFTEN,
    title: ({ sign }) =>
      sign.ignored.length > 1
        ? `${sign.ignored.length} buttons never count`
        : 'One button never counts',
    evidence: ({ profile, sign }) =>
      `Presses of ${buttonsText(profile, sign.answered)} were answered, and none of ${buttonsText(profile, sign.ignored)}.`,
    advice: 'Check that the sketch reads that pin, and that its loop over the buttons reaches it.',
  }),

  modelled(
    'wrong-answer-accepted',
    {
      'any-colour': 'Any colour is taken as right',
      'wrong-ignored': 'A wrong colour is ignored',
      'last-unchecked': 'The last press of a round is not checked',
      'last-unchecked-later': 'The last press of a round is not checked',
      'only-first-checked': 'Only the first press of a round is checked',
      'only-last-checked': 'Only the last press of a round is checked',
      'checked-at-end': 'A wrong colour is noticed only when the answer is complete',
    },
    {
      kind: howOftenAccepted,
      advice: COMPARE,
    },
  ),

  modelled(
    'answer-miscounted',
    {
      'wins-early': 'A round is won one press too soon',
      'needs-one-more': 'A round needs one press too many',
    },
    {
      advice:
        'Count the right presses from 0, and win the round when they are as many as its colours.',
    },
  ),

  modelled(
    'wrong-colour-compared',
    {
      'compares-first': 'Every press is held against the first colour',
      'compares-newest': 'Every press is held against the newest colour',
    },
    { advice: COMPARE },
  ),

  modelled(
    'index-not-reset',
    {
      'index-kept-after-win': 'The place in the answer is not reset for a new round',
      'index-kept-after-loss': 'The place in the answer is not reset for a new game',
      'index-kept': 'The place in the answer is never reset',
    },
    {
      advice: "Set the place in the sequence back to 0 at the start of each of the player's turns.",
    },
  ),

  modelled(
    'last-button-kept',
    {
      'repeat-ignored': 'The same button cannot count twice running',
      'repeat-ignored-in-turn': 'The same button cannot count twice running',
      'repeat-ignored-in-new-turn': "A turn cannot begin with the last turn's last button",
      'repeat-ignored-in-new-game': "A new game cannot begin with the last one's last button",
      'losing-button-ignored': 'A new game cannot begin with the button that lost the last one',
    },
    {
      kind: () => 'sometimes',
      advice: 'If you remember the last button, forget it when that button is released.',
    },
  ),

  modelled(
    'no-button-read',
    { 'no-button-read': 'No press ever counts' },
    {
      explains: BY_BUTTONS,
      kind: undefined,
      kinds: [],
      advice:
        "The game plays its sequence, and takes no answer. In the player's turn, read the buttons, and see that a press gets as far as being compared.",
    },
  ),
];
