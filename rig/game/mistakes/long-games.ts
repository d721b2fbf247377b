// Mistakes that show only once a game has gone on for long.
import { inMs } from '../../common/text.ts';
import { ARRAY_ADVICE } from '../../lab/mistakes.ts';
import { type Check, isAmong } from '../../lab/checks.ts';
import { type Case, GAME_GROUPS, mistake } from './case.ts';

/** When a signed and an unsigned 16-bit count of milliseconds wrap. */
const WRAPS_US = [65_536e3, 32_768e3];
const SHORTEST_ARRAY = 6;
const SOON_US = 12e6;
/** The checks that every round puts to the test. */
const EVERY_ROUND = [
  'rounds.line',
  'rounds.gap',
  'playback.flashes',
  'playback.one-led',
  'playback.turn-line',
];

/** Whether a check held until this long after boot, and has not since. */
function brokeAt(wrapUs: number, check: Check, { startups, turns }: Case): boolean {
  const sinceBootUs = (us: number): number =>
    us - (startups.findLast(({ boot }) => boot.reset.us <= us)?.boot.reset.us ?? 0);
  const failedUs = sinceBootUs(check.place?.toUs ?? 0);
  if (failedUs < wrapUs - 1e6) return false;
  const turn = turns.find(
    ({ round }) =>
      round.turnUs <= (check.place?.toUs ?? 0) && round.endUs >= (check.place?.toUs ?? 0),
  );
  const trials = check.measurements.some(({ status }) => status === 'fail')
    ? check.measurements.map(({ place, status }) => ({ us: place.toUs, held: status === 'pass' }))
    : turns
        .filter(
          ({ topic }) => topic === turn?.topic && turn.outcome !== 'as-due' && topic !== 'timeout',
        )
        .map(({ round, outcome }) => ({ us: round.endUs, held: outcome === 'as-due' }));
  const before = trials.filter(({ us }) => sinceBootUs(us) < wrapUs);
  const after = trials.filter(({ us }) => sinceBootUs(us) >= wrapUs + 1e6);
  const heldOn = after.filter(({ held }) => held);
  const staysBroken =
    before.length > 0 && after[0]?.held === false && heldOn.length * 4 <= after.length;
  // A game that loses its way gives no more trials, and must have done so right at the wrap.
  const isSoon = sinceBootUs(check.place?.fromUs ?? 0) < wrapUs + SOON_US;
  const toUs = check.place?.toUs ?? 0;
  const goesOn = turns.some(
    ({ round: { boot, start }, outcome, due }) =>
      boot.reset.us <= toUs && start.us > toUs && outcome === 'as-due' && due === 'won',
  );
  return staysBroken || (trials.length === 0 && isAmong(check, EVERY_ROUND) && isSoon && !goesOn);
}

export const LONG_GAMES = [
  mistake('timestamp-16-bit', {
    explains: GAME_GROUPS,
    sign: (facts) => {
      const [first] = facts.failures
        .filter(({ place, bench }) => place && !bench)
        .sort((a, b) => (a.place?.toUs ?? 0) - (b.place?.toUs ?? 0));
      return first === facts.check && WRAPS_US.find((us) => brokeAt(us, first, facts));
    },
    isObstacle: true,
    title: 'A time is kept in a 16-bit variable',
    evidence: ({ sign, check }) =>
      `All was well until ${inMs(sign, 0)} after boot, when such a variable wraps. ${check.message}`,
    advice: 'Keep every value from millis() in an unsigned long.',
  }),

  // An overrun through a pointer, or on a board, shows only as a game that breaks when it is long.
  mistake('buffer-overrun', {
    explains: ['rounds', 'playback', 'answers.right', 'answers.wrong', 'answers.round-line'],
    sign: ({ check, failed, rounds }) => {
      const first = failed(
        'rounds.keeps-colours',
        'rounds.counts-up',
        'rounds.grows',
        'playback.flashes',
        'answers.right',
      );
      const round = rounds.findLast(({ start }) => start.us <= (check.place?.fromUs ?? NaN));
      if (check !== first || !round || round.index < SHORTEST_ARRAY) return false;
      return (
        rounds.every(({ start, index }) => start.us >= round.start.us || index < round.index) &&
        round.index
      );
    },
    isObstacle: true,
    title: ({ sign }) =>
      `The game breaks at round ${sign}, as when the sequence's array is too short`,
    evidence: ({ check }) => `Every earlier round was right. ${check.message}`,
    advice: ARRAY_ADVICE,
  }),
];
