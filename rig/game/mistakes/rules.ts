// Mistakes in the rules of the game.
import { type FailedCheck, offByMs } from '../../lab/mistakes.ts';
import { scoresIn } from '../checks/scores.ts';
import { subjectOf } from '../evidence/subject.ts';
import {
  furthest,
  getsFar,
  HOW_OFTEN,
  type Case,
  hasFailed,
  mistake,
  neverCame,
  where,
} from './case.ts';
import { faultOf } from './lines.ts';

const SCORES = ['answers.score', 'timeout.score'];
const TIMEOUTS = ['timeout.idle', 'timeout.after-press', 'timeout.release'];

/** A sequence that cannot be read cannot be answered, rightly or wrongly. */
export const unanswerable = (facts: Case): string[] =>
  hasFailed(facts, 'answers.right') ? ['answers.wrong'] : [];

/** The checks whose numbers are right by the sketch's own count of its rounds, or as in its first game. */
export function byOwnCount(facts: Case): string[] {
  const first = facts.rounds.find(
    ({ index, previous, boot }) => index === 1 && !previous && boot.sawStart,
  );
  return where(facts, ['answers.round-line', ...SCORES, 'restart.afresh'], (check) => {
    const { round, line } = subjectOf(check);
    const counts = [round?.play?.number, round?.length];
    if (check.id !== 'restart.afresh')
      return (
        !!round && counts.includes((line?.number ?? NaN) + (line?.kind === 'gameOver' ? 1 : 0))
      );
    return line
      ? line.number === first?.play?.number
      : round?.flashes.length === first?.flashes.length;
  });
}

const hasWrongNumber = (check: FailedCheck): boolean => faultOf(check) !== 'misspelt-line';

export const SCORE = {
  explains: SCORES,
  advice:
    'The score is the number of rounds completed: one less than the round in which the game ends.',
};

export const RULES = [
  mistake('sequence-redrawn', {
    explains: ['rounds.keeps-colours'],
    hides: unanswerable,
    title: 'The earlier colours change from round to round',
    advice: 'Keep the sequence in an array, and draw only one new colour at its end in each round.',
  }),

  mistake('not-random', {
    explains: ['rounds.no-cycle', 'rounds.every-colour'],
    sign: ({ check }) => check.id === 'rounds.no-cycle',
    title: 'The colours are not drawn at random',
    advice: 'Draw each new colour with random(), and call randomSeed() only once.',
  }),

  mistake('colour-missing', {
    explains: ['rounds.every-colour'],
    title: 'One colour is never drawn',
    advice: 'random(a, b) never gives b, and random(n) never gives n. Check its limits.',
  }),

  mistake('no-timeout', {
    explains: TIMEOUTS,
    sign: (seen) => seen.check === seen.failed(...TIMEOUTS) && neverCame(seen),
    isObstacle: ({ check }) => check.id === 'timeout.idle',
    title: 'The game waits for ever where it should time out',
    advice:
      "Store millis() at the start of the player's turn and at each press, and end the game when that is too long ago.",
  }),

  mistake('timeout-not-restarted', {
    explains: ['timeout.after-press', 'timeout.idle', 'timeout.release'],
    // A timer of the wrong length is off by the same time in every turn; a stale one is not.
    sign: ({ drafts, failed }) => {
      const times = drafts
        .filter(({ id, status }) => TIMEOUTS.includes(id) && (status !== 'fail' || failed(id)))
        .flatMap(({ measurements }) => measurements);
      const values = times.map(({ value }) => value);
      const isEarly = times.some((time) => time.status === 'fail' && offByMs(time) < 0);
      return isEarly && Math.max(...values) - Math.min(...values) > 150;
    },
    isObstacle: ({ failed }) => !!failed('timeout.idle'),
    // A timer that runs on through the playback ends every game once that is as long as the timeout.
    kind: (facts) =>
      facts.failed('timeout.idle') && furthest(facts) > 2 && !getsFar(facts)
        ? 'always'
        : 'sometimes',
    kinds: HOW_OFTEN,
    title: 'The timeout is not started again when it should be',
    advice: "Store millis() at the start of the player's turn, and again at every press.",
  }),

  mistake('release-restarts-timeout', {
    explains: ['timeout.release', 'timeout.after-press'],
    sign: ({ check, failed }) => check.id === 'timeout.release' && !failed('timeout.idle'),
    title: 'A held or released button starts the timeout again',
    advice: 'Store the time only when a press counts.',
  }),

  mistake('sequence-not-reset', {
    explains: ['restart.afresh'],
    // A game that goes on from the last one has the wrong numbers throughout.
    hides: (facts) => [
      ...byOwnCount(facts),
      ...where(facts, ['answers.round-line', 'answers.win'], hasWrongNumber),
      ...where(facts, ['playback.flashes'], (check) => subjectOf(check).round?.game !== 1),
    ],
    isObstacle: true,
    title: 'A new game goes on from the old one',
    advice: "Set the sequence's length and the round's number back to 0 when a new game starts.",
  }),

  mistake('wrong-length', {
    explains: ['rounds.grows', 'rounds.counts-up', 'answers.round-line', 'answers.score'],
    sign: ({ check }) => check.id === 'rounds.grows',
    hides: byOwnCount,
    isObstacle: true,
    title: 'The sequence does not grow by one colour in each round',
    advice: 'Add exactly one colour at the start of each round, and leave room for a long game.',
  }),

  mistake('score-not-reset', {
    explains: ['restart.score'],
    hides: (facts) => [...SCORES, ...where(facts, ['answers.round-line'], hasWrongNumber)],
    title: 'The score is carried into the next game',
    advice: 'Set the score to 0 when a new game starts.',
  }),

  mistake('score-off-by-one', {
    ...SCORE,
    sign: ({ rounds, profile }) =>
      scoresIn(rounds, profile).every(({ printed, due }) => Math.abs(printed - due) <= 1),
    title: 'The score is off by one',
  }),

  mistake('no-new-game', {
    explains: ['restart.new-game'],
    sign: neverCame,
    isObstacle: true,
    title: 'No new game starts after the last one',
    advice:
      'Store millis() when the game ends, and start the next one by itself when the pause is over.',
  }),

  mistake('no-next-round', {
    explains: ['rounds.gap'],
    sign: neverCame,
    isObstacle: true,
    title: 'No round follows a won one',
    advice: 'After a right answer, wait and then start the next round.',
  }),

  mistake('led-left-on/in-playback', {
    explains: ['one-led', 'flashes', 'on-time', 'off-time', 'schedule', 'turn-time'].map(
      (name) => `playback.${name}`,
    ),
    sign: ({ check }) => check.id === 'playback.one-led',
    hides: unanswerable,
    isObstacle: ({ failed }) => !!failed('playback.flashes'),
    title: 'An LED is lit when it should be dark',
    advice: 'Turn every LED off before a round starts, and light only one for each flash.',
  }),
];
