// What a check comes to where it cannot have the status that it found by itself.
import { printable } from '../common/text.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Draft } from './draft.ts';
import type { Facts } from './facts.ts';

/** The check, less all that it found. */
export function restated(
  check: Pick<Draft, 'id' | 'title'>,
  status: Draft['status'],
  message: string,
): Draft {
  return { id: check.id, title: check.title, status, message, measurements: [], dependsOn: [] };
}

export function blocked(draft: Draft, blockedBy: string): Draft {
  const which =
    draft.status === 'pass' ? 'leaves what was seen to chance' : 'would explain what was seen';
  const wasSeen = ['pass', 'fail'].includes(draft.status) && draft.stall === undefined;
  const message = wasSeen
    ? `It cannot be judged while ${blockedBy} fails, which ${which}.`
    : `It could not be tested while ${blockedBy} fails.`;
  return { ...restated(draft, 'blocked', message), blockedBy };
}

/** Why the evidence is not whole, if it is not. */
function gapIn({ run: { end }, events, lossFor }: Facts): string | undefined {
  if (!end || end.error) return 'The run was cut short.';
  const loss = lossFor?.();
  if (loss) return printable(`The rig lost evidence: ${loss.reason.replace(/\.$/, '')}.`);
  const isUnsupported = eventsOf(events, 'build').some(({ status }) => status === 'unsupported');
  return isUnsupported ? 'The sketch could not be run.' : undefined;
}

/** A pass stands only if the rig lost nothing that the check may have needed. */
export function withLoss(draft: Draft, facts: Facts): Draft {
  if (draft.status !== 'pass' || !facts.lossFor?.(draft)) return draft;
  return {
    ...draft,
    status: 'inconclusive',
    message: `${gapIn(facts)} What it did see was right.`,
  };
}

/** A check with no verdict of its own. `blocker` is a failure that would have kept it from one. */
export function untested(draft: Draft, blocker: string | undefined, facts: Facts): Draft {
  const { doubt, message } = draft;
  if (doubt === 'skipped' || doubt === 'needs-source') return { ...draft, status: 'skipped' };
  if (doubt !== 'unseen' && doubt !== 'unreached') return draft;
  const isChance = doubt === 'unreached' && facts.run.trace.header.plan === 'quick';
  if (blocker && !isChance) return blocked(draft, blocker);
  const gap = gapIn(facts);
  if (gap) return { ...draft, message: `${message} ${gap}` };
  if (facts.drafts.some((other) => other.doubt === 'dead-wire')) return draft;
  if (doubt === 'unreached') return { ...draft, status: 'skipped' };
  if (facts.ranOutOfTime)
    return { ...draft, status: 'skipped', message: `${message} The plan's time ran out first.` };
  return facts.failures[0] ? blocked(draft, facts.failures[0].id) : draft;
}
