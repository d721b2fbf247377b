// Causes in the rules of the game, and in its times.
import { inMs } from '../../common/text.ts';
import type { Check } from '../../judge/result.ts';
import type { CheckId, Scope } from '../check-ids.ts';
import { scoresIn } from '../evidence/scores.ts';
import { type Case, failed, type Suspect, type Suspicion } from './case.ts';

/** A cause that the failure of one check shows by itself, or together with `fits`. */
function shownBy(
  ids: CheckId[],
  cause: Pick<Suspicion, 'id' | 'title' | 'advice'>,
  fits: (facts: Case, check: Check) => boolean = () => true,
): Suspect {
  return (facts) => {
    const check = failed(facts, ...ids);
    return check && fits(facts, check)
      ? { ...cause, evidence: check.message, explains: ids }
      : undefined;
  };
}

const missedTimes = ({ measurements }: Check): Check['measurements'] =>
  measurements.filter(({ status }) => status === 'fail');

export const sequenceRedrawn = shownBy(['rounds.keeps-colours'], {
  id: 'sequence-redrawn',
  title: 'The earlier colours change from round to round',
  advice: 'Keep the sequence in an array, and draw only one new colour at its end in each round.',
});

export const colourMissing = shownBy(['rounds.every-colour'], {
  id: 'colour-missing',
  title: 'One colour is never drawn',
  advice: 'random(a, b) never gives b, and random(n) never gives n. Check its limits.',
});

export const notRandom = shownBy(['rounds.no-cycle'], {
  id: 'not-random',
  title: 'The colours are not drawn at random',
  advice: 'Draw each new colour with random(), and call randomSeed() only once.',
});

export const noTimeout = shownBy(
  ['timeout.idle', 'timeout.after-press', 'timeout.release'],
  {
    id: 'no-timeout',
    title: 'The game waits for ever where it should time out',
    advice:
      "Store millis() at the start of the player's turn and at each press, and end the game when that is too long ago.",
  },
  (_, check) => missedTimes(check).length === 0,
);

export const timeoutNotRestarted = shownBy(
  ['timeout.after-press', 'timeout.idle', 'timeout.release'],
  {
    id: 'timeout-not-restarted',
    title: 'The timeout is not started again when it should be',
    advice: "Store millis() at the start of the player's turn, and again at every press.",
  },
  // A timer of the wrong length is early by the same time in every turn; a stale one is not.
  ({ checks }, check) => {
    const all = checks
      .filter(({ id }) => id.startsWith('timeout.'))
      .flatMap(({ measurements }) => measurements);
    const values = all.map(({ value }) => value);
    return (
      missedTimes(check).some(({ value, limits }) => value < (limits.min ?? 0)) &&
      Math.max(...values) - Math.min(...values) > 150
    );
  },
);

export const releaseRestarts = shownBy(
  ['timeout.release', 'timeout.after-press'],
  {
    id: 'release-restarts-timeout',
    title: 'A held or released button starts the timeout again',
    advice: 'Store the time only when a press counts.',
  },
  (facts, check) => check.id === 'timeout.release' && !failed(facts, 'timeout.idle'),
);

export const scoreNotReset = shownBy(['restart.score'], {
  id: 'score-not-reset',
  title: 'The score is carried into the next game',
  advice: 'Set the score to 0 when a new game starts.',
});

export const scoreOffByOne = shownBy(
  ['answers.score', 'timeout.score'],
  {
    id: 'score-off-by-one',
    title: 'The score is off by one',
    advice:
      'The score is the number of rounds completed: one less than the round in which the game ends.',
  },
  ({ rounds }) => scoresIn(rounds).every(({ printed, due }) => Math.abs(printed - due) <= 1),
);

export const sequenceNotReset = shownBy(['restart.afresh'], {
  id: 'sequence-not-reset',
  title: 'A new game goes on from the old one',
  advice: "Set the sequence's length and the round's number back to 0 when a new game starts.",
});

export const noNewGame = shownBy(
  ['restart.new-game'],
  {
    id: 'no-new-game',
    title: 'No new game starts after the last one',
    advice:
      'Store millis() when the game ends, and start the next one by itself when the pause is over.',
  },
  (_, check) => missedTimes(check).length === 0,
);

export const ledLeftOn: Suspect = (facts) => {
  const check = failed(facts, 'playback.one-led');
  return (
    check && {
      id: 'led-left-on',
      title: 'An LED is lit when it should be dark',
      evidence: check.message,
      advice: 'Turn every LED off before a round starts, and light only one for each flash.',
      explains: ['playback'],
    }
  );
};

export const drift = shownBy(
  ['playback.schedule', 'playback.turn-time'],
  {
    id: 'drift',
    title: 'Small delays add up over the playback',
    advice:
      'Work every edge out from the start of the playback, or add the period to the last due time in place of reading millis() again.',
  },
  (facts, check) =>
    check.id === 'playback.schedule' &&
    check.measurements[0]?.status === 'pass' &&
    !failed(facts, 'playback.on-time', 'playback.off-time'),
);

const TIMES: [id: CheckId, what: string, also: Scope[]][] = [
  ['playback.on-time', "A flash's length", ['playback']],
  ['playback.off-time', 'The gap between flashes', ['playback']],
  ['playback.schedule', 'The wait before the first flash', ['playback']],
  ['playback.turn-time', "The time to the player's turn", []],
  ['rounds.gap', 'The pause before a round', []],
  ['timeout.idle', 'The timeout', ['timeout.after-press', 'timeout.release']],
  ['timeout.after-press', 'The timeout after a press', ['timeout.release']],
  ['restart.new-game', 'The pause before a new game', []],
];

export const wrongDurations: Suspect[] = TIMES.map(([id, what, also]) => (facts) => {
  const isGarbled =
    id.startsWith('playback') && failed(facts, 'playback.flashes', 'playback.one-led');
  const check = isGarbled ? undefined : failed(facts, id);
  const [missed, ...more] = check ? missedTimes(check) : [];
  // A constant is wrong every time that it is used.
  const isConstant =
    id !== 'playback.on-time' && id !== 'playback.off-time'
      ? true
      : more.length * 2 >= (check?.measurements.length ?? 0) - 1;
  if (!check || !missed || !isConstant) return undefined;
  const offMs = missed.value - ((missed.limits.min ?? 0) + (missed.limits.max ?? 0)) / 2;
  return {
    id: 'wrong-duration',
    title: `${what} is about ${inMs(Math.abs(offMs) * 1000, 0)} too ${offMs > 0 ? 'long' : 'short'}`,
    evidence: check.message,
    advice: 'Check that constant against the assignment, and the moment from which it is counted.',
    explains: [id, ...also],
  };
});
