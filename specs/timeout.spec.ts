import { expect } from 'chai';
import {
  at,
  atLeastOne,
  atRound,
  conclude,
  counted,
  allow,
  evidence,
  expectLine,
  expectNoExtra,
  expectScores,
  type GameProfile,
  inMs,
  longestPauseUs,
  onlyIf,
  quoted,
  type Turn,
  turn,
} from '../rig/game/index.ts';
import { around, measure } from '../rig/index.ts';

function timeoutUs(): number {
  const { timeoutUs: us } = evidence().profile.timing;
  onlyIf(us);
  return us;
}

/** Pauses, as shares of the timeout. */
const PAUSE_SHARE = 0.2;
const SLOW_SHARE = 0.75;

const hasThreeRounds = ({ winLength = Infinity }: GameProfile): boolean => winLength >= 3;

/** Whether the game must take a long hold for one press, from its start. */
const takesHolds = (profile: GameProfile): boolean =>
  hasThreeRounds(profile) &&
  profile.byLines &&
  !profile.onRelease &&
  (profile.debounce !== undefined || profile.timing.deafUs === undefined);

// A timeout that a press does not start again runs out before these are over.
turn('timeout', {
  wants: ({ profile, isFull }) =>
    profile.timing.timeoutUs && isFull && hasThreeRounds(profile) ? { inPlay: [{}] } : {},
  *attempts({ profile: { timing }, hand, sequence }) {
    if (timing.timeoutUs === undefined || sequence.length < 3) return;
    const pauseUs = timing.timeoutUs * SLOW_SHARE;
    const gestures = hand
      .presses(sequence)
      .map((press, index) => (index < 3 ? { ...press, pauseUs } : press));
    yield { title: 'slow presses', waitUs: pauseUs, gestures, outcome: 'won' };
  },
});

turn('timeout', {
  wants: ({ profile }) => (profile.timing.timeoutUs && takesHolds(profile) ? { first: [{}] } : {}),
  *attempts({ profile, hand, sequence: [first = 0, second = 0, third] }) {
    const { timing } = profile;
    if (timing.timeoutUs === undefined || third === undefined || !takesHolds(profile)) return;
    const pauseUs = timing.timeoutUs * PAUSE_SHARE;
    const gestures = [hand.press(first), { ...hand.hold(second), pauseUs }];
    yield {
      title: 'a press, a hold, then silence',
      waitUs: pauseUs,
      gestures,
      outcome: 'timed-out',
    };
  },
});

turn('timeout', {
  wants: ({ profile, isFull }) => {
    if (!profile.timing.timeoutUs) return {};
    const late = isFull ? [{ late: true }] : [];
    return takesHolds(profile)
      ? { ending: isFull ? [{}, ...late] : [] }
      : { first: [{}], ending: late };
  },
  *attempts({ profile: { timing }, hand, sequence: [first = 0, second] }) {
    if (timing.timeoutUs === undefined || second === undefined) return;
    const waitUs = timing.timeoutUs * PAUSE_SHARE;
    yield {
      title: 'a press, then silence',
      waitUs,
      gestures: [hand.press(first)],
      outcome: 'timed-out',
    };
  },
});

const silence = turn('timeout', {
  wants: ({ profile, isFull }) =>
    profile.timing.timeoutUs
      ? {
          first: [{}],
          ending: isFull ? [{ round: 'first' }, { round: 'later' }, { late: true }] : [],
        }
      : {},
  *attempts({ profile: { timing, firstLength }, sequence: { length } }) {
    if (timing.timeoutUs === undefined) return;
    yield {
      title: 'silence',
      gestures: [],
      outcome: 'timed-out',
      aims: [{ round: length === firstLength ? 'first' : 'later' }],
    };
  },
});

/** The turns that were left unfinished, with nothing in them but clean presses. */
const silences = (): Turn[] =>
  silence
    .played()
    .filter(({ presses }) => presses.every(({ kind }) => kind === 'press' || kind === 'hold'));
const timedOut = (): Turn[] => silences().filter(({ ending }) => ending);
const endsInHold = ({ counted: presses }: Turn): boolean => presses.at(-1)?.kind === 'hold';

/**
 * What the LEDs do not show: a turn begins after its last gap, an echo may come before the count
 * starts again, and the end of a game may take as long to show as it does after a mistake.
 */
function unseenUs({ round, presses, ending }: Turn): number {
  const { profile, turns } = evidence();
  if (profile.byLines)
    return presses.length > 0 && !profile.debounce ? (profile.timing.deafUs ?? 0) : 0;
  const { flashOffUs, deafUs = 0, answerUs } = atRound(profile, round.index).timing;
  const lags = turns.flatMap((each) => {
    const end = each.ending?.line ?? each.ending?.sign;
    const press = each.presses.at(-1);
    return each.due === 'lost' && end && press && !each.ending?.line === !ending?.line
      ? end.us - press.down.us
      : [];
  });
  const showUs = lags.length > 0 ? Math.min(...lags) : longestPauseUs(profile);
  return flashOffUs + deafUs + 2 * answerUs + showUs;
}

/** The game ends one timeout after the last press, or after the start of a turn that has none. */
function expectTimeouts(turns: Turn[], what: string): void {
  const { profile } = evidence();
  const { minUs, maxUs } = around(timeoutUs(), { line: true });
  for (const each of atLeastOne(turns, what)) {
    const { round, counted: presses, ending } = each;
    const press = presses.at(-1);
    const from =
      press?.at ??
      round.turnLine ??
      (profile.lines.turn && profile.byLines ? undefined : { us: round.turnUs, errorUs: 0 });
    const since = press ? `the start of press ${presses.length}` : 'the start of the turn';
    // The count may start at the raw edge, or when the debounce accepts it.
    const limits = {
      minUs,
      maxUs: maxUs + (press ? (profile.debounce?.timeUs ?? 0) : 0) + unseenUs(each),
    };
    at(from?.us ?? round.turnUs, round.endUs);
    allow(from?.us ?? round.turnUs, limits, 'the end was due');
    if (!ending)
      expect.fail(
        `${round.name}: the game did not end ${inMs(timeoutUs(), 0)} after ${since}, nor later.`,
      );
    const end = ending.line ?? ending.sign;
    if (!profile.byLines) expect(ending.won).to.equal(false);
    if (!from || !end) continue;
    const sign = ending.line ? quoted(ending.line.text) : 'the first light after the game';
    measure(`${round.name}: ${sign} followed ${since} after`, from, end, limits);
  }
}

describe('timeout', () => {
  it('idle: a turn with no press ends the game on time', () => {
    expectTimeouts(
      silences().filter(({ presses }) => presses.length === 0),
      'turn with no press',
    );
  });

  it('after-press: every press starts the timeout again', () => {
    // A game that ends too soon after a hold did not count from the press; one that ends late is for the next check.
    const isLate = (each: Turn): boolean =>
      (each.ending?.us ?? 0) > (each.counted.at(-1)?.up.us ?? 0) + timeoutUs() * 0.9;
    const turns = silences().filter((each) => each.presses.length > 0);
    const clear = turns.filter((each) => !(endsInHold(each) && isLate(each)));
    expectTimeouts(clear.length > 0 ? clear : turns, 'silence after a press');
  });

  it('release: letting go of a button does not start it again', () => {
    onlyIf(takesHolds(evidence().profile));
    expectTimeouts(silences().filter(endsInHold), 'silence after a held button');
  });

  it('line: a timeout is announced once, by its exact line', () => {
    timeoutUs();
    onlyIf(evidence().profile.lines.gameOver);
    for (const { round, ending } of atLeastOne(timedOut(), 'timeout')) {
      const where = `When ${round.name.toLowerCase()} timed out`;
      expectLine(ending?.line, {
        kind: 'gameOver',
        number: round.index - 1,
        where,
        us: ending?.us ?? round.endUs,
      });
      expectNoExtra(round, 'gameOver', ending?.line);
    }
    conclude(`Each of ${counted(timedOut().length, 'timeout')} had its line.`);
  });

  it('score: after a timeout, the score is the number of rounds completed', () => {
    timeoutUs();
    expectScores(timedOut(), 'a timeout');
  });
});
