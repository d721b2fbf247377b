import { printable } from '../common/text.ts';
import { type Finding, type Shortfall, Stop } from './finding.ts';
import type { Check, Measurement } from './result.ts';

/** A check as its own spec sees it, and why it has no verdict if it has none. */
export interface Draft extends Check {
  shortfall?: Shortfall;
  dependsOn: string[];
}

function allowed({ limits: { min, max } }: Measurement): string {
  if (min !== undefined && max !== undefined) return `allowed ${min} to ${max} ms`;
  return max === undefined ? `allowed ${min} ms or more` : `allowed up to ${max} ms`;
}

function sentence(measurement: Measurement): string {
  const { label, value, error } = measurement;
  const bound = error >= 0.05 ? ` ± ${error.toFixed(1)}` : '';
  return `${label} ${value.toFixed(1)}${bound} ms; ${allowed(measurement)}.`;
}

function passMessage({ conclusion, measurements }: Finding): string {
  const [first] = measurements;
  if (conclusion || !first) return conclusion ?? 'It held throughout.';
  return measurements.length === 1
    ? sentence(first)
    : `All ${measurements.length} times were within their limits.`;
}

export function draftOf(finding: Finding): Draft {
  const { id, title, measurements, dependsOn, error, place } = finding;
  const check = { id, title, measurements, dependsOn };
  const having = (status: Measurement['status']): Measurement[] =>
    measurements.filter((each) => each.status === status);
  const [missed, ...more] = having('fail');
  const [unsure] = having('inconclusive');
  if (missed) {
    const others =
      more.length > 0 ? ` In all, ${more.length + 1} of ${measurements.length} were outside.` : '';
    return { ...check, status: 'fail', message: sentence(missed) + others, place: missed.place };
  }
  if (error?.name === 'AssertionError') {
    // chai adds its own comparison to the spec's sentence, which already gives both values.
    return {
      ...check,
      status: 'fail',
      message: printable(error.message.replace(/(?<=\.): expected .*$/s, '')),
      place,
    };
  }
  if (error instanceof Stop) {
    const at = error.shortfall === 'dead-wire' ? place : undefined;
    return {
      ...check,
      status: 'inconclusive',
      message: error.message,
      shortfall: error.shortfall,
      place: at,
    };
  }
  if (error)
    return {
      ...check,
      status: 'inconclusive',
      message: printable(`The spec itself broke: ${error.message}`),
    };
  if (unsure) {
    const message = `${sentence(unsure)} This bench cannot tell on which side of the limit that lies.`;
    return { ...check, status: 'inconclusive', message, place: unsure.place };
  }
  if (finding.assertions + measurements.length === 0) {
    return {
      ...check,
      status: 'inconclusive',
      message: 'The run gave it nothing to test.',
      shortfall: 'unseen',
    };
  }
  return {
    ...check,
    status: 'pass',
    message: passMessage(finding),
    place: place ?? measurements[0]?.place,
  };
}

/** `twin` is the same check of the board's source: it shows what a board cannot, and clears a wire. */
export function withSource(draft: Draft, twin: Check | undefined): Draft {
  if (twin && draft.shortfall === 'needs-source') {
    const taken = { ...twin, dependsOn: draft.dependsOn, bench: 'virtual' } as const;
    return twin.status === 'blocked'
      ? { ...taken, status: 'inconclusive', shortfall: 'unseen' }
      : taken;
  }
  if (draft.shortfall !== 'dead-wire' || twin?.status !== 'fail') return draft;
  return { ...draft, status: 'fail', message: twin.message, shortfall: undefined };
}
