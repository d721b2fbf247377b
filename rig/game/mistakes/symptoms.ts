// Where no known mistake fits, these say only what was seen.
import { COMPARE, howOftenAccepted, howOftenRefused } from './answers.ts';
import { getsFar, HOW_OFTEN, mistake } from './case.ts';
import { faultyLines } from './lines.ts';
import { DEBOUNCE, hiddenByPresses } from './presses.ts';
import { byOwnCount, SCORE, unanswerable } from './rules.ts';
import { ROUNDS_ADVICE } from './variants.ts';

const ANSWER = {
  isObstacle: true,
  kinds: HOW_OFTEN,
};

const SHOWS = [
  ['idle', 'startup.idle-show'],
  ['loss', 'restart.loss-show'],
  ['win', 'restart.win-show'],
] as const;

export const SYMPTOMS = [
  mistake('right-answer-refused', {
    ...ANSWER,
    explains: ['answers.right', 'answers.wrong'],
    sign: ({ check }) => check.id === 'answers.right',
    kind: howOftenRefused,
    title: 'A right answer does not win its round',
    advice:
      'No known slip fits. Print the press and the colour that is due, and compare them by eye.',
  }),

  mistake('wrong-answer-accepted', {
    ...ANSWER,
    explains: ['answers.wrong'],
    kind: howOftenAccepted,
    title: 'A wrong colour does not always end the game',
    advice: COMPARE,
  }),

  mistake('wrong-flashes', {
    explains: ['flashes', 'on-time', 'off-time', 'schedule', 'turn-time'].map(
      (name) => `playback.${name}`,
    ),
    sign: ({ failed }) => failed('playback.flashes', 'playback.on-time', 'playback.off-time'),
    hides: (facts) => [
      ...unanswerable(facts),
      ...byOwnCount(facts).filter((id) => id === 'restart.afresh'),
    ],
    ...ANSWER,
    kind: (facts) => (getsFar(facts) ? 'sometimes' : 'always'),
    title: 'The playback does not show each colour as a flash of its own',
    advice:
      'Show every colour of the sequence, from the first to the last, with all LEDs dark between two.',
  }),

  mistake('flawed-debounce', {
    ...DEBOUNCE,
    hides: hiddenByPresses,
    title: 'A press does not always count exactly once',
  }),

  mistake('wrong-round-number', {
    explains: ['rounds.counts-up'],
    hides: byOwnCount,
    title: 'A round has the wrong number',
    advice: "The number is the sequence's length, once the new colour has been added.",
  }),

  mistake('wrong-score', { ...SCORE, title: 'The score is wrong' }),

  mistake('led-left-on/at-start', {
    explains: ['startup.leds-off'],
    title: 'An LED is lit at the start',
    advice: 'Turn every LED off before you print the first line.',
  }),

  mistake('no-echo', {
    explains: ['answers.echo'],
    title: 'A press does not light its LED',
    advice: "In the player's turn, light each LED while its button is down.",
  }),

  ...SHOWS.map(([kind, check]) =>
    mistake(`wrong-show/${kind}`, {
      explains: [check],
      title: `The ${kind} show is missing, or is not the assignment's`,
      advice: 'Light the LEDs as the assignment says, and count the blinks.',
    }),
  ),

  faultyLines('misspelt-line'),

  mistake('wrong-win', {
    explains: ['answers.win'],
    isObstacle: true,
    title: 'The game is won at the wrong round',
    advice: ROUNDS_ADVICE,
  }),

  faultyLines('extra-line'),
  faultyLines('wrong-round-number'),
];
