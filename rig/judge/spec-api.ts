import type { Moment } from '../game/moment.ts';
import { toleranceUs } from '../profile/profile.ts';
import type { Span } from './clock.ts';
import type { Evidence } from './evidence.ts';
import { type Finding, type Shortfall, Stop } from './finding.ts';
import type { Measurement, Place } from './result.ts';

export interface Limits {
  minUs?: number;
  maxUs?: number;
}

/** The spec that is running, set by the judge. */
export const running: { evidence?: Evidence; finding?: Finding } = {};

function current<Key extends keyof typeof running>(key: Key): NonNullable<(typeof running)[Key]> {
  const value = running[key];
  if (!value) throw new Error('A spec reads the evidence inside it(), while the rig judges a run.');
  return value;
}

/** The run that is being judged. */
export function evidence(): Evidence {
  return current('evidence');
}

/** A nominal time with the profile's tolerance. A time from or to a line may have a wider one. */
export function around(nominalUs: number, { line = false } = {}): Required<Limits> {
  const slackUs = toleranceUs(evidence().profile, nominalUs, line);
  return { minUs: nominalUs - slackUs, maxUs: nominalUs + slackUs };
}

export function statusOf(
  { us, errorUs }: Span,
  { minUs = -Infinity, maxUs = Infinity }: Limits,
): Measurement['status'] {
  if (us - errorUs >= minUs && us + errorUs <= maxUs) return 'pass';
  return us + errorUs < minUs || us - errorUs > maxUs ? 'fail' : 'inconclusive';
}

const toMs = (us: number): number => Math.round(us) / 1000;

/** Records a time that was worked out from the evidence at `place`. */
export function record(label: string, span: Span, limits: Limits, place: Place): void {
  const { minUs, maxUs } = limits;
  current('finding').measurements.push({
    label,
    value: toMs(span.us),
    error: toMs(Math.ceil(span.errorUs)),
    limits: {
      ...(minUs !== undefined && { min: toMs(minUs) }),
      ...(maxUs !== undefined && { max: toMs(maxUs) }),
    },
    unit: 'ms',
    status: statusOf({ us: Math.round(span.us), errorUs: Math.ceil(span.errorUs) }, limits),
    place,
  });
}

/** Holds the time between two moments against its limits. `label` is the start of a sentence. */
export function measure(
  label: string,
  from: Moment,
  to: Moment,
  limits: Limits,
  lane = 'console',
): void {
  record(label, evidence().clock(from, to), limits, { fromUs: from.us, toUs: to.us, lane });
}

/** Says where in the trace the assertions that follow are looking. */
export function at(fromUs: number, toUs: number, lane = 'console'): void {
  current('finding').place = { fromUs, toUs, lane };
}

/** Gives the sentence for a pass. */
export function conclude(sentence: string): void {
  current('finding').conclusion = sentence;
}

/** If one of these checks or groups fails, a failure of this one is put down to it. */
export function dependsOn(...ids: string[]): void {
  current('finding').dependsOn.push(...ids);
}

export function stop(shortfall: Shortfall, message: string): never {
  throw new Stop(shortfall, message);
}

export function skip(reason: string): never {
  stop('skipped', reason);
}

/** Leaves the check out of the result where the game lacks what it is about. */
export function onlyIf(feature: unknown): asserts feature {
  if (feature === undefined || feature === false) stop('not-applicable', '');
}

/** The items, if there are any: nothing passes on no evidence. */
export function seen<Item>(items: Item[], what: string): Item[] {
  if (items.length === 0) stop('unseen', `The run showed no ${what}.`);
  return items;
}
