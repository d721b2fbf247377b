// Edits with which every check passes show how many mistakes a sketch has, whatever each made fail.
import type { Scheme } from '../../profile/scheme.ts';
import { type Cause, type Check, groupOf } from '../result.ts';
import { pointsOf, total } from './points.ts';

type Tested = NonNullable<Cause['tested']>;

/** A slip that costs more than this share of the lab's own points has stopped most of it from working. */
const MOST = 0.5;

/** Whether the repairs account for all that did not pass. */
export function isWhollyMended(causes: Cause[], checks: Check[]): boolean {
  const mends = causes.flatMap(({ tested }) => tested?.mends ?? []);
  return (
    causes.some(({ tested }) => tested?.isLast) &&
    checks.every(
      ({ id, status }) => status === 'pass' || status === 'skipped' || mends.includes(id),
    )
  );
}

/** The key of the cap that a repair's mistake has: by the kind of edit, and by how much still worked. */
export function capKeyOf(
  { kind, mends, wasDeaf }: Tested,
  checks: Check[],
  scheme: Scheme,
): string {
  // No cap has the last name: the rig has then written a part of the assignment, which keeps no points.
  if (kind === 'set-up' || kind === 'text' || kind === 'missing-line') return `repair/${kind}`;
  if (wasDeaf) return 'repair/deaf';
  const own = pointsOf(checks, scheme).filter(
    ({ check }) => !['build', 'nonblocking'].includes(groupOf(check)),
  );
  // A wrong constant may fail every check of a lab that works. It is what it hides that counts,
  // and checks that wait on a wrong time only look for the right things at the wrong moment.
  const failed = checks.filter(({ id, status }) => mends.includes(id) && status === 'fail');
  const isTime = failed.every(({ measurements }) =>
    measurements.some(({ status }) => status === 'fail'),
  );
  if (kind === 'constant' && isTime) return 'repair/constant';
  const lost = own.filter(
    ({ check }) => mends.includes(check.id) && (kind !== 'constant' || check.status === 'blocked'),
  );
  const [lostPoints, ownPoints] = [lost, own].map((some) =>
    total(some.map(({ outOf }) => outOf)),
  ) as [number, number];
  if (lostPoints > MOST * ownPoints) return 'repair/crippling';
  return kind === 'constant' ? 'repair/constant' : 'repair/slip';
}
