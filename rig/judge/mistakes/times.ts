import { inMs } from '../../common/text.ts';
import { EVERY_CHECK, mistake } from '../mistake.ts';
import type { Measurement } from '../result.ts';

/** The middle of a time's limits, or its only one. */
const dueMs = ({ limits: { min, max } }: Measurement): number =>
  ((min ?? max ?? 0) + (max ?? min ?? 0)) / 2;

export const offByMs = (missed: Measurement): number => missed.value - dueMs(missed);

export const tooLongOrShort = (offMs: number): string =>
  `${Math.abs(offMs) < 1 ? 'a little' : `about ${inMs(Math.abs(offMs) * 1000, 0)}`} too ${offMs > 0 ? 'long' : 'short'}`;

/** Whether a time would be within its limits, were it not this far off. */
export function fitsAfter({ value, error, limits }: Measurement, offMs: number): boolean {
  const { min = Infinity, max = -Infinity } = limits;
  return value - offMs + error >= min && value - offMs - error <= max;
}

/** Whether one wrong constant would move both times: by as much, or by the same share. */
const isOffAlike = (one: Measurement, other: Measurement): boolean =>
  dueMs(one) > 0 &&
  [1, dueMs(other) / dueMs(one)].some((times) => fitsAfter(other, offByMs(one) * times));

export const wrongTime = mistake('wrong-duration', {
  explains: [EVERY_CHECK],
  sign: ({ check, failures }) => {
    const [first] = check.missed;
    const recurs = failures.some(
      (other) => other !== check && first && other.missed.some((each) => isOffAlike(first, each)),
    );
    return (
      (recurs || (check.hasOnlyMissed && check.missed.length === check.measurements.length)) &&
      first
    );
  },
  only: (other, { check, sign }) =>
    other === check || other.missed.slice(0, 1).some((first) => isOffAlike(sign, first)),
  repeats: ({ missed, hasOnlyMissed }, { sign }) =>
    !!hasOnlyMissed && missed.every((each) => isOffAlike(sign, each)),
  kind: ({ check }) => check.id,
  title: ({ sign }) => `A time is ${tooLongOrShort(offByMs(sign))}`,
  // What only has to come soon is seldom late by a constant.
  advice: ({ sign }) =>
    sign.limits.min
      ? 'Check that time against the assignment.'
      : 'Check what the sketch waits for there, and what keeps it from acting sooner.',
});
