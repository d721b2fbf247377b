import { printable } from '../../common/text.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Draft } from '../draft.ts';
import { type Cause, isAmong } from '../result.ts';
import type { Facts, Suspicion } from './suspect.ts';
import { suspicionOf } from './workarounds.ts';

function causeOf({ explains, evidence, source, ...told }: Suspicion, checks: Draft[]): Cause {
  const ids = checks.filter((check) => isAmong(check, explains)).map(({ id }) => id);
  return { ...told, evidence: printable(evidence), checks: ids, ...(source?.length && { source }) };
}

/** The mistakes that the rig worked round. Two of one kind, such as both tables of pins, are one. */
export function workedRound({ source, run, code }: Facts): Suspicion[] {
  const all = eventsOf(source, 'workaround');
  const wasMoved = all.some(({ cause }) => cause === 'wrong-pins');
  const causeIn = ({ cause }: (typeof all)[number]): typeof cause =>
    cause === 'swapped-pins' && wasMoved ? 'wrong-pins' : cause;
  return [...new Set(all.map(causeIn))].flatMap((cause) => {
    const alike = all.filter((each) => causeIn(each) === cause);
    const changes = new Map(
      alike.flatMap(({ signals = [] }) => signals).map((change) => [change.name, change]),
    );
    const whole = alike[0] && {
      ...alike[0],
      cause,
      signals: alike[0].signals && [...changes.values()],
    };
    return whole ? suspicionOf(whole, run.profile, code) : [];
  });
}

/**
 * The causes that fit, the likeliest first. Each explains a check that no earlier one does, unless
 * it is the alternative to the one before it.
 */
export function diagnose(facts: Facts, known: Suspicion[], shown: Draft[]): Cause[] {
  const { failure, doubt } = facts.run.reading.suspects;
  const status = shown.some((check) => check.status === 'fail') ? 'fail' : 'inconclusive';
  const having = (checks: Draft[]): Draft[] => checks.filter((check) => check.status === status);
  const causes = known.map((suspicion) => causeOf(suspicion, having(shown)));
  let open = having(facts.checks);
  let before = open;
  for (const suspect of status === 'fail' ? failure : doubt) {
    if (open.length === 0) break;
    for (const suspicion of [suspect(facts) ?? []].flat()) {
      if (!suspicion.isAlternative) before = open;
      const cause = causeOf(suspicion, before);
      causes.push(cause);
      open = open.filter(({ id }) => !cause.checks.includes(id));
    }
  }
  return causes.filter(({ checks }) => checks.length > 0);
}
