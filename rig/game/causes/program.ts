// Causes in how the sketch holds its times and its sequence.
import { inMs } from '../../common/text.ts';
import { ARRAY_ADVICE, bufferOverrun, halt } from '../../judge/causes/program.ts';
import { missedTimes } from '../../judge/causes/durations.ts';
import { likeliest } from '../../judge/causes/source.ts';
import { type Check, isAmong } from '../../judge/result.ts';
import { breaksGame } from '../blame.ts';
import { type CheckId, GAME_GROUPS } from '../check-ids.ts';
import { type Case, failed, getsFar, type Suspect } from './case.ts';
import { draws } from './lines-of-code.ts';

/** When a signed and an unsigned 16-bit count of milliseconds wrap. */
const WRAPS_US = [65_536e3, 32_768e3];
const SHORTEST_ARRAY = 6;
const SOON_US = 12e6;
/** The checks that every round puts to the test. */
const EVERY_ROUND: CheckId[] = [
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
  return staysBroken || (trials.length === 0 && isAmong(check, EVERY_ROUND) && isSoon);
}

export const narrowTimestamp: Suspect = (facts) => {
  const failures = facts.checks.filter(
    ({ status, place, bench }) => status === 'fail' && place && !bench,
  );
  const [first] = failures.toSorted((a, b) => (a.place?.toUs ?? 0) - (b.place?.toUs ?? 0));
  const wrapUs = first && WRAPS_US.find((us) => brokeAt(us, first, facts));
  if (!first || !wrapUs) return undefined;
  return {
    id: 'timestamp-16-bit',
    title: 'A time is kept in a 16-bit variable',
    evidence: `All was well until ${inMs(wrapUs, 0)} after boot, when such a variable wraps. ${first.message}`,
    advice: 'Keep every value from millis() in an unsigned long.',
    source: likeliest(facts.code.matching(/\b(u?int16_t|short|word)\b/)),
    explains: GAME_GROUPS,
  };
};

/** An overrun through a pointer, or on a board, shows only as a game that breaks when it is long. */
export const breaksWhenLong: Suspect = (facts) => {
  const check = failed(
    facts,
    'rounds.keeps-colours',
    'rounds.counts-up',
    'rounds.grows',
    'playback.flashes',
    'answers.right',
  );
  const us = check?.place?.fromUs ?? NaN;
  const round = facts.rounds.findLast(({ start }) => start.us <= us);
  const isFirstSoLong =
    round &&
    facts.rounds.every((other) => other.start.us >= round.start.us || other.index < round.index);
  if (!check || !isFirstSoLong || round.index < SHORTEST_ARRAY) return undefined;
  return {
    id: 'buffer-overrun',
    title: `The game breaks at round ${round.index}, as when the sequence's array is too short`,
    evidence: `Every earlier round was right. ${check.message}`,
    advice: ARRAY_ADVICE,
    source: likeliest(
      facts.code.numbers([round.index - 1, round.index], /\[|max|len|size/i),
      draws(facts),
    ),
    explains: ['rounds', 'playback', 'answers.right', 'answers.wrong', 'answers.round-line'],
  };
};

/** An overrun, with the failures that it brought about. */
export const overrun: Suspect = (facts) =>
  [bufferOverrun(facts) ?? []].flat().map((cause) => {
    const broken = facts.checks.filter(
      (check) => !facts.can('see-source') || breaksGame(check, facts),
    );
    const ids = broken.map(({ id }) => id).filter((id) => cause.explains.includes(id));
    return { ...cause, explains: ['nonblocking.in-bounds', ...ids] };
  });

/** A hang or a crash, with the lines that never came after it. */
export const halted: Suspect = (facts) =>
  [halt(facts) ?? []].flat().map((cause) => {
    const silences = (['startup.first-line', 'rounds.gap', 'restart.new-game'] as const).filter(
      (id) => {
        const check = failed(facts, id);
        return check && missedTimes(check).length === 0;
      },
    );
    const kind = silences.includes('rounds.gap') && !getsFar(facts) ? 'always' : 'sometimes';
    return { ...cause, kind, explains: ['nonblocking.keeps-running', ...silences] };
  });
