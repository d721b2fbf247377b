// Mistakes in the rules that only some games have: a start button, a release, a win.
import { offByMs } from '../../lab/mistakes.ts';
import { eventsOf } from '../../lab/checks.ts';
import { type Case, mistake, where } from './case.ts';

/** A game that does not begin has no first round to announce. */
const unannounced = ({ rounds, profile }: Case): string[] =>
  rounds.length > 0 ? [] : ['rounds.line', ...(profile.lines.ready ? [] : ['startup.first-line'])];

export const ROUNDS_ADVICE = 'Check the number of rounds against the assignment.';

export const VARIANTS = [
  mistake('starts-unasked', {
    explains: ['startup.waits', 'restart.waits'],
    isObstacle: true,
    title: 'A game starts without being asked to',
    advice:
      'After a reset and after each game, wait as the assignment says before the first round.',
  }),

  mistake('start-ignored', {
    explains: ['startup.begins', 'restart.new-game'],
    sign: ({ profile: { start }, check }) =>
      check.id === 'startup.begins' ? start?.first : start?.later,
    hides: unannounced,
    isObstacle: true,
    title: 'A press of the start button does not start a game',
    advice: 'Read the start button on every pass while the game waits, also during its light show.',
  }),

  mistake('no-game', {
    explains: ['startup.begins'],
    hides: unannounced,
    isObstacle: true,
    title: 'No game is played',
    advice: 'Begin with one round: flash one LED, leave them all dark, and wait for a button.',
  }),

  mistake('acts-on-press', {
    explains: ['answers.on-release', 'answers.right'],
    sign: ({ check }) => check.id === 'answers.on-release',
    hides: (facts) =>
      where(
        facts,
        [
          'answers.at-once',
          'answers.press-lines',
          'timeout.after-press',
          'rounds.gap',
          'restart.new-game',
        ],
        ({ missed }) => missed.length > 0 && missed.every((each) => offByMs(each) < 0),
      ),
    title: 'A press counts before its button is let go',
    advice: 'Note which button went down, and judge it only when it is up again.',
  }),

  // With no line for a win, it shows as a game that always ends after the same round.
  mistake('wrong-win', {
    explains: ['answers.right'],
    sign: ({ turns, profile, source }) => {
      const right = turns.filter(({ topic }) => topic === 'right');
      const ended = new Set(
        right.filter(({ outcome }) => outcome !== 'as-due').map(({ round }) => round.index),
      );
      const [index = 0] = ended;
      const isEnd = right.every(
        ({ round, outcome }) => outcome !== 'as-due' || round.index < index,
      );
      const isSound = eventsOf(source, 'overrun').length === 0;
      return !profile.byLines && ended.size === 1 && index >= 3 && isEnd && isSound && index;
    },
    isObstacle: true,
    title: ({ sign }) => `The game always ends after round ${sign}`,
    evidence: ({ check }) => `Every earlier round was right. ${check.message}`,
    advice: ROUNDS_ADVICE,
  }),
];
