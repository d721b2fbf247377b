import { printable } from '../common/text.ts';
import type { Doubt, CheckFinding } from '../spec/finding.ts';
import { missedSentence, sentenceOf } from '../spec/measurement.ts';
import type { Check, Measurement } from './result.ts';

/** A check with the data from which blame is worked out. */
export interface Draft
  extends Check, Partial<Pick<CheckFinding, 'scenarios' | 'signals' | 'lines' | 'subject'>> {
  /** Why it has no verdict of its own, if it has none. */
  doubt?: Doubt;
  /** The scenario that it read, in which a wait ran out. */
  stall?: string;
  dependsOn: string[];
  /** It ran to its end, and nothing but its times was wrong. */
  hasOnlyMissed?: boolean;
}

function passMessage({ conclusion, measurements }: CheckFinding): string {
  const [first] = measurements;
  if (conclusion || !first) return conclusion ?? 'It held throughout.';
  return measurements.length === 1
    ? sentenceOf(first)
    : `All ${measurements.length} times were within their limits.`;
}

type Outcome = Pick<Draft, 'status' | 'message' | 'place' | 'doubt' | 'stall'>;

function outcomeOf(finding: CheckFinding): Outcome {
  const { measurements, ending, place, exchange } = finding;
  const having = (status: Measurement['status']): Measurement[] =>
    measurements.filter((each) => each.status === status);
  const missed = missedSentence(measurements);
  const [unsure] = having('inconclusive');
  if (ending?.kind === 'stall') {
    return { status: 'fail', message: ending.message, place, stall: ending.scenario };
  }
  const told = (message: string): string => (exchange ? `${message} ${exchange}` : message);
  if (missed) return { status: 'fail', message: told(missed), place: having('fail')[0]?.place };
  if (ending?.kind === 'assertion') return { status: 'fail', message: told(ending.message), place };
  if (ending?.kind === 'doubt') {
    const { doubt, message } = ending;
    return { status: 'inconclusive', message, doubt, ...(doubt === 'dead-wire' && { place }) };
  }
  if (unsure) {
    const message = `${sentenceOf(unsure)} This bench cannot tell on which side of the limit that lies.`;
    return { status: 'inconclusive', message, place: unsure.place };
  }
  if (finding.assertions + measurements.length === 0) {
    return { status: 'inconclusive', message: 'The run gave it nothing to test.', doubt: 'unseen' };
  }
  return { status: 'pass', message: passMessage(finding), place: measurements[0]?.place ?? place };
}

/** No check fails on a gap in its evidence. */
export function draftOf(finding: CheckFinding): Draft {
  const { flaws, ending, ...found } = finding;
  const outcome = outcomeOf(finding);
  const { status, message } = outcome;
  const flaw = flaws.find(
    ({ spoilsPass }) => status === 'fail' || (status === 'pass' && spoilsPass),
  );
  const draft = {
    ...found,
    place: undefined,
    hasOnlyMissed: ending?.kind === 'missed',
    ...outcome,
    message: printable(message),
  };
  if (!flaw) return draft;
  const seen = flaw.doubt === 'dead-wire' ? `${draft.message} ` : '';
  return {
    ...draft,
    status: 'inconclusive',
    message: seen + printable(flaw.message),
    doubt: flaw.doubt,
  };
}

/** `twin` is the same check of the board's source: it shows what a board cannot, and clears a wire. */
export function withSource(draft: Draft, twin: Draft | undefined): Draft {
  if (twin && (draft.doubt === 'needs-source' || draft.doubt === 'unplayable')) {
    const taken = { ...twin, dependsOn: draft.dependsOn, bench: 'virtual' } as const;
    if (twin.blockedBy === undefined) return taken;
    return {
      ...taken,
      status: 'inconclusive',
      doubt: 'unseen',
      dependsOn: [twin.blockedBy],
      blockedBy: undefined,
    };
  }
  if (draft.doubt !== 'dead-wire' || twin?.status !== 'fail') return draft;
  return {
    ...draft,
    status: 'fail',
    message: twin.message,
    subject: twin.subject,
    doubt: undefined,
  };
}

/** The check as a result holds it. */
export function published(draft: Draft): Check {
  const { id, title, status, message, measurements, place, blockedBy, bench } = draft;
  return {
    ...{ id, title, status, message, measurements },
    ...(place && { place }),
    ...(blockedBy && { blockedBy }),
    ...(bench && { bench }),
  };
}
