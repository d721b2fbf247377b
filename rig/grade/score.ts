import { z } from 'zod';
import { listed } from '../common/text.ts';
import { type Check, groupOf, type Result } from '../judge/result.ts';
import type { Profile } from '../profile/profile.ts';
import { withStatus } from '../report/figures.ts';
import { asId } from '../spec/ids.ts';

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
  groups: z.array(groupScoreSchema),
  /** The ids of the skipped checks, which are left out of the total. */
  leftOut: z.array(z.string()),
});

export type Score = z.output<typeof scoreSchema>;
type Rules = Pick<Profile, 'points' | 'partialCredit'>;

export interface CheckScore {
  check: Check;
  earned: number;
  outOf: number;
}

export const rounded = (points: number): number => Math.round(points * 100) / 100;

const total = (points: number[]): number => rounded(points.reduce((sum, each) => sum + each, 0));

export const fullMarks = ({ points = {} }: Rules): number => total(Object.values(points));

/** A group's points are shared equally among those of its checks that were not skipped. */
export function scoreChecks(checks: Check[], { points = {}, partialCredit }: Rules): CheckScore[] {
  const tested = checks.filter(({ status }) => status !== 'skipped');
  return checks.map((check) => {
    if (check.status === 'skipped') return { check, earned: 0, outOf: 0 };
    const group = tested.filter((each) => groupOf(each) === groupOf(check));
    const outOf =
      (Object.entries(points).find(([key]) => asId(key) === groupOf(check))?.[1] ?? 0) /
      group.length;
    const deciding = partialCredit === 'all-or-nothing' ? group : [check];
    return { check, earned: deciding.every(({ status }) => status === 'pass') ? outOf : 0, outOf };
  });
}

const sumOf = (scores: CheckScore[]): { earned: number; outOf: number } => ({
  earned: total(scores.map(({ earned }) => earned)),
  outOf: total(scores.map(({ outOf }) => outOf)),
});

/** Why the run settles no mark. In a failed run, an inconclusive check may leave it open. */
function doubtOf({ verdict, summary, checks }: Result, rules: Rules): string | undefined {
  if (verdict === 'error' || verdict === 'inconclusive') return summary;
  const { earned, outOf } = sumOf(scoreChecks(checks, rules));
  if (outOf === 0) return 'No check that carries points was made.';
  const atBest = checks.map((check): Check =>
    check.status === 'inconclusive' ? { ...check, status: 'pass' } : check,
  );
  const most = sumOf(scoreChecks(atBest, rules)).earned;
  if (most === earned) return undefined;
  const open = listed(withStatus(checks, 'inconclusive').map(({ id }) => id));
  return `The mark is ${earned} to ${most} of ${outOf}, since the rig could not decide ${open}.`;
}

export function scoreOf(result: Result, rules: Rules): Score {
  const scores = scoreChecks(result.checks, rules);
  const { earned, outOf } = sumOf(scores);
  const undecided = doubtOf(result, rules);
  return {
    ...(undecided === undefined ? { mark: earned } : { undecided }),
    outOf,
    groups: [...new Set(result.checks.map(groupOf))].map((group) => ({
      group,
      ...sumOf(scores.filter(({ check }) => groupOf(check) === group)),
    })),
    leftOut: withStatus(result.checks, 'skipped').map(({ id }) => id),
  };
}
