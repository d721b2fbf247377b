import * as rig from '../../judge/causes/suspect.ts';
import type { Draft } from '../../judge/draft.ts';
import type { CheckId } from '../check-ids.ts';
import type { Evidence } from '../evidence/evidence.ts';

/** All that a diagnosis of the game may draw on. */
export type Case = Evidence & rig.Facts;
export type Suspect = rig.Suspect<Case>;
export type Suspicion = rig.Suspicion;

/** The first of these checks that failed. */
export const failed: (facts: Case, ...ids: CheckId[]) => Draft | undefined = rig.failed;

export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Whether some game was won to a length that a broken one does not reach by luck. */
export function getsFar({ turns, plan }: Case): boolean {
  const length = plan === 'quick' ? 3 : 5;
  return turns.some(
    ({ outcome, due, sequence }) =>
      outcome === 'as-due' && due === 'won' && sequence.length >= length,
  );
}
