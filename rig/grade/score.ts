import { z } from 'zod';
import { markOf } from '../judge/marks/mark.ts';
import { pointsOf, total } from '../judge/marks/points.ts';
import { groupOf, type Result } from '../judge/result.ts';
import type { Scheme } from '../profile/scheme.ts';
import { withStatus } from '../report/figures.ts';

export { fullMarks, rounded } from '../judge/marks/points.ts';

const lossSchema = z.object({
  title: z.string(),
  evidence: z.string(),
  points: z.number(),
  checks: z.array(z.string()),
  cause: z.string().optional(),
  advice: z.string().optional(),
  source: z.array(z.object({ file: z.string(), line: z.int() })).optional(),
  repair: z
    .object({
      edits: z.array(
        z.object({ file: z.string(), line: z.int(), before: z.string(), after: z.string() }),
      ),
      mends: z.array(z.string()),
    })
    .optional(),
});

const groupScoreSchema = z.object({
  group: z.string(),
  earned: z.number(),
  /** 0 for a group whose checks were all skipped. */
  outOf: z.number(),
});

export const scoreSchema = z.object({
  /** Absent where the run settles no mark, and `undecided` says why. */
  mark: z.number().optional(),
  undecided: z.string().optional(),
  outOf: z.number(),
  /** Absent in a mark that an earlier release gave. */
  losses: z.array(lossSchema).optional(),
  /** The points of the checks that passed, before any cap or deduction. */
  groups: z.array(groupScoreSchema),
  /** The ids of the skipped checks, which are left out of the total. */
  leftOut: z.array(z.string()),
});

export type StoredScore = z.output<typeof scoreSchema>;

export function scoreOf(result: Result, scheme: Scheme): StoredScore {
  const points = pointsOf(result.checks, scheme);
  const groups = [...new Set(result.checks.map(groupOf))].map((group) => {
    const own = points.filter(({ check }) => groupOf(check) === group);
    return {
      group,
      earned: total(own.map(({ earned }) => earned)),
      outOf: total(own.map(({ outOf }) => outOf)),
    };
  });
  return {
    ...markOf(result, scheme),
    groups,
    leftOut: withStatus(result.checks, 'skipped').map(({ id }) => id),
  };
}
