// Causes in how the sketch builds and runs.
import { inMs, listed } from '../../common/text.ts';
import { eventsOf } from '../../trace/trace.ts';
import { halted, inSource } from '../phrases.ts';
import type { Check } from '../result.ts';
import { type Case, failed, GAME, type Suspect } from './case.ts';

/** When a signed and an unsigned 16-bit count of milliseconds wrap. */
const WRAPS_US = [65_536e3, 32_768e3];
const SHORTEST_ARRAY = 6;
const ARRAY_ADVICE =
  'Make the array long enough for a long game, and check the index against its size.';
const SOON_US = 12e6;
/** The checks that every round puts to the test. */
const EVERY_ROUND = [
  'rounds.line',
  'rounds.gap',
  'playback.flashes',
  'playback.one-led',
  'playback.turn-line',
];

const HALT_ADVICE: Record<string, string> = {
  hang: 'Look for a loop whose condition can never change, and let loop() return instead.',
  exit: 'A sketch must run for ever. Start a new game there instead.',
  stack: 'Look for functions that call each other without end, or a very large local array.',
  memory: 'Look for memory that is taken on every pass of loop() and never given back.',
};

export const compileError: Suspect = (facts) => {
  const check = failed(facts, 'build.compiles');
  return (
    check && {
      id: 'compile-error',
      title: 'The sketch does not build',
      evidence: check.message,
      advice: `Select the ${facts.profile.board.name} in the Arduino IDE, press Verify, and mend the first error first.`,
      explains: ['build'],
    }
  );
};

export const unsupported: Suspect = ({ checks }) => {
  const check = checks.find(
    ({ id, status }) => id === 'build.compiles' && status === 'inconclusive',
  );
  if (!check?.message.includes('A person')) return undefined;
  return {
    id: 'unsupported-library',
    title: 'The sketch uses something that the rig cannot run',
    evidence: check.message,
    advice: 'This is no mistake. Test it on a board with --port, or do without that library.',
    explains: ['build', 'nonblocking', ...GAME],
  };
};

export const bufferOverrun: Suspect = (facts) => {
  const { source, checks, bench } = facts;
  const [overrun] = eventsOf(source, 'overrun');
  const cameFirst = ({ status, place }: Check): boolean =>
    status === 'fail' && (bench === 'serial' || (place?.toUs ?? 0) >= (overrun?.us ?? 0));
  return (
    overrun && {
      id: 'buffer-overrun',
      title: 'An array is too short, or its index runs too far',
      evidence: `The sketch went past an array${inSource(overrun)}: ${overrun.detail}.`,
      advice: ARRAY_ADVICE,
      explains: checks
        .filter(cameFirst)
        .map(({ id }) => id)
        .filter((id) => id !== 'nonblocking.no-delay'),
    }
  );
};

export const halt: Suspect = ({ source }) => {
  const stop = eventsOf(source, 'halt').find(({ reason }) => reason !== 'unsupported');
  if (!stop) return undefined;
  const isHang = stop.reason === 'hang';
  return {
    id: isHang ? 'hang' : 'crash',
    title: isHang ? 'The sketch hangs' : 'The sketch stops running',
    evidence: halted(stop),
    advice:
      HALT_ADVICE[stop.reason] ?? 'Look there for a bad pointer or index, or a division by zero.',
    explains: ['nonblocking.keeps-running', 'startup.first-line', 'restart.new-game'],
  };
};

export const delayCall: Suspect = (facts) => {
  const calls = eventsOf(facts.source, 'delay').map((call) => `delay(${call.ms})${inSource(call)}`);
  return (
    failed(facts, 'nonblocking.no-delay') && {
      id: 'delay-call',
      title: 'The sketch blocks in delay()',
      evidence: `It calls ${listed(calls.slice(0, 4))}.`,
      advice:
        'Store millis() when a wait begins, and test millis() - start on each pass of loop().',
      explains: ['nonblocking.no-delay', 'nonblocking.short-passes'],
    }
  );
};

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
  return staysBroken || (trials.length === 0 && EVERY_ROUND.includes(check.id) && isSoon);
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
    explains: GAME,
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
    explains: ['rounds', 'playback', 'answers'],
  };
};
