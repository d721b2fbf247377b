// Causes in how the sketch takes an answer.
import { inMs } from '../../common/text.ts';
import { type CodeLine, likeliest } from '../../judge/causes/source.ts';
import type { Slip } from '../evidence/models.ts';
import { whatHappened } from '../evidence/phrases.ts';
import type { Turn } from '../evidence/turns.ts';
import { type Case, failed, getsFar, type Suspect, type Suspicion } from './case.ts';
import {
  answerIndex,
  buttonReads,
  comparisons,
  printing,
  timeoutStarts,
  timeoutTests,
} from './lines-of-code.ts';

type Told = Pick<Suspicion, 'id' | 'title' | 'advice'> & { lines: (facts: Case) => CodeLine[] };

const COMPARE =
  'Compare each press with the colour that is due, and end the game at once if it differs.';
const accepted = (title: string): Told => ({
  id: 'wrong-answer-accepted',
  title,
  advice: COMPARE,
  lines: (facts) => [
    ...comparisons(facts).slice(0, 2),
    ...answerIndex(facts),
    ...facts.code.beside(printing(facts, 'roundOk'), -1),
  ],
});
const miscounted = (title: string): Told => ({
  id: 'answer-miscounted',
  title,
  advice: 'Count the right presses from 0, and win the round when they are as many as its colours.',
  lines: (facts) => [
    ...facts.code.beside(printing(facts, 'roundOk').slice(0, 1), -1, -2),
    ...comparisons(facts),
  ],
});
const misplaced = (title: string): Told => ({
  id: 'wrong-colour-compared',
  title,
  advice: COMPARE,
  lines: comparisons,
});
const indexKept = (title: string): Told => ({
  id: 'index-not-reset',
  title,
  advice: "Set the place in the sequence back to 0 at the start of each of the player's turns.",
  lines: (facts) => [
    ...printing(facts, 'turn').slice(0, 1),
    ...answerIndex(facts),
    ...comparisons(facts),
  ],
});
const lastKept = (title: string): Told => ({
  id: 'last-button-kept',
  title,
  advice: 'If you remember the last button, forget it when that button is released.',
  lines: ({ code }) => [
    ...code.matching(/[!=]=\s*(last|prev|old)\w*\b(?!\s*\[)|(last|prev|old)\w*\s*[!=]=/i),
    ...code.matching(/\b(last|prev|old)\w*(but|btn|press|colou?r|key)\w*\s*=/i),
  ],
});

const UNDERFLOW: Told = {
  id: 'timeout-underflow',
  title: 'The timeout comes at once',
  advice:
    'In now - start, start must never be later than now, or the difference wraps to a huge number. Take both from one reading of millis().',
  lines: (facts) => [
    ...timeoutTests(facts).slice(0, 1),
    ...timeoutStarts(facts).filter((line) => /millis/.test(line.code)),
    ...timeoutTests(facts),
    ...facts.code.matching(/\bmillis\b/),
  ],
};

const SLIPS: Record<Slip, Told> = {
  'right-press-loses': UNDERFLOW,
  'any-colour': accepted('Any colour is taken as right'),
  'wrong-ignored': accepted('A wrong colour is ignored'),
  'last-unchecked': accepted('The last press of a round is not checked'),
  'last-unchecked-later': accepted('The last press of a round is not checked'),
  'only-first-checked': accepted('Only the first press of a round is checked'),
  'only-last-checked': accepted('Only the last press of a round is checked'),
  'checked-at-end': accepted('A wrong colour is noticed only when the answer is complete'),
  'wins-early': miscounted('A round is won one press too soon'),
  'needs-one-more': miscounted('A round needs one press too many'),
  'compares-first': misplaced('Every press is held against the first colour'),
  'compares-newest': misplaced('Every press is held against the newest colour'),
  'index-kept-after-win': indexKept('The place in the answer is not reset for a new round'),
  'index-kept-after-loss': indexKept('The place in the answer is not reset for a new game'),
  'index-kept': indexKept('The place in the answer is never reset'),
  'repeat-ignored': lastKept('The same button cannot count twice running'),
  'repeat-ignored-in-turn': lastKept('The same button cannot count twice running'),
  'repeat-ignored-in-new-turn': lastKept("A turn cannot begin with the last turn's last button"),
  'repeat-ignored-in-new-game': lastKept("A new game cannot begin with the last one's last button"),
  'losing-button-ignored': lastKept(
    'A new game cannot begin with the button that lost the last one',
  ),
  'no-button-read': {
    id: 'no-button-read',
    title: 'No button is ever read',
    advice:
      "The game plays its sequence, and takes no answer. Read the buttons in the player's turn.",
    lines: (facts) => [...buttonReads(facts).slice(0, 2), ...printing(facts, 'turn')],
  },
};

const isFaulty = ({ outcome }: Turn): boolean => outcome !== 'as-due';

/** `always`: no game gets far, or none can be lost by a wrong colour. */
function howOften(facts: Case, id: string): 'always' | 'sometimes' {
  const { turns, profile } = facts;
  const sound = turns.filter((turn) => !isFaulty(turn));
  if (id === 'wrong-answer-accepted')
    return sound.some(
      ({ due, ending, round }) =>
        due === 'lost' && (ending?.line ?? round.index !== profile.winLength),
    )
      ? 'sometimes'
      : 'always';
  const refused = turns.filter(
    (turn) => turn.topic === 'right' && isFaulty(turn) && !turn.ending?.won,
  );
  return refused.length > 0 && !getsFar(facts) && id !== 'last-button-kept'
    ? 'always'
    : 'sometimes';
}

export const modelledSlip: Suspect = (facts) => {
  const { slip, profile } = facts;
  const turn =
    slip?.explained.find(({ presses }) => presses.every(({ kind }) => kind === 'press')) ??
    slip?.explained[0];
  if (!slip || !turn) return undefined;
  const { lines, ...told } = SLIPS[slip.name];
  if (told.id === UNDERFLOW.id && profile.timing.timeoutUs === undefined) return undefined;
  return {
    ...told,
    ...(told.id !== 'no-button-read' && { kind: howOften(facts, told.id) }),
    evidence: whatHappened(turn, profile),
    source: likeliest(lines(facts)),
    explains: [
      'answers.right',
      'answers.wrong',
      ...(told.id === 'no-button-read'
        ? ['timeout.after-press', 'timeout.release', 'debounce']
        : []),
    ],
  };
};

/** `now - start` wraps to a huge number where `start` was read from the clock after `now` was. */
export const timeoutAtOnce: Suspect = (facts) => {
  const { turns, code } = facts;
  const isSudden = ({ outcome, ending, round }: Turn): boolean =>
    ['unprompted', 'timed-out'].includes(outcome) &&
    !ending?.won &&
    (ending?.us ?? Infinity) - round.turnUs < 5000;
  const atTurn = turns.filter((turn) => turn.presses.length === 0 && isSudden(turn));
  // The same slip after a press loses a game at random, and never at a round's last press.
  const rejected = turns.filter(
    ({ outcome, topic }) => outcome === 'rejected' && topic === 'right',
  );
  const kept = code.matching(/\b(now|t|ms|cur\w*|time\w*)\s*=\s*millis\s*\(\s*\)/i);
  const fresh = timeoutStarts(facts).filter((line) => /millis/.test(line.code));
  const atPress =
    kept.length > 0 && fresh.length > 0 && rejected.every(({ due }) => !due) ? rejected : [];
  const [turn] = [...atTurn, ...atPress];
  // A timer that is never started runs out at once too, but only when the playback has outlasted it.
  const isStale =
    atTurn.length > 0 &&
    atTurn.every(
      ({ round }) =>
        round.turnUs - (round.previous?.ending?.us ?? round.boot.reset.us) >
        (facts.profile.timing.timeoutUs ?? 0) * 0.9,
    );
  if (!turn?.ending || facts.profile.timing.timeoutUs === undefined || isStale) return undefined;
  const sinceUs = turn.ending.us - (turn.counted.at(-1)?.down.us ?? turn.round.turnUs);
  const { lines, ...told } = UNDERFLOW;
  return {
    ...told,
    kind: howOften(
      {
        ...facts,
        turns: turns.map((each) => (atTurn.includes(each) ? { ...each, topic: 'right' } : each)),
      },
      '',
    ),
    evidence: `${turn.round.name} ended ${inMs(sinceUs)} after ${turn.counted.length > 0 ? 'a right press' : 'the turn began, with no button pressed'}.`,
    source: likeliest(lines(facts)),
    explains: [
      'answers.right',
      'answers.wrong',
      'debounce.once',
      'debounce.bounce',
      'debounce.short',
      'debounce.hold',
      'timeout.idle',
      'timeout.after-press',
      'timeout.release',
    ],
  };
};

/** Where no model fits, these say only what was seen. */
export const unmodelled: Suspect = (facts) => {
  const [right, wrong] = [failed(facts, 'answers.right'), failed(facts, 'answers.wrong')];
  const source = likeliest(comparisons(facts).slice(0, 2), answerIndex(facts));
  const refused = right && {
    id: 'right-answer-refused',
    kind: howOften(facts, ''),
    title: 'A right answer does not win its round',
    evidence: right.message,
    advice:
      'No known slip fits. Print the press and the colour that is due, and compare them by eye.',
    source,
    explains: ['answers.right', 'answers.wrong'],
  };
  const { id, advice } = accepted('');
  const title = 'A wrong colour does not always end the game';
  return (
    refused ??
    (wrong && {
      id,
      kind: howOften(facts, id),
      title,
      evidence: wrong.message,
      advice,
      source,
      explains: ['answers.wrong'],
    })
  );
};
