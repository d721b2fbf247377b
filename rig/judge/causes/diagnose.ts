import { printable } from '../../common/text.ts';
import { type Cause, isAmong } from '../result.ts';
import type { Facts } from './suspect.ts';

/** The causes that fit, the likeliest first. Each explains a check that no earlier one does. */
export function diagnose(facts: Facts): Cause[] {
  const { failure, doubt } = facts.run.reading.suspects;
  const status = facts.checks.some((check) => check.status === 'fail') ? 'fail' : 'inconclusive';
  let open = facts.checks.filter((check) => check.status === status);
  const causes: Cause[] = [];
  for (const suspect of status === 'fail' ? failure : doubt) {
    const unexplained = open;
    if (unexplained.length === 0) break;
    for (const { explains, ...cause } of [suspect(facts) ?? []].flat()) {
      const checks = unexplained.filter((check) => isAmong(check, explains));
      if (checks.length === 0) continue;
      causes.push({
        ...cause,
        evidence: printable(cause.evidence),
        checks: checks.map(({ id }) => id),
      });
      open = open.filter((check) => !checks.includes(check));
    }
  }
  return causes;
}
