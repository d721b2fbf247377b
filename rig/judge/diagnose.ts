// The one pass that sets checks beside each other: which failures stand, for which mistakes, and what
// those hide. The marks only put a price on what it finds.
import { printable } from '../common/text.ts';
import { asId } from '../spec/ids.ts';
import { missedOf } from '../spec/measurement.ts';
import { derive } from '../spec/mistake.ts';
import type { TraceEvent } from '../trace/events.ts';
import type { Draft } from './draft.ts';
import type { Facts, FailedCheck } from './facts.ts';
import { EVERY_CHECK, type Match, type Mistake, type Played } from './mistake.ts';
import type { JudgedRun } from './reading.ts';
import { type Cause, groupOf, isAmong } from './result.ts';
import { likeliest } from './places.ts';
import { stringsIn } from './source.ts';
import { blocked, restated, untested, withLoss } from './statuses.ts';
import { workedRound } from './workarounds.ts';

export interface Diagnosis {
  checks: Draft[];
  causes: Cause[];
  /** `passed` has the checks that fail only in place of a mistake that was worked round. */
  facts: Played;
}

/** Those of the checks that these ids name, in the order of the ids. */
const named = <Check extends Draft>(checks: Check[], ids: string[]): Check[] => [
  ...new Set(
    ids.flatMap((id) => checks.filter((check) => id === EVERY_CHECK || isAmong(check, [id]))),
  ),
];

/** Each of the checks goes to the first mistake that explains it. */
function matchesFor(checks: FailedCheck[], mistakes: Mistake[], facts: Facts): Match[] {
  const open = new Set(checks);
  return mistakes.flatMap((mistake) => {
    const explained = named(checks, mistake.explains);
    return explained.flatMap((check) => {
      const sign = open.has(check) && (mistake.sign ?? Boolean)({ ...facts, check });
      if (!sign) return [];
      const found = { ...facts, check, sign };
      const own = checks.filter(
        (other) =>
          open.has(other) && explained.includes(other) && (mistake.only?.(other, found) ?? true),
      );
      if (!own.includes(check)) return [];
      for (const other of own) open.delete(other);
      return { mistake, found, checks: own };
    });
  });
}

const hidersAmong = (checks: FailedCheck[], mistakes: Mistake[], facts: Facts): Match[] =>
  mistakes.flatMap((mistake) => (mistake.hides ? matchesFor(checks, [mistake], facts) : []));

const hiddenBy = <Check extends Draft>({ mistake, found }: Match, checks: Check[]): Check[] =>
  named(checks, derive(mistake.hides ?? [], found)).filter(({ id }) => id !== found.check.id);

const premisesOf = (check: Draft, failures: FailedCheck[]): FailedCheck[] =>
  named(failures, check.dependsOn.map(asId)).filter(({ id }) => id !== check.id);

function causesOf({ mistake, found, checks }: Match): Cause[] {
  const [id = '', fixedKind] = mistake.id.split('/');
  const kind = fixedKind ?? mistake.kind?.(found);
  const source = likeliest(mistake.at?.(found) ?? []);
  const repeats = checks.filter(
    (check) => check !== found.check && mistake.repeats?.(check, found),
  );
  const cause = {
    id,
    ...(kind && { kind }),
    title: printable(derive(mistake.title, found)),
    evidence: printable(derive(mistake.evidence ?? found.check.message, found)),
    advice: printable(derive(mistake.advice, found)),
    checks: checks.map((check) => check.id),
    ...(repeats.length > 0 && { repeats: repeats.map((check) => check.id) }),
    ...(source.length > 0 && { source }),
  };
  const alternative = derive(mistake.alternative, found);
  return alternative ? [cause, { ...cause, ...alternative, isAlternative: true }] : [cause];
}

const having = (drafts: Draft[], status: Draft['status']): FailedCheck[] =>
  drafts
    .filter((draft) => draft.status === status)
    .map((draft) => ({ ...draft, missed: missedOf(draft.measurements) }));

/** The facts, with only these failures standing. */
function withFailures(facts: Omit<Facts, 'failures' | 'failed'>, failures: FailedCheck[]): Facts {
  return { ...facts, failures, failed: (...ids) => named(failures, ids)[0] };
}

/** What the profile leaves out is no mistake, and neither is what follows from it. */
function withoutLeftOut(facts: Facts, mistakes: Mistake[]): Facts {
  const leaveOut = (facts.run.profile.leaveOut ?? []).map(asId);
  const allowed = hidersAmong(named(facts.failures, leaveOut), mistakes, facts);
  const following = allowed.flatMap((match) => hiddenBy(match, facts.failures)).map(({ id }) => id);
  const drafts = facts.drafts.map((draft) => {
    if (isAmong(draft, leaveOut)) return restated(draft, 'skipped', 'The profile leaves it out.');
    const why = 'What was seen follows from a rule that is left out.';
    return isAmong(draft, following) ? restated(draft, 'skipped', why) : draft;
  });
  return withFailures({ ...facts, drafts }, having(drafts, 'fail'));
}

/** `blockerOf` gives the standing failure behind a check that failed, or that had no evidence. */
function hide(
  all: Facts,
  mistakes: Mistake[],
): { facts: Facts; blockerOf(check: Draft): string | undefined } {
  const { failures } = all;
  const behind = new Map<string, string>();
  const rootOf = (id: string): string => (behind.has(id) ? rootOf(behind.get(id) ?? '') : id);
  for (const check of failures) {
    // Of the checks that read a scenario in which a wait ran out, the first speaks for all.
    const first = failures.find(({ stall }) => stall !== undefined && stall === check.stall);
    const premises = premisesOf(check, failures).filter(
      (other) => !premisesOf(other, failures).includes(check),
    );
    const blocker = [first, ...premises].find((other) => other && rootOf(other.id) !== check.id);
    if (blocker) behind.set(check.id, blocker.id);
  }

  // A mistake hides what it does even where an earlier one takes the blame for its sign. A hidden
  // failure is no sign of anything, so the others are looked at again without it.
  for (;;) {
    const facts = withFailures(
      all,
      failures.filter(({ id }) => !behind.has(id)),
    );
    const hiders = hidersAmong(facts.failures, mistakes, facts);
    const hiderOf = (checks: Draft[]): Match | undefined =>
      hiders.find((match) => hiddenBy(match, checks).length > 0);
    const blockerOf = (check: Draft): string | undefined => {
      if (check.status === 'fail') return behind.has(check.id) ? rootOf(check.id) : undefined;
      const [premise] = premisesOf(check, failures);
      return premise ? rootOf(premise.id) : hiderOf([check])?.found.check.id;
    };
    const hider = hiderOf(facts.failures);
    if (!hider) return { facts, blockerOf };
    for (const { id } of hiddenBy(hider, facts.failures)) behind.set(id, hider.found.check.id);
  }
}

/** `source` are the events of the source's run. A mistake that can bring about another's signs comes before it. */
export async function diagnose(
  drafts: Draft[],
  run: JudgedRun,
  mistakes: Mistake[],
  source: TraceEvent[],
): Promise<Diagnosis> {
  const [doubts, faults] = [
    mistakes.filter((each) => each.isDoubt),
    mistakes.filter((each) => !each.isDoubt),
  ];
  const failures = having(drafts, 'fail');
  const strings = await stringsIn(source);
  const found = withFailures({ ...run.reading, run, drafts, source, strings }, failures);
  const { facts, blockerOf } = hide(withoutLeftOut(found, faults), faults);
  const matches = matchesFor(facts.failures, faults, facts);

  const shownBy = (test: (match: Match) => unknown): string | undefined =>
    matches.find(test)?.found.check.id;
  const obstacle = shownBy(({ mistake, found }) => derive(mistake.isObstacle, found));
  const luckOf = (check: Draft): string | undefined =>
    facts.isIdle && groupOf(check) !== 'build'
      ? (obstacle ?? facts.failures[0]?.id)
      : shownBy(({ mistake }) => isAmong(check, mistake.leavesToChance ?? []));
  const settled = facts.drafts.map((draft) => {
    const { status } = draft;
    if (status !== 'pass' && status !== 'fail')
      return untested(draft, blockerOf(draft) ?? obstacle, facts);
    const blocker = status === 'pass' ? luckOf(draft) : blockerOf(draft);
    return blocker ? blocked(draft, blocker) : withLoss(draft, facts);
  });

  const { checks, matches: known } = workedRound(mistakes, facts, settled);
  const isFailed = known.length + facts.failures.length > 0;
  const all = isFailed
    ? [...known, ...matches]
    : matchesFor(having(settled, 'inconclusive'), doubts, facts);
  const passed = having(settled, 'pass').map(({ id }) => id);
  return { checks, causes: all.flatMap(causesOf), facts: { ...facts, passed } };
}
