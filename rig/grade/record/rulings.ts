// What graders have decided about a student. Each decision keeps a digest of those before it, so
// that merge can tell which of two came later without trusting the clocks of two laptops.
import { isDeepStrictEqual } from 'node:util';
import { digestOf } from '../digest.ts';
import type { MarkFile } from './schema.ts';

export type Rulings = Pick<MarkFile, 'override' | 'late' | 'byHand' | 'history'>;
type Value = MarkFile['override'] | boolean | number;

const BY_HAND = 'points for ';

function valuesOf({ override, late, byHand = {} }: Rulings): Map<string, Value> {
  const parts = Object.entries(byHand).map(([part, points]) => [BY_HAND + part, points] as const);
  return new Map<string, Value>([['override', override], ['lateness', late], ...parts]);
}

function rulingsOf(values: Map<string, Value>, history: Map<string, string[]>): Rulings {
  const parts = [...values].flatMap(([key, points]) =>
    key.startsWith(BY_HAND) && points !== undefined ? [[key.slice(BY_HAND.length), points]] : [],
  );
  const steps = [...history].filter(([, { length }]) => length > 0);
  return {
    override: values.get('override') as MarkFile['override'],
    late: values.get('lateness') as boolean | undefined,
    byHand: parts.length > 0 ? Object.fromEntries(parts) : undefined,
    history: steps.length > 0 ? Object.fromEntries(steps) : undefined,
  };
}

const keysOf = (...all: Rulings[]): Set<string> =>
  new Set(all.flatMap((each) => [...valuesOf(each).keys(), ...Object.keys(each.history ?? {})]));

/** Two graders who give the same mark agree, whatever their reasons. */
const gist = (value: Value): unknown =>
  typeof value === 'object' ? [value.mark, value.outOf] : value;

function after(steps: string[], value: Value): string[] {
  const reason = typeof value === 'object' ? value.reason : '';
  return [...steps, digestOf([...steps, JSON.stringify([gist(value), reason])]).slice(0, 12)];
}

/** A decision that an older rig stored is the first of its kind. */
function stepsOf(rulings: Rulings, key: string): string[] {
  const value = valuesOf(rulings).get(key);
  return rulings.history?.[key] ?? (value === undefined ? [] : after([], value));
}

/** Whether anything stands decided. */
export const hasRulings = (rulings: Rulings): boolean =>
  [...valuesOf(rulings).values()].some((value) => value !== undefined);

/** `wanted`, with the history that leads to it from `before`. */
export function ruled(before: Rulings, wanted: Rulings): Rulings {
  const [old, values] = [valuesOf(before), valuesOf(wanted)];
  const history = [...keysOf(before, wanted)].map((key): [string, string[]] => {
    const isKept = isDeepStrictEqual(old.get(key), values.get(key));
    return [key, isKept ? stepsOf(before, key) : after(stepsOf(before, key), values.get(key))];
  });
  return rulingsOf(values, new Map(history));
}

/** Two decisions that differ, of which neither was made in sight of the other. */
export interface Clash<Copy> {
  /** `override`, `lateness`, or `points for` a part. */
  what: string;
  between: [Copy, Copy];
}

/** The latest of each decision, among the copies of one student. */
export function joined<Copy extends Rulings>(copies: Copy[]): Rulings | Clash<Copy> {
  const [values, history] = [new Map<string, Value>(), new Map<string, string[]>()];
  for (const key of keysOf(...copies)) {
    const isBefore = (one: Copy, other: Copy): boolean => {
      const [steps, later] = [stepsOf(one, key), stepsOf(other, key)];
      return steps.length < later.length && steps.every((step) => later.includes(step));
    };
    const latest = copies.filter((one) => !copies.some((other) => isBefore(one, other)));
    const [first] = latest as [Copy];
    const value = valuesOf(first).get(key);
    const odd = latest.find(
      (each) => !isDeepStrictEqual(gist(valuesOf(each).get(key)), gist(value)),
    );
    if (odd) return { what: key, between: [first, odd] };
    values.set(key, value);
    history.set(key, [...new Set(latest.flatMap((each) => stepsOf(each, key)))]);
  }
  return rulingsOf(values, history);
}
