// The one pass that sets checks beside each other: which failures stand, for which mistakes, and what
// those hide. The marks only put a price on what it finds.
import { printable } from '../common/text.ts';
import { asId } from '../spec/ids.ts';
import { missedOf } from '../spec/measurement.ts';
import { derive } from '../spec/mistake.ts';
import type { TraceEvent } from '../trace/events.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Draft } from './draft.ts';
import type { Facts, FailedCheck } from './facts.ts';
import { EVERY_CHECK, type Match, type Mistake, type Played } from './mistake.ts';
import type { JudgedRun } from './reading.ts';
import { type Cause, groupOf, isAmong } from './result.ts';
import { likeliest, Source } from './source.ts';
import { blocked, skipped, untested, withLoss } from './statuses.ts';
import { workedRound } from './workarounds.ts';

export interface Diagnosis {
  checks: Draft[];
  causes: Cause[];
  /** `passed` has the checks that fail only in place of a mistake that was worked round. */
  facts: Played;
}

const asFailure = (draft: Draft): FailedCheck => ({
  ...draft,
  missed: missedOf(draft.measurements),
});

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

/** The failures that others account for. */
class Hidden {
  readonly #behind = new Map<string, string>();

  /** The failure that stands for this one: itself, unless it is hidden. */
  rootOf(id: string): string {
    const next = this.#behind.get(id);
    return next === undefined ? id : this.rootOf(next);
  }

  add({ id }: Draft, behind: Draft | undefined): void {
    if (behind && this.rootOf(behind.id) !== id) this.#behind.set(id, behind.id);
  }
}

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

/** `source` are the events of the source's run. A mistake that can bring about another's signs comes before it. */
export async function diagnose(
  all: Draft[],
  run: JudgedRun,
  mistakes: Mistake[],
  source: TraceEvent[],
): Promise<Diagnosis> {
  const leaveOut = (run.profile.leaveOut ?? []).map(asId);
  const faults = mistakes.filter(({ isDoubt }) => !isDoubt);
  const allFailures = all.filter(({ status }) => status === 'fail').map(asFailure);
  const isAmiss = allFailures.length + eventsOf(source, 'workaround').length > 0;
  const code = await Source.of(isAmiss ? source : []);
  const factsOf = (drafts: Draft[], failures: FailedCheck[]): Facts => {
    const failed = (...ids: string[]): FailedCheck | undefined => named(failures, ids)[0];
    return { ...run.reading, run, drafts, failures, failed, source, code };
  };

  // What the profile allows is no mistake, and neither is what follows from it.
  const allowed = hidersAmong(named(allFailures, leaveOut), faults, factsOf(all, allFailures));
  const drafts = all.map((draft) => {
    if (isAmong(draft, leaveOut)) return skipped(draft, 'The profile leaves it out.');
    const follows =
      draft.status === 'fail' && allowed.some((match) => hiddenBy(match, [draft]).length > 0);
    return follows ? skipped(draft, 'What was seen follows from a rule that is left out.') : draft;
  });

  const failures = drafts.filter(({ status }) => status === 'fail').map(asFailure);
  const hidden = new Hidden();
  for (const check of failures) {
    // Of the checks that read a scenario in which a wait ran out, the first speaks for all.
    const first = failures.find(({ stall }) => stall !== undefined && stall === check.stall);
    const premise = premisesOf(check, failures).find(
      (other) => !premisesOf(other, failures).includes(check),
    );
    hidden.add(check, first === check ? premise : (first ?? premise));
  }

  // A mistake hides what it does even where an earlier one takes the blame for its sign. A hidden
  // failure is no sign of anything, so the others are looked at again without it.
  let facts: Facts;
  let hiders: Match[];
  for (;;) {
    const standing = failures.filter(({ id }) => hidden.rootOf(id) === id);
    facts = factsOf(drafts, standing);
    hiders = hidersAmong(standing, faults, facts);
    const hider = hiders.find((match) => hiddenBy(match, standing).length > 0);
    if (!hider) break;
    for (const check of hiddenBy(hider, standing)) hidden.add(check, hider.found.check);
  }
  const matches = matchesFor(facts.failures, faults, facts);

  const shownBy = (test: (match: Match) => unknown): string | undefined =>
    matches.find(test)?.found.check.id;
  const obstacle = shownBy(({ mistake, found }) => derive(mistake.isObstacle, found));
  const settled = drafts.map((draft) => {
    const { id, status } = draft;
    if (status === 'fail')
      return hidden.rootOf(id) === id ? draft : blocked(draft, hidden.rootOf(id));
    if (status === 'pass') {
      const isVacuous = facts.isIdle && groupOf(draft) !== 'build';
      const luck = isVacuous
        ? (obstacle ?? facts.failures[0]?.id)
        : shownBy(({ mistake }) => isAmong(draft, mistake.leavesToChance ?? []));
      return luck ? blocked(draft, luck) : withLoss(draft, facts);
    }
    const [premise] = premisesOf(draft, failures);
    const blocker = premise
      ? hidden.rootOf(premise.id)
      : hiders.find((match) => hiddenBy(match, [draft]).length > 0)?.found.check.id;
    return untested(draft, blocker ?? obstacle, facts);
  });

  const known = workedRound(mistakes, facts, settled);
  const doubts = (): Match[] =>
    matchesFor(
      settled.filter(({ status }) => status === 'inconclusive').map(asFailure),
      mistakes.filter(({ isDoubt }) => isDoubt),
      facts,
    );
  const isFailed = known.matches.length + failures.length > 0;
  return {
    checks: known.checks,
    causes: (isFailed ? [...known.matches, ...matches] : doubts()).flatMap(causesOf),
    facts: {
      ...facts,
      passed: settled.filter(({ status }) => status === 'pass').map(({ id }) => id),
    },
  };
}
