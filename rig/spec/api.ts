// What a check may call while it runs.
import { type Duration, durationUs } from '../profile/duration.ts';
import { type Profile, toleranceUs } from '../profile/profile.ts';
import type { Span } from '../trace/clock.ts';
import type { Moment } from '../trace/moment.ts';
import { outputLacking } from './accounts.ts';
import { type Doubt, type CheckFinding, CheckEnded } from './finding.ts';
import {
  allowedText,
  dueSentence,
  type Limits,
  limitsInMs,
  measurementOf,
  type Place,
} from './measurement.ts';
import type { Run } from './run.ts';

/** Set by whoever loads or runs the specs. */
export const running: { profile?: Profile; run?: Run; finding?: CheckFinding } = {};

/** The lane on which a recording found a moment. */
export const lanes = new WeakMap<Moment, string>();

export function current<Key extends keyof typeof running>(
  key: Key,
): NonNullable<(typeof running)[Key]> {
  const value = running[key];
  if (!value) throw new Error('A spec reads what was recorded inside it(), or in a hook.');
  return value;
}

/** A nominal time with the profile's tolerance. A time from or to a line may have a wider one. */
export function around(nominal: Duration, { line = false } = {}): Required<Limits> {
  const us = durationUs(nominal);
  const slackUs = toleranceUs(current('profile'), us, line);
  return { minUs: us - slackUs, maxUs: us + slackUs };
}

export function atMost(longest: Duration): Limits {
  return { maxUs: durationUs(longest) };
}

export function atLeast(shortest: Duration): Limits {
  return { minUs: durationUs(shortest) };
}

export function between(shortest: Duration, longest: Duration): Required<Limits> {
  const [minUs, maxUs] = [durationUs(shortest), durationUs(longest)];
  if (minUs > maxUs) throw new RangeError('between() takes the shorter time first.');
  return { minUs, maxUs };
}

/** Records a time that was worked out from the evidence at `place`. */
export function record(label: string, span: Span, limits: Limits, place: Place): void {
  current('finding').measurements.push(measurementOf(label, span, limits, place));
}

export function fail(message: string): never {
  throw new CheckEnded({ kind: 'assertion', message });
}

export function checkMoment(moment: Moment): Moment {
  if (Number.isFinite(moment.us)) return moment;
  throw new TypeError(
    "A moment is { us, errorUs }, such as a line, a pulse's on or a press's down.",
  );
}

/** Holds the time between two moments against its limits. `label` is the start of a sentence. */
export function measure(
  label: string,
  from: Moment | undefined,
  to: Moment | undefined,
  limits: Limits,
  lane = (to && lanes.get(to)) ?? (from && lanes.get(from)) ?? 'console',
): void {
  if (typeof (limits?.minUs ?? limits?.maxUs) !== 'number') {
    throw new TypeError('measure() needs limits: around(), atMost(), atLeast() or between().');
  }
  if (!from || !to) {
    at(from ?? to, undefined, lane);
    if (from) allow(from.us, limits, 'its end was due');
    const due = dueSentence(label, limitsInMs(limits));
    const seen = outputLacking(current('finding'), from);
    fail(seen ? `${seen} ${due}` : `${due} The ${from ? 'end' : 'start'} of that time never came.`);
  }
  const span = current('run').clock(checkMoment(from), checkMoment(to));
  record(label, span, limits, { fromUs: from.us, toUs: to.us, lane });
}

type Time = number | { us: number };

const usOf = (time: Time): number => (typeof time === 'number' ? time : time.us);

/** Says where in the trace the assertions that follow are looking, if there is such a place. */
export function at(from: Time | undefined, to?: Time, lane = 'console'): void {
  if (from === undefined) return;
  current('finding').place = { fromUs: usOf(from), toUs: usOf(to ?? from), lane };
}

/** Adds to the place of `at` a window, counted from `sinceUs`, and the words that go under it. */
export function showWindow(sinceUs: number, limits: Limits, text: string, lane?: string): void {
  const { place } = current('finding');
  const { minUs = 0, maxUs } = limits;
  const toUs = maxUs === undefined ? undefined : sinceUs + maxUs;
  if (place) place.due = { fromUs: sinceUs + minUs, toUs, text, lane };
}

/** The window in which something had to come. */
export function allow(sinceUs: number, limits: Limits, what: string, lane?: string): void {
  showWindow(sinceUs, limits, `${what}; ${allowedText(limitsInMs(limits))}`, lane);
}

/** Gives the sentence for a pass. */
export function conclude(sentence: string): void {
  current('finding').conclusion = sentence;
}

/** Passes a check that only says how much was tried, and so has nothing to assert. */
export function figure(sentence: string): void {
  current('finding').assertions++;
  conclude(sentence);
}

/** If one of these checks or groups fails, a failure of this one is put down to it. */
export function dependsOn(...ids: string[]): void {
  current('finding').dependsOn.push(...ids);
}

/** Says what the assertions that follow are about, for a mistake's sign to read. */
export function about(subject: object): void {
  current('finding').subject = subject;
}

export function stop(doubt: Doubt, message: string): never {
  throw new CheckEnded({ kind: 'doubt', doubt, message });
}

export function skip(reason: string): never {
  stop('skipped', reason);
}

/** Leaves the check out of the result where the lab lacks what it is about. */
export function onlyIf(feature: unknown): asserts feature {
  if (feature === undefined || feature === false) stop('not-applicable', '');
}

/** The items, if there are any: nothing passes on no evidence. */
export function atLeastOne<Item>(items: Item[], what: string): Item[] {
  if (items.length === 0) stop('unseen', `The run showed no ${what}.`);
  return items;
}
