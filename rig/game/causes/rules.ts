// Causes in the rules of the game.
import { missedTimes } from '../../judge/causes/durations.ts';
import { type CodeLine, likeliest } from '../../judge/causes/source.ts';
import type { Draft } from '../../judge/draft.ts';
import { eventsOf } from '../../trace/trace.ts';
import { type CheckId, GAME_GROUPS, type Scope } from '../check-ids.ts';
import { scoresIn } from '../evidence/scores.ts';
import { type Case, failed, type Suspect, type Suspicion } from './case.ts';
import {
  buttonReads,
  draws,
  newGame,
  numberOf,
  printing,
  tests,
  timeoutStarts,
  timeoutTests,
  TOPICS,
} from './lines-of-code.ts';

type Told = Pick<Suspicion, 'id' | 'kind' | 'title' | 'advice'> & {
  lines: (facts: Case) => CodeLine[];
  also?: Scope[];
};

/** A cause that the failure of one check shows by itself, or together with `fits`. */
export function shownBy(
  ids: CheckId[],
  { lines, also = [], ...cause }: Told,
  fits: (facts: Case, check: Draft) => boolean = () => true,
): Suspect {
  return (facts) => {
    const check = failed(facts, ...ids);
    if (!check || !fits(facts, check)) return undefined;
    return {
      ...cause,
      evidence: check.message,
      source: likeliest(lines(facts)),
      explains: [...ids, ...also],
    };
  };
}

/** Unfinished work: no flash is ever shown. */
export const noGame: Suspect = ({ rounds, startups, events, can, profile }) => {
  const isSilent = startups.every(({ boot }) => boot.lines.length + boot.otherLines.length === 0);
  const wasLit = events.some((event) => event.type === 'output' && event.on);
  // A game that waits for its start may well be silent, and that has a cause of its own.
  if (profile.start?.first && eventsOf(events, 'pin-mode').length > 0) return undefined;
  if (!can('sound-wires') || startups.length === 0 || (wasLit && (rounds.length > 0 || isSilent)))
    return undefined;
  const [title, evidence] = isSilent
    ? ['The sketch does nothing', 'No LED lit, and no line was printed.']
    : rounds.length === 0
      ? ['No game is played', 'The sketch starts, and no round follows.']
      : ['The sketch only prints lines', "It prints the game's lines, and no LED ever lights."];
  return {
    id: isSilent ? 'does-nothing' : 'no-game',
    title,
    evidence,
    advice: 'Check that this is the right file. Begin with one round, and flash one LED.',
    explains: [...GAME_GROUPS, 'nonblocking.no-delay'],
  };
};

export const sequenceRedrawn = shownBy(['rounds.keeps-colours'], {
  id: 'sequence-redrawn',
  title: 'The earlier colours change from round to round',
  advice: 'Keep the sequence in an array, and draw only one new colour at its end in each round.',
  lines: (facts) => facts.code.beside(draws(facts), 0, -1),
});

export const notRandom = shownBy(['rounds.no-cycle'], {
  id: 'not-random',
  title: 'The colours are not drawn at random',
  advice: 'Draw each new colour with random(), and call randomSeed() only once.',
  lines: (facts) => [...draws(facts), ...facts.code.matching(/\b(randomSeed|srand)\b/)],
  also: ['rounds.every-colour'],
});

export const colourMissing = shownBy(['rounds.every-colour'], {
  id: 'colour-missing',
  title: 'One colour is never drawn',
  advice: 'random(a, b) never gives b, and random(n) never gives n. Check its limits.',
  lines: draws,
});

export const notGrowing = shownBy(['rounds.grows'], {
  id: 'wrong-length',
  title: 'The sequence does not grow by one colour in each round',
  advice: 'Add exactly one colour at the start of each round, and leave room for a long game.',
  lines: (facts) => facts.code.beside(draws(facts), 0, 1, -1),
  also: ['rounds.counts-up', 'answers.round-line', 'answers.score'],
});

export const wrongRoundNumber = shownBy(['rounds.counts-up'], {
  id: 'wrong-round-number',
  title: 'A round has the wrong number',
  advice: "The number is the sequence's length, once the new colour has been added.",
  lines: (facts) => [...numberOf(facts, 'play'), ...printing(facts, 'play')],
});

export const noTimeout = shownBy(
  ['timeout.idle', 'timeout.after-press', 'timeout.release'],
  {
    id: 'no-timeout',
    title: 'The game waits for ever where it should time out',
    advice:
      "Store millis() at the start of the player's turn and at each press, and end the game when that is too long ago.",
    lines: (facts) => [...timeoutTests(facts), ...timeoutStarts(facts), ...printing(facts, 'turn')],
  },
  (_, check) => missedTimes(check).length === 0,
);

export const timeoutNotRestarted = shownBy(
  ['timeout.after-press', 'timeout.idle', 'timeout.release'],
  {
    id: 'timeout-not-restarted',
    title: 'The timeout is not started again when it should be',
    advice: "Store millis() at the start of the player's turn, and again at every press.",
    lines: (facts) => [...timeoutTests(facts).slice(0, 1), ...timeoutStarts(facts)],
  },
  // A timer of the wrong length is off by the same time in every turn; a stale one is not.
  ({ checks }) => {
    const values = checks
      .filter(({ id }) => id.startsWith('timeout.'))
      .flatMap(({ measurements }) => measurements.map(({ value }) => value));
    const isEarly = checks.some(
      (check) =>
        check.id.startsWith('timeout.') &&
        missedTimes(check).some(({ value, limits }) => value < (limits.min ?? 0)),
    );
    return isEarly && Math.max(...values) - Math.min(...values) > 150;
  },
);

export const releaseRestarts = shownBy(
  ['timeout.release', 'timeout.after-press'],
  {
    id: 'release-restarts-timeout',
    title: 'A held or released button starts the timeout again',
    advice: 'Store the time only when a press counts.',
    lines: (facts) => [...timeoutStarts(facts), ...timeoutTests(facts)],
  },
  (facts, check) => check.id === 'timeout.release' && !failed(facts, 'timeout.idle'),
);

export const scoreNotReset = shownBy(['restart.score'], {
  id: 'score-not-reset',
  title: 'The score is carried into the next game',
  advice: 'Set the score to 0 when a new game starts.',
  lines: (facts) => [...newGame(facts).slice(0, 2), ...numberOf(facts, 'gameOver').reverse()],
});

const SCORE = {
  advice:
    'The score is the number of rounds completed: one less than the round in which the game ends.',
  lines: (facts: Case): CodeLine[] => [
    ...numberOf(facts, 'gameOver'),
    ...printing(facts, 'gameOver'),
  ],
};

export const scoreOffByOne = shownBy(
  ['answers.score', 'timeout.score'],
  { ...SCORE, id: 'score-off-by-one', title: 'The score is off by one' },
  ({ rounds }) => scoresIn(rounds).every(({ printed, due }) => Math.abs(printed - due) <= 1),
);

export const wrongScore = shownBy(['answers.score', 'timeout.score'], {
  ...SCORE,
  id: 'wrong-score',
  title: 'The score is wrong',
});

export const sequenceNotReset = shownBy(['restart.afresh'], {
  id: 'sequence-not-reset',
  title: 'A new game goes on from the old one',
  advice: "Set the sequence's length and the round's number back to 0 when a new game starts.",
  lines: newGame,
  also: ['restart.score'],
});

export const noNewGame = shownBy(
  ['restart.new-game'],
  {
    id: 'no-new-game',
    title: 'No new game starts after the last one',
    advice:
      'Store millis() when the game ends, and start the next one by itself when the pause is over.',
    lines: (facts) => [
      ...tests(facts, facts.profile.timing.restartUs, /restart|new_?game/i),
      ...facts.code.matching(/\bcase\b.*(over|dead|lost|end)/i),
      ...facts.code.beside(printing(facts, 'gameOver'), 2, 0),
    ],
  },
  (_, check) => missedTimes(check).length === 0,
);

export const noNextRound = shownBy(
  ['rounds.gap'],
  {
    id: 'no-next-round',
    title: 'No round follows a won one',
    advice: 'After a right answer, wait and then start the next round.',
    lines: (facts) => facts.code.beside(printing(facts, 'roundOk').slice(0, 1), 0, 2, 3),
  },
  (_, check) => missedTimes(check).length === 0,
);

const lighting = ({ code }: Case): CodeLine[] =>
  code.matching(/\bdigitalWrite\b/).filter((line) => !/LOW\s*\)/.test(line.code));

export const litAtStart = shownBy(['startup.leds-off'], {
  id: 'led-left-on',
  kind: 'at-start',
  title: 'An LED is lit at the start',
  advice: 'Turn every LED off before you print the first line.',
  lines: (facts) =>
    facts.code
      .beside(printing(facts, 'ready').slice(0, 1), -1, -2, -3, -4, -5, 1)
      .filter((line) => /Write|show|led/i.test(line.code)),
});

export const ledLeftOn = shownBy(['playback.one-led'], {
  id: 'led-left-on',
  kind: 'in-playback',
  title: 'An LED is lit when it should be dark',
  advice: 'Turn every LED off before a round starts, and light only one for each flash.',
  lines: lighting,
  also: [
    'playback.flashes',
    'playback.on-time',
    'playback.off-time',
    'playback.schedule',
    'playback.turn-time',
  ],
});

export const wrongFlashes = shownBy(['playback.flashes', 'playback.on-time', 'playback.off-time'], {
  id: 'wrong-flashes',
  title: 'The playback does not show each colour as a flash of its own',
  advice:
    'Show every colour of the sequence, from the first to the last, with all LEDs dark between two.',
  lines: (facts) => [
    ...tests(facts, facts.profile.timing.flashOnUs, TOPICS.on).slice(0, 1),
    ...facts.code.beside(printing(facts, 'turn'), -1),
    ...lighting(facts),
  ],
  also: ['playback.schedule', 'playback.turn-time'],
});

export const noEcho = shownBy(['answers.echo'], {
  id: 'no-echo',
  title: 'A press does not light its LED',
  advice: "In the player's turn, light each LED while its button is down.",
  lines: buttonReads,
});

export const wrongWin = shownBy(['answers.win'], {
  id: 'wrong-win',
  title: 'The game is won at the wrong round',
  advice: 'Check the number of rounds against the assignment.',
  lines: (facts) => [
    ...facts.code.matching(/max|win/i, /=\s*\d|define/),
    ...facts.code.beside(printing(facts, 'win'), -1),
  ],
});
