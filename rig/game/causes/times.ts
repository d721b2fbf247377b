// Causes in the game's times.
import { listed } from '../../common/text.ts';
import { missedTimes, offByMs, tooLongOrShort } from '../../judge/causes/durations.ts';
import { delayCall } from '../../judge/causes/program.ts';
import { likeliest } from '../../judge/causes/source.ts';
import type { Draft } from '../../judge/draft.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { CheckId, Scope } from '../check-ids.ts';
import type { GameProfile } from '../profile/profile.ts';
import { type Case, failed, median, type Suspect } from './case.ts';
import { printing, tests, TOPICS } from './lines-of-code.ts';

interface Time {
  check: CheckId;
  kind: string;
  what: string;
  also?: Scope[];
  topic: RegExp;
  /** The constants that a sketch may hold it in, as the assignment has them. */
  partsUs: (profile: GameProfile) => (number | undefined)[];
}

const PLAYBACK_TIMES: Scope[] = ['playback.schedule', 'playback.turn-time'];
const period = ({ timing }: GameProfile): number => timing.flashOnUs + timing.flashOffUs;

const TIMES: Time[] = [
  {
    check: 'startup.first-line',
    kind: 'boot',
    what: 'The start-up',
    topic: /delay|while/,
    partsUs: () => [],
  },
  {
    check: 'playback.on-time',
    kind: 'flash',
    what: "A flash's length",
    also: PLAYBACK_TIMES,
    topic: TOPICS.on,
    partsUs: (game) => [game.timing.flashOnUs, period(game)],
  },
  {
    check: 'playback.off-time',
    kind: 'flash-gap',
    what: 'The gap between flashes',
    also: PLAYBACK_TIMES,
    topic: TOPICS.off,
    partsUs: (game) => [game.timing.flashOffUs, period(game)],
  },
  {
    check: 'playback.schedule',
    kind: 'lead-in',
    what: 'The wait before the first flash',
    also: PLAYBACK_TIMES,
    topic: TOPICS.gap,
    partsUs: ({ timing }) => [timing.leadInUs],
  },
  {
    check: 'playback.turn-time',
    kind: 'turn',
    what: "The time to the player's turn",
    topic: TOPICS.off,
    partsUs: () => [],
  },
  {
    check: 'rounds.gap',
    kind: 'round-gap',
    what: 'The pause before a round',
    topic: TOPICS.gap,
    partsUs: ({ timing }) => [timing.roundGapUs],
  },
  {
    check: 'timeout.idle',
    kind: 'timeout',
    what: 'The timeout',
    also: ['timeout.after-press', 'timeout.release'],
    topic: TOPICS.timeout,
    partsUs: ({ timing }) => [timing.timeoutUs],
  },
  {
    check: 'timeout.after-press',
    kind: 'timeout',
    what: 'The timeout after a press',
    also: ['timeout.release'],
    topic: TOPICS.timeout,
    partsUs: ({ timing }) => [timing.timeoutUs],
  },
  {
    check: 'restart.new-game',
    kind: 'restart',
    what: 'The pause before a new game',
    topic: TOPICS.restart,
    partsUs: ({ timing }) => [timing.restartUs],
  },
  {
    check: 'answers.at-once',
    kind: 'answer',
    what: 'The time to answer a press',
    topic: /echo|feedback|flash|delay/i,
    partsUs: () => [],
  },
  {
    check: 'restart.start-line',
    kind: 'show',
    what: 'A light show',
    topic: /delay/,
    partsUs: () => [],
  },
  {
    check: 'answers.press-lines',
    kind: 'answer',
    what: 'The time to answer a press',
    topic: /delay/,
    partsUs: () => [],
  },
];

export const TIME_KINDS = [...new Set(TIMES.map(({ kind }) => kind))];

function adviceOn({ kind }: Time, { timing: { restartUs, roundGapUs } }: GameProfile): string {
  const advice =
    'Check that constant against the assignment, and the moment from which it is counted.';
  if (kind !== 'restart' || !restartUs || !roundGapUs) return advice;
  const [restart, gap] = [restartUs / 1000, roundGapUs / 1000];
  return `${restart + gap} ms is ${restart} + ${gap}: the new game starts after ${restart} ms, and its first round ${gap} ms later. ${advice}`;
}

export const wrongDurations: Suspect[] = TIMES.map((time) => (facts) => {
  const { check: id, kind, what, also = [], topic } = time;
  const { code, profile } = facts;
  const isGarbled =
    id.startsWith('playback') && failed(facts, 'playback.flashes', 'playback.one-led');
  const check = isGarbled ? undefined : failed(facts, id);
  const missed = check ? missedTimes(check) : [];
  // A constant is wrong every time that it is used.
  const isConstant =
    !kind.startsWith('flash') || missed.length * 2 > (check?.measurements.length ?? 0);
  if (!check || !missed[0] || !isConstant) return undefined;
  const offMs = kind.startsWith('flash') ? (median(missed.map(offByMs)) ?? 0) : offByMs(missed[0]);
  const partsMs = time.partsUs(profile).flatMap((us) => (us === undefined ? [] : us / 1000));
  const written = code.numbers(
    [...partsMs.map((ms) => ms + offMs), missed[0].value].filter((ms) => ms > 15),
    topic,
    id === 'timeout.after-press' ? 15 : 2.5,
  );
  const near =
    kind === 'turn'
      ? code.beside(printing(facts, 'turn'), -1, -2, 0)
      : kind === 'answer'
        ? code.beside(printing(facts, 'roundOk'), -1, -2)
        : [];
  // Where the period is kept, a longer flash leaves a shorter gap. Otherwise the gap is a mistake of its own.
  const gap = kind === 'flash' ? failed(facts, 'playback.off-time') : undefined;
  const takesGap = gap && Math.abs((median(missedTimes(gap).map(offByMs)) ?? 0) + offMs) < 8;
  return {
    id: 'wrong-duration',
    kind,
    title: `${what} is ${tooLongOrShort(offMs)}`,
    evidence: check.message,
    advice: adviceOn(time, profile),
    source: likeliest(near, written, ...partsMs.map((ms) => tests(facts, ms * 1000, topic))),
    explains: [
      id,
      ...also,
      ...(takesGap || Math.abs(offMs) < 25
        ? ['playback.off-time'].filter(() => kind === 'flash')
        : []),
    ],
  };
});

export const drift: Suspect = (facts) => {
  const check = failed(facts, 'playback.schedule');
  if (
    check?.measurements[0]?.status !== 'pass' ||
    failed(facts, 'playback.on-time', 'playback.off-time')
  )
    return undefined;
  const steps = tests(facts, facts.profile.timing.flashOnUs, TOPICS.on);
  return {
    id: 'drift',
    title: 'Small delays add up over the playback',
    evidence: check.message,
    advice:
      'Work every edge out from the start of the playback, or add the period to the last due time in place of reading millis() again.',
    source: likeliest(
      facts.code.beside(steps, 0, 1, 2).filter(({ code }) => /=\s*(millis|now)/.test(code)),
      steps,
    ),
    explains: PLAYBACK_TIMES,
  };
};

/** A delay this short may be a debounce, or stand at the end of every pass. */
const SHORT_DELAY_MS = 100;
const BY_PRESSES: Scope[] = [
  'debounce',
  'answers.at-once',
  'timeout.after-press',
  'timeout.release',
];

/** `delay()`, with the failures that it brings about. A game that is built on it is a graver mistake. */
export const delays: Suspect = (facts) => {
  const [cause] = [delayCall(facts) ?? []].flat();
  if (!cause) return undefined;
  const { checks, rounds, source, run } = facts;
  const calls = eventsOf(source, 'delay').filter(({ library }) => !library);
  const roundAt = ({ us }: EventOf<'delay'>): Case['rounds'][number] | undefined =>
    run.can('see-source')
      ? rounds.find(({ start, endUs }) => start.us <= us && us < endUs)
      : undefined;
  const long = calls.filter(({ ms }) => ms >= SHORT_DELAY_MS);
  const isThroughout =
    long.length >= 3 || long.some((call) => call.us < (roundAt(call)?.turnUs ?? 0) - 1000);
  const inTurn = calls.filter((call) => {
    const round = roundAt(call);
    return round && call.us >= round.turnUs && call.us < (round.ending?.us ?? round.endUs);
  });
  const setUpUs = eventsOf(source, 'setup-done')[0]?.us ?? Infinity;
  const everyPass = calls.find(
    ({ ms, us }) => ms < SHORT_DELAY_MS && us >= setUpUs && us < setUpUs + 50e3,
  );
  const isItsDoing = (check: Draft): boolean =>
    missedTimes(check)
      .slice(0, 1)
      .some((missed) => {
        const offMs = offByMs(missed);
        if (everyPass && offMs > -2 * everyPass.ms && offMs < 3 * everyPass.ms + 5) return true;
        // A wait that the assignment does not have makes that time longer by its own length.
        const isWithin = ({ us }: EventOf<'delay'>): boolean =>
          us >= missed.place.fromUs - 1000 && us <= missed.place.toUs;
        return calls.some((call) => isWithin(call) && Math.abs(call.ms - offMs) < 5);
      });
  const spoilsPresses = inTurn.length > 0 || (everyPass && everyPass.ms > 2);
  const explains = [
    ...cause.explains,
    ...(spoilsPresses ? BY_PRESSES : []),
    ...(everyPass
      ? PLAYBACK_TIMES.filter(() => !failed(facts, 'playback.on-time', 'playback.off-time'))
      : []),
    ...checks.filter(isItsDoing).map(({ id }) => id),
  ];
  const spoilt = checks.filter(
    ({ id, status }) =>
      status === 'fail' &&
      !id.startsWith('nonblocking') &&
      explains.some((scope) => `${id}.`.startsWith(`${scope}.`)),
  );
  return {
    ...cause,
    kind: isThroughout ? 'throughout' : spoilt.length > 0 ? 'spoils-timing' : 'stray',
    title: isThroughout ? 'The game is built on delay()' : cause.title,
    evidence:
      cause.evidence +
      (spoilt.length > 0 ? ` That also spoils ${listed(spoilt.map(({ id }) => id))}.` : ''),
    source: likeliest(long, calls),
    explains,
  };
};
