import type { Span } from '../trace/clock.ts';

/** A stretch of the trace, in its raw times. A lane is a signal, `console` or `incidents`. */
export interface Place {
  fromUs: number;
  toUs: number;
  lane?: string;
  /** For a failure with no time to measure: the window that was allowed. No `toUs` leaves it open. */
  due?: { fromUs: number; toUs?: number; text: string; lane?: string };
}

/** One time, measured from `place.fromUs` to `place.toUs`. A limit that is absent is open. */
export interface Measurement {
  /** The start of a sentence: `Round 3, flash 2 (green) stayed on`. */
  label: string;
  value: number;
  /** The true value lies within this of `value`. */
  error: number;
  limits: { min?: number; max?: number };
  unit: 'ms';
  status: 'pass' | 'fail' | 'inconclusive';
  place: Place;
}

export interface Limits {
  minUs?: number;
  maxUs?: number;
}

export function statusOf(
  { us, errorUs }: Span,
  { minUs = -Infinity, maxUs = Infinity }: Limits,
): Measurement['status'] {
  if (us - errorUs >= minUs && us + errorUs <= maxUs) return 'pass';
  return us + errorUs < minUs || us - errorUs > maxUs ? 'fail' : 'inconclusive';
}

const toMs = (us: number): number => Math.round(us) / 1000;

export function limitsInMs({ minUs, maxUs }: Limits): Measurement['limits'] {
  return {
    ...(minUs !== undefined && { min: toMs(minUs) }),
    ...(maxUs !== undefined && { max: toMs(maxUs) }),
  };
}

export function measurementOf(
  label: string,
  span: Span,
  limits: Limits,
  place: Place,
): Measurement {
  return {
    label,
    value: toMs(span.us),
    error: toMs(Math.ceil(span.errorUs)),
    limits: limitsInMs(limits),
    unit: 'ms',
    status: statusOf({ us: Math.round(span.us), errorUs: Math.ceil(span.errorUs) }, limits),
    place,
  };
}

export function allowedText({ min, max }: Measurement['limits']): string {
  if (min !== undefined && max !== undefined) return `allowed ${min} to ${max} ms`;
  return max === undefined ? `allowed ${min} ms or more` : `allowed up to ${max} ms`;
}

/** What a time that could not be measured should have been. */
export function dueSentence(label: string, { min, max }: Measurement['limits']): string {
  const clause = label.replace(/^\p{Lu}(?=\p{Ll}| )/u, (letter) => letter.toLowerCase());
  const bound = max === undefined ? `${min} ms or more` : `${max} ms or less`;
  const time = min === undefined || max === undefined ? bound : `${min} to ${max} ms`;
  return `The rig expected to see that ${clause} ${time}.`;
}

export function sentenceOf({ label, value, error, limits }: Measurement): string {
  const bound = error >= 0.05 ? ` ± ${error.toFixed(1)}` : '';
  return `${label} ${value.toFixed(1)}${bound} ms; ${allowedText(limits)}.`;
}

export const missedOf = (measurements: Measurement[]): Measurement[] =>
  measurements.filter(({ status }) => status === 'fail');

/** What to say if any of these missed its limits. */
export function missedSentence(measurements: Measurement[]): string | undefined {
  const missed = missedOf(measurements);
  const others = ` In all, ${missed.length} of ${measurements.length} were outside.`;
  return missed[0] && sentenceOf(missed[0]) + (missed.length > 1 ? others : '');
}
