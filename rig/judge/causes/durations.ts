import { inMs } from '../../common/text.ts';
import type { Check, Measurement, SourceLine } from '../result.ts';
import { likeliest } from './source.ts';
import type { Suspect, Suspicion } from './suspect.ts';

export const missedTimes = ({ measurements }: Check): Measurement[] =>
  measurements.filter(({ status }) => status === 'fail');

/** How far a time lies from the middle of its limits, or past its only one. */
export function offByMs({ value, limits: { min, max } }: Measurement): number {
  return value - ((min ?? max ?? 0) + (max ?? min ?? 0)) / 2;
}

export const tooLongOrShort = (offMs: number): string =>
  `about ${inMs(Math.abs(offMs) * 1000, 0)} too ${offMs > 0 ? 'long' : 'short'}`;

/** For any lab: a time that missed its limits, and that stands in the source as a number. */
export const wrongConstant: Suspect = ({ checks, code }) => {
  const byLine = new Map<unknown, Suspicion>();
  const suspicion = (check: Check, missed: Measurement, lines: SourceLine[]): Suspicion => ({
    id: 'wrong-duration',
    kind: check.id,
    title: `A time is ${tooLongOrShort(offByMs(missed))}`,
    evidence: check.message,
    advice: 'Check that constant against the assignment.',
    source: lines,
    explains: [],
  });
  for (const check of checks.filter(({ status }) => status === 'fail')) {
    const [missed] = missedTimes(check);
    const lines = missed && missed.value >= 10 ? code.numbers([missed.value], undefined, 1.5) : [];
    if (!missed || lines.length === 0) continue;
    // One constant is one mistake, however many checks it fails.
    const found = byLine.get(lines[0]) ?? suspicion(check, missed, likeliest(lines));
    found.explains.push(check.id);
    byLine.set(lines[0], found);
  }
  return [...byLine.values()];
};
