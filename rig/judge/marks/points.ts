import type { Scheme } from '../../profile/scheme.ts';
import { asId } from '../../spec/ids.ts';
import { type Check, groupOf } from '../result.ts';

export interface CheckPoints {
  check: Check;
  earned: number;
  outOf: number;
}

/** Of a lab that gives no points, the rig's own groups have these, and its own checks share the rest. */
const DEFAULT_POINTS: Record<string, number> = { build: 10, nonblocking: 5, wiring: 0 };
const DEFAULT_TOTAL = 100;

export const rounded = (points: number): number => Math.round(points * 100) / 100;
export const total = (points: number[]): number =>
  rounded(points.reduce((sum, each) => sum + each, 0));

export function fullMarks({ points, leaveOut = [] }: Pick<Scheme, 'points' | 'leaveOut'>): number {
  if (!points) return DEFAULT_TOTAL;
  const isLeftOut = (id: string): boolean =>
    leaveOut.some((key) => [id, id.split('.')[0]].includes(asId(key)));
  return total(Object.entries(points).map(([key, each]) => (isLeftOut(asId(key)) ? 0 : each)));
}

function pointsByKey(checks: Check[], { points }: Scheme): Map<string, number> {
  if (points) return new Map(Object.entries(points).map(([key, each]) => [asId(key), each]));
  const own = checks.filter((check) => !(groupOf(check) in DEFAULT_POINTS));
  const share = (DEFAULT_TOTAL - total(Object.values(DEFAULT_POINTS))) / own.length;
  return new Map([...Object.entries(DEFAULT_POINTS), ...own.map(({ id }) => [id, share] as const)]);
}

/** A check has its own points, or else an equal share of its group's. A skipped one has none. */
export function pointsOf(checks: Check[], scheme: Scheme): CheckPoints[] {
  const points = pointsByKey(checks, scheme);
  const tested = checks.filter(({ status }) => status !== 'skipped');
  return checks.map((check) => {
    if (check.status === 'skipped') return { check, earned: 0, outOf: 0 };
    const group = tested.filter((each) => groupOf(each) === groupOf(check));
    const sharing = group.filter(({ id }) => !points.has(id)).length;
    const outOf = points.get(check.id) ?? (points.get(groupOf(check)) ?? 0) / sharing;
    const deciding = scheme.partialCredit === 'all-or-nothing' ? group : [check];
    return { check, earned: deciding.every(({ status }) => status === 'pass') ? outOf : 0, outOf };
  });
}
