// delay(), with the failures that it brings about. A game that is built on it is a graver mistake.
import { listed } from '../../common/text.ts';
import {
  DELAY_CALL,
  EVERY_CHECK,
  type FailedCheck,
  isBuiltOnDelay,
  offByMs,
  ownDelays,
} from '../../lab/mistakes.ts';
import { type EventOf, eventsOf, groupOf, isAmong } from '../../lab/checks.ts';
import type { GameRound } from '../evidence/played.ts';
import { type Case, mistake } from './case.ts';
import { countsAtEdge } from './presses.ts';

type Delay = EventOf<'delay'>;

/** A delay this short may be a debounce, or stand at the end of every pass. */
const SHORT_DELAY_MS = 100;
const BY_PRESSES = ['debounce', 'answers.at-once', 'timeout.after-press', 'timeout.release'];

const longDelays = (facts: Case): Delay[] =>
  ownDelays(facts).filter(({ ms }) => ms >= SHORT_DELAY_MS);

const roundAt = ({ rounds, can }: Case, { us }: Delay): GameRound | undefined =>
  rounds.find(({ start, endUs }) => can('see-source') && start.us <= us && us < endUs);

const isThroughout = (facts: Case): boolean =>
  isBuiltOnDelay(facts) ||
  longDelays(facts).some((call) => call.us < (roundAt(facts, call)?.turnUs ?? 0) - 1000);

function isSpoilt(check: FailedCheck, facts: Case): boolean {
  const calls = ownDelays(facts);
  const setUpUs = eventsOf(facts.source, 'setup-done')[0]?.us ?? Infinity;
  const everyPass = calls.find(
    ({ ms, us }) => ms < SHORT_DELAY_MS && us >= setUpUs && us < setUpUs + 50e3,
  );
  const isInTurn = calls.some((call) => {
    const round = roundAt(facts, call);
    return round && call.us >= round.turnUs && call.us < (round.ending?.us ?? round.endUs);
  });
  if (groupOf(check) === 'debounce' && countsAtEdge(facts)) return false;
  if (isAmong(check, BY_PRESSES) && (isInTurn || (everyPass && everyPass.ms > 2))) return true;
  const addsUp = everyPass && !facts.failed('playback.on-time', 'playback.off-time');
  if (addsUp && isAmong(check, ['playback.schedule', 'playback.turn-time'])) return true;
  const [missed] = check.missed;
  if (!missed) return false;
  const offMs = offByMs(missed);
  if (everyPass && offMs > -2 * everyPass.ms && offMs < 3 * everyPass.ms + 5) return true;
  // A wait that the assignment does not have makes that time longer by its own length.
  const { fromUs, toUs } = missed.place;
  return calls.some(({ us, ms }) => us >= fromUs - 1000 && us <= toUs && Math.abs(ms - offMs) < 5);
}

export const delays = mistake('delay-call', {
  ...DELAY_CALL,
  explains: [...DELAY_CALL.explains, EVERY_CHECK],
  sign: (facts) =>
    facts.check.id === 'nonblocking.no-delay' &&
    facts.failures.filter((other) => isSpoilt(other, facts)).map(({ id }) => id),
  only: (other, { check, sign }) => other === check || sign.includes(other.id),
  kind: (found) =>
    isThroughout(found) ? 'throughout' : found.sign.length > 0 ? 'spoils-timing' : 'stray',
  kinds: ['stray', 'spoils-timing', 'throughout'],
  title: (facts) => (isThroughout(facts) ? 'The game is built on delay()' : DELAY_CALL.title),
  evidence: (found) =>
    DELAY_CALL.evidence(found) +
    (found.sign.length > 0 ? ` That also spoils ${listed(found.sign)}.` : ''),
  at: (facts) => [...longDelays(facts), ...ownDelays(facts)],
});
