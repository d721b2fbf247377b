// A part's values, as far as the bench could see them.
import { LONGEST_BURST_US } from '../parts/flicker.ts';
import { partOf } from '../parts/parts.ts';
import type { Signal } from '../profile/signal.ts';
import { cannot } from '../trace/abilities.ts';
import { type Change, changesOf, isFollowed } from '../trace/values.ts';
import { current, stop } from './api.ts';
import type { Take } from './take.ts';

/** With edges that may be further off, a servo's angle may be wrong by several degrees, or by any. */
const [FINE_US, ROUGH_US] = [60, 200];
const USE_SOURCE = 'Give the source with --sketch, or name this check under leaveOut.';

/** Whether a probe sees nothing of the part's value, so that only the source can show it. */
export function isUnreadable(signal: Signal): boolean {
  const { isSensed, drives } = partOf(signal);
  return !isSensed && !drives;
}

/** A check may ask for a value at each of a thousand moments. */
const known = new WeakMap<Take, Map<string, Change[]>>();

/** Every change in the scenario, as the part stores it. */
export function changesIn(take: Take, signal: Signal): Change[] {
  const run = current('run');
  if (!run.can('see-source') && isUnreadable(signal))
    stop('unplayable', `${cannot('read-parts')} ${USE_SOURCE}`);
  const ofTake = known.get(take) ?? new Map<string, Change[]>();
  const scale = run.clock({ us: 0, errorUs: 0 }, { us: 1, errorUs: 0 }).us;
  const changes = ofTake.get(signal.name) ?? changesOf(take.events, signal, scale);
  known.set(take, ofTake.set(signal.name, changes));
  const { errorUs = 0 } = changes[0] ?? {};
  if (isFollowed(signal) && errorUs > FINE_US) {
    const message = `This probe times the ${signal.label}'s pulses too roughly. ${USE_SOURCE}`;
    current('finding').flaws.push({ doubt: 'unplayable', message, spoilsPass: errorUs > ROUGH_US });
  }
  return changes;
}

/** An eye follows a slower wave. */
const LONGEST_PWM_US = 25_000;
const LEAST_PERIODS = 3;

/** The duty of PWM that a sketch makes edge by edge, if the output has that at `us`. `last` is its latest change. */
export function dutyByHand(changes: Change[], last: number, us: number): number | undefined {
  const endUs = changes[last]?.us ?? 0;
  let [onUs, longestUs] = [0, 0];
  for (let at = last, periods = 1; ; at -= 2, periods++) {
    const [first, second, next] = [changes[at - 2], changes[at - 1], changes[at]];
    if (!first || !second || !next) return undefined;
    const isPeriod = (first.value === 0 || first.value === 1) && second.value === 1 - first.value;
    longestUs = Math.max(longestUs, next.us - first.us);
    if (!isPeriod || next.value !== first.value || longestUs > LONGEST_PWM_US) return undefined;
    onUs += first.value ? second.us - first.us : next.us - second.us;
    if (periods >= LEAST_PERIODS && endUs - first.us > LONGEST_BURST_US)
      return us - endUs <= longestUs ? onUs / (endUs - first.us) : undefined;
  }
}

/** A copy, since a check may change it. */
export function readValue(signal: Signal, stored: unknown): unknown {
  const part = partOf(signal);
  return part.read ? part.read(stored) : structuredClone(stored);
}
