// The one place where checks are set beside each other: which failure stands, and which it hides.
import { printable } from '../common/text.ts';
import { asId } from '../spec/ids.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Draft } from './draft.ts';
import type { JudgedRun } from './reading.ts';
import { isAmong } from './result.ts';

/** What a lab knows of how its checks bear on each other. */
export interface BlameRules {
  /** Failures that can keep the rig from getting on, the most basic first. */
  obstacles: string[];
  /** Whether this failure accounts for what another check saw, or did not get to see. */
  explains?(failure: Draft, check: Draft): boolean;
  /** Whether this failure leaves another check's pass to chance. */
  leavesToChance?(failure: Draft, check: Draft): boolean;
  /** Evidence that was lost, and which this check may have needed. */
  lossFor?(check?: Draft): { reason: string } | undefined;
}

/** The rig's own checks whose failure makes a pass of loop() long. */
const LONG_PASSES = ['nonblocking.no-delay', 'nonblocking.keeps-running'];

function blocked(draft: Draft, blocker: Draft): Draft {
  const messages: Partial<Record<Draft['status'], string>> = {
    fail: `It cannot be judged while ${blocker.id} fails, which would explain what was seen.`,
    pass: `It cannot be judged while ${blocker.id} fails, which leaves what was seen to chance.`,
  };
  const own = draft.stall === undefined ? messages[draft.status] : undefined;
  const message = own ?? `It could not be tested while ${blocker.id} fails.`;
  const { id, title, dependsOn } = draft;
  return {
    id,
    title,
    dependsOn,
    status: 'blocked',
    message,
    measurements: [],
    blockedBy: blocker.id,
  };
}

class Blame {
  readonly #run: JudgedRun;
  readonly #rules: BlameRules;
  readonly #drafts: Draft[];
  /** The failures that no other one explains. Where they only explain each other, all stand. */
  readonly #roots: Draft[];
  readonly #obstacle?: Draft;

  constructor(drafts: Draft[], run: JudgedRun) {
    this.#run = run;
    this.#rules = run.reading.blame;
    this.#drafts = drafts;
    const failed = drafts.filter(({ status }) => status === 'fail');
    const roots = failed.filter((draft) => !this.#explainerOf(draft, failed));
    this.#roots = roots.length > 0 ? roots : failed;
    [this.#obstacle] = this.#rules.obstacles.flatMap((id) =>
      this.#roots.filter((root) => root.id === id),
    );
  }

  settle(draft: Draft): Draft {
    const { status, doubt } = draft;
    if (status === 'fail') {
      const blocker = this.#explainerOf(draft, this.#roots) ?? this.#obstacle ?? this.#roots[0];
      return blocker && !this.#roots.includes(draft) ? blocked(draft, blocker) : draft;
    }
    if (status === 'pass') return this.#settlePass(draft);
    if (doubt === 'skipped' || doubt === 'needs-source') return { ...draft, status: 'skipped' };
    return doubt === 'unseen' || doubt === 'unreached' ? this.#withNoEvidence(draft) : draft;
  }

  #explainerOf(draft: Draft, failures: Draft[]): Draft | undefined {
    // Of the checks that read a scenario in which a wait ran out, the first speaks for all.
    const first = draft.stall && failures.find(({ stall }) => stall === draft.stall);
    if (first && first !== draft) return first;
    const named = draft.dependsOn.map(asId);
    if (draft.id === 'nonblocking.short-passes') named.push(...LONG_PASSES);
    return failures.find(
      (other) => other !== draft && (isAmong(other, named) || this.#rules.explains?.(other, draft)),
    );
  }

  #settlePass(draft: Draft): Draft {
    const chance = this.#roots.find((root) => this.#rules.leavesToChance?.(root, draft));
    if (chance) return blocked(draft, chance);
    if (!this.#rules.lossFor?.(draft)) return draft;
    return {
      ...draft,
      status: 'inconclusive',
      message: `${this.#gap()} What it did see was right.`,
    };
  }

  #withNoEvidence(draft: Draft): Draft {
    const { trace, reading } = this.#run;
    const isUnreached = draft.doubt === 'unreached';
    const blocker = this.#explainerOf(draft, this.#roots) ?? this.#obstacle;
    if (blocker && !(isUnreached && trace.header.plan === 'quick')) return blocked(draft, blocker);
    const gap = this.#gap();
    if (gap) return { ...draft, message: `${draft.message} ${gap}` };
    if (this.#drafts.some(({ doubt }) => doubt === 'dead-wire')) return draft;
    if (isUnreached) return { ...draft, status: 'skipped' };
    if (reading.ranOutOfTime) {
      return {
        ...draft,
        status: 'skipped',
        message: `${draft.message} The plan's time ran out first.`,
      };
    }
    return this.#roots[0] ? blocked(draft, this.#roots[0]) : draft;
  }

  /** Why the evidence is not whole, if it is not. */
  #gap(): string | undefined {
    const { end, reading } = this.#run;
    if (!end || end.error) return 'The run was cut short.';
    const loss = this.#rules.lossFor?.();
    if (loss) return printable(`The rig lost evidence: ${loss.reason.replace(/\.$/, '')}.`);
    const isUnsupported = eventsOf(reading.events, 'build').some(
      ({ status }) => status === 'unsupported',
    );
    return isUnsupported ? 'The sketch could not be run.' : undefined;
  }
}

export function withBlame(drafts: Draft[], run: JudgedRun): Draft[] {
  const applying = drafts.filter(({ doubt }) => doubt !== 'not-applicable');
  const blame = new Blame(applying, run);
  return applying.map((draft) => blame.settle(draft));
}
