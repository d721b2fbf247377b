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
