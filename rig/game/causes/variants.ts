// Causes in the rules that only some games have: a start button, a speed-up, light shows.
import { type CodeLine, likeliest } from '../../judge/causes/source.ts';
import { eventsOf } from '../../trace/trace.ts';
import { type Case, failed, type Suspect } from './case.ts';
import { buttonReads, newGame, tests, TOPICS } from './lines-of-code.ts';
import { shownBy } from './rules.ts';

const starting = (facts: Case): CodeLine[] => [
  ...facts.code.matching(/start|idle|wait/i, /digitalRead|while|if/),
  ...newGame(facts),
  ...buttonReads(facts),
];

export const startsUnasked = shownBy(['startup.waits', 'restart.waits'], {
  id: 'starts-unasked',
  title: 'A game starts without being asked to',
  advice: 'After a reset and after each game, wait as the assignment says before the first round.',
  lines: starting,
});

export const startIgnored = shownBy(
  ['startup.begins', 'restart.new-game'],
  {
    id: 'start-ignored',
    title: 'A press of the start button does not start a game',
    advice: 'Read the start button on every pass while the game waits, also during its light show.',
    lines: starting,
  },
  ({ profile: { start } }, { id }) => !!(id === 'startup.begins' ? start?.first : start?.later),
);

export const noPlayback = shownBy(['startup.begins'], {
  id: 'no-game',
  title: 'No game is played',
  advice: 'Begin with one round: flash one LED, leave them all dark, and wait for a button.',
  lines: () => [],
});

export const wrongSpeedUp: Suspect = (facts) => {
  const check = failed(facts, 'playback.speed-up');
  if (!check) return undefined;
  const { flashOnUs, flashOffUs } = facts.profile.timing;
  const isNone = check.measurements
    .filter(({ status }) => status === 'fail')
    .every(({ value }) => [flashOnUs, flashOffUs].some((us) => Math.abs(value * 1000 - us) < 10e3));
  return {
    id: isNone ? 'no-speed-up' : 'wrong-speed-up',
    title: isNone ? 'The playback does not get faster' : 'The playback speeds up at the wrong rate',
    evidence: check.message,
    advice: "Work each flash's time out from the round's number, and start afresh with each game.",
    source: likeliest(
      facts.code.matching(/speed|fast|step|tempo/i, /[-*]=|=.*[-*]/),
      tests(facts, flashOnUs, TOPICS.on),
    ),
    explains: ['playback.speed-up', 'playback.schedule', 'playback.turn-time'],
  };
};

export const actsOnPress = shownBy(['answers.on-release'], {
  id: 'acts-on-press',
  title: 'A press counts before its button is let go',
  advice: 'Note which button went down, and judge it only when it is up again.',
  lines: buttonReads,
  also: ['answers.right'],
});

const SHOWS = {
  idle: 'startup.idle-show',
  loss: 'restart.loss-show',
  win: 'restart.win-show',
} as const;
const SHOW_NAMES = {
  idle: /idle|attract|wait/i,
  loss: /los[est]|fail|over|wrong/i,
  win: /win|won|victory/i,
};

export const SHOW_KINDS = Object.keys(SHOWS) as (keyof typeof SHOWS)[];

export const wrongShows = SHOW_KINDS.map((kind) =>
  shownBy([SHOWS[kind]], {
    id: 'wrong-show',
    kind,
    title: `The ${kind} show is missing, or is not the assignment's`,
    advice: 'Light the LEDs as the assignment says, and count the blinks.',
    lines: ({ code }) => code.matching(SHOW_NAMES[kind], /\(/),
  }),
);

/** With no line for a win, it shows as a game that always ends after the same round. */
export const winsEarly: Suspect = (facts) => {
  const { turns, profile, source } = facts;
  const check = failed(facts, 'answers.right');
  const right = turns.filter(({ topic }) => topic === 'right');
  const ended = new Set(
    right.filter(({ outcome }) => outcome !== 'as-due').map(({ round }) => round.index),
  );
  const [index = 0] = ended;
  const isEnd = right.every(({ round, outcome }) => outcome !== 'as-due' || round.index < index);
  if (!check || profile.byLines || ended.size !== 1 || index < 3 || !isEnd) return undefined;
  if (eventsOf(source, 'overrun').length > 0) return undefined;
  return {
    id: 'wrong-win',
    title: `The game always ends after round ${index}`,
    evidence: `Every earlier round was right. ${check.message}`,
    advice: 'Check the number of rounds against the assignment.',
    source: likeliest(facts.code.numbers([index, index + 1], /max|win|round|level/i)),
    explains: ['answers.right', 'answers.win'],
  };
};
