// From checks and causes to a mark. Each mistake has one cost, and the costs add up.
import { listed } from '../../common/text.ts';
import type { Scheme } from '../../profile/scheme.ts';
import { asId } from '../../spec/ids.ts';
import { type Cause, type Check, groupOf, type Loss, type Mark, type Result } from '../result.ts';
import { pointsOf, rounded, total } from './points.ts';
import { capKeyOf, isWhollyMended } from './repaired.ts';

type Judged = Pick<Result, 'verdict' | 'summary' | 'checks' | 'causes' | 'bench'>;

interface Mistake {
  cause?: Cause;
  /** The cause that it is told under: its own, or that of the repair which mends it. */
  told?: Cause;
  /** The checks that failed for it. */
  failed: Check[];
  /** Those that lost their points by it, the failed ones too. */
  lost: Check[];
  points: number;
}

/** The rig cannot work round these on a board, so a run in which one hides a check gets no mark. */
const UNMARKED_ON_BOARD = [
  'wrong-baud',
  'no-pull-ups',
  'wrong-pins',
  'swapped-pins',
  'silent-console',
];

/** A sketch that one edit mends is none of these, however it looked. */
const UNFINISHED = ['does-nothing', 'no-game', 'other-game'];

function mistakesIn({ checks, causes }: Judged, scheme: Scheme): Mistake[] {
  const failures = checks.filter(({ status }) => status === 'fail');
  const explained = causes
    .filter(({ isAlternative }) => !isAlternative)
    .flatMap((told) =>
      (told.tested?.signs ?? [{}]).map((sign) => ({ told, cause: { ...told, ...sign } })),
    )
    .map(({ told, cause }) => ({
      told,
      cause,
      failed: failures.filter(({ id }) => cause.checks.includes(id)),
    }))
    .filter(({ failed }) => failed.length > 0);
  const others = failures.filter((check) =>
    explained.every(({ failed }) => !failed.includes(check)),
  );
  const mistakes = [
    ...explained,
    ...others.map((check) => ({
      failed: [check],
      told: causes.find(({ tested }) => tested?.mends.includes(check.id)),
    })),
  ].map((mistake): Mistake => ({ ...mistake, lost: [], points: 0 }));
  // Where a check has a cause of its own beside one that the rig worked round, its points go to that.
  const mistakeFor = (id?: string): Mistake | undefined =>
    mistakes.findLast(({ failed }) => failed.some((check) => check.id === id));
  const behind = ({ id, blockedBy }: Check): Mistake | undefined => mistakeFor(blockedBy ?? id);
  for (const { check, earned, outOf } of pointsOf(checks, scheme)) {
    if (earned === outOf && ['pass', 'skipped'].includes(check.status)) continue;
    const inGroup = checks.filter((other) => groupOf(other) === groupOf(check)).map(behind);
    const mistake = behind(check) ?? inGroup.find((each) => each) ?? mistakes[0];
    if (mistake?.cause?.repeats?.includes(check.id)) continue;
    mistake?.lost.push(check);
    if (mistake) mistake.points += outOf - earned;
  }
  return mistakes;
}

/** A cause's key counts for each such mistake, and a check's or a group's only once. */
function percentagesFor(
  mistake: Mistake,
  all: Mistake[],
  byKey: Record<string, number> = {},
): number[] {
  const namesCheck = (key: string, { failed }: Mistake): boolean =>
    failed.some((check) => [check.id, groupOf(check)].includes(asId(key)));
  const { id, kind } = mistake.cause ?? {};
  return Object.entries(byKey).flatMap(([key, percent]) =>
    key === id || key === `${id}/${kind}` || all.find((each) => namesCheck(key, each)) === mistake
      ? percent
      : [],
  );
}

/** What is told as one mistake, and the points that it costs. */
interface Charge {
  told?: Cause;
  mistakes: Mistake[];
  cost: number;
}

function chargesOf(judged: Judged, scheme: Scheme, outOf: number): Charge[] {
  const all = mistakesIn(judged, scheme);
  const shareOf = (percent: number): number => (outOf * percent) / 100;
  const capOf = (mistake: Mistake): number =>
    Math.min(100, ...percentagesFor(mistake, all, scheme.caps));
  const deducted = (mistake: Mistake): number =>
    shareOf(total(percentagesFor(mistake, all, scheme.deductions)));
  const costOf = (mistake: Mistake): number =>
    Math.max(mistake.points, shareOf(100 - capOf(mistake))) + deducted(mistake);
  const sum = (costs: number[]): number => costs.reduce((so, cost) => so + cost, 0);

  const tested = judged.causes.filter((cause) => cause.tested);
  const groups = [
    ...tested.map((told) => ({ told, mistakes: all.filter((each) => each.told === told) })),
    ...all
      .filter(({ told }) => !told?.tested)
      .map((mistake) => ({ told: mistake.told, mistakes: [mistake] })),
  ];
  const byPoints = groups.map((group) => ({ ...group, cost: sum(group.mistakes.map(costOf)) }));
  if (!isWhollyMended(judged.causes, judged.checks)) return byPoints;

  // The caps and deductions that the profile has for what was seen still hold.
  const byRepairs = byPoints.map((charge) => {
    const { told, mistakes } = charge;
    const cap = told?.tested && scheme.caps?.[capKeyOf(told.tested, judged.checks, scheme)];
    if (cap === undefined) return charge;
    const cost =
      shareOf(
        100 -
          Math.min(
            cap,
            ...mistakes.filter(({ cause }) => !UNFINISHED.includes(cause?.id ?? '')).map(capOf),
          ),
      ) + sum(mistakes.map(deducted));
    return { ...charge, cost };
  });
  const [least] = [byPoints, byRepairs].sort(
    (a, b) => sum(a.map(({ cost }) => cost)) - sum(b.map(({ cost }) => cost)),
  );
  return least ?? byPoints;
}

function lossesOf(judged: Judged, scheme: Scheme, outOf: number): Loss[] {
  let left = outOf;
  return chargesOf(judged, scheme, outOf).map(({ told, mistakes, cost }) => {
    const first = mistakes[0]?.failed[0];
    const checks = mistakes.flatMap(({ failed, lost }) => [...failed, ...lost]);
    // Rounding what is left, and not each cost, keeps the sum true.
    const points = rounded(rounded(left) - rounded(Math.max(0, left - cost)));
    left = Math.max(0, left - cost);
    return {
      title: told?.title ?? `${first?.id}: ${first?.title}`,
      evidence: told?.evidence ?? first?.message ?? '',
      points,
      checks: [...new Set(checks.map(({ id }) => id))],
      ...(told && { cause: told.id, advice: told.advice }),
      ...(told?.source && { source: told.source }),
      ...(told?.repair && { repair: told.repair }),
    };
  });
}

function settled(judged: Judged, scheme: Scheme, outOf: number): { mark: number; losses: Loss[] } {
  const losses = lossesOf(judged, scheme, outOf);
  const exact = rounded(outOf - total(losses.map(({ points }) => points)));
  const step = scheme.roundTo;
  const mark =
    step && exact < outOf ? Math.min(outOf, rounded(Math.round(exact / step) * step)) : exact;
  const rounding = {
    title: 'Rounding',
    evidence: `Marks go in steps of ${step}.`,
    points: rounded(exact - mark),
    checks: [],
  };
  return { mark, losses: mark === exact ? losses : [...losses, rounding] };
}

export function markOf(judged: Judged, scheme: Scheme): Mark {
  const { verdict, summary, checks, causes, bench } = judged;
  const outOf = total(pointsOf(checks, scheme).map((each) => each.outOf));
  const undecided = (reason: string): Mark => ({ outOf, losses: [], undecided: reason });
  if (verdict === 'error' || verdict === 'inconclusive') return undecided(summary);
  if (outOf === 0) return undecided('No check that carries points was made.');

  const difference = causes.find(({ id }) => id === 'differs-from-source');
  if (difference) return undecided(`${difference.title}. ${difference.evidence}`);

  const hiding = causes.find(({ id }) => UNMARKED_ON_BOARD.includes(id));
  const isHidden = ({ blockedBy = '', bench: other }: Check): boolean =>
    !other && !!hiding?.checks.includes(blockedBy);
  if (bench.can?.includes('see-source') === false && checks.some(isHidden)) {
    return undecided(
      `${hiding?.title}, which hides the rest on a board. Give the source with --sketch, or mark it by hand.`,
    );
  }

  // In a failed run, an inconclusive check may leave the mark open.
  const open = checks.filter(({ status }) => status === 'inconclusive');
  const atBest = checks.map((check): Check =>
    open.includes(check) ? { ...check, status: 'pass' } : check,
  );
  const [least, most] = [
    settled(judged, scheme, outOf),
    settled({ ...judged, checks: atBest }, scheme, outOf),
  ];
  if (least.mark === most.mark) return { ...most, outOf };
  const which = listed(open.map(({ id }) => id));
  return undecided(
    `The mark is ${least.mark} to ${most.mark} of ${outOf}, since the rig could not decide ${which}.`,
  );
}
