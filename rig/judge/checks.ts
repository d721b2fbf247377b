import { printable } from '../common/text.ts';
import { eventsOf } from '../trace/trace.ts';
import { type Draft, draftOf, withSource } from './draft.ts';
import type { Evidence } from './evidence.ts';
import type { Finding } from './finding.ts';
import { type Check, groupOf } from './result.ts';

/** Failures that can keep the player from getting on, the most basic first. */
const OBSTACLES = [
  'build.compiles',
  'startup.first-line',
  'nonblocking.keeps-running',
  'startup.pull-ups',
  'rounds.line',
  'playback.flashes',
  'rounds.grows',
  'debounce.once',
  'timeout.idle',
  'answers.right',
  'answers.wrong',
  'answers.win',
  'rounds.gap',
  'restart.afresh',
  'restart.new-game',
];
/** What these checks see does not pass over the console or the LED wires. */
const OFF_THE_WIRES = ['build', 'nonblocking', 'startup.pull-ups'];
/** These need the player's presses to be the only ones. While a button floats, they pass by luck. */
const BY_PRESSES = [
  'answers',
  'debounce',
  'timeout',
  'rounds.grows',
  'rounds.no-cycle',
  'rounds.long-game',
];

const isAmong = (check: Check, ids: string[]): boolean =>
  ids.includes(check.id) || ids.includes(groupOf(check));

const causeOf = (draft: Draft, failures: Draft[]): Draft | undefined =>
  failures.find((other) => other !== draft && isAmong(other, draft.dependsOn));

/** The failures that no other one explains. Where they only explain each other, all stand. */
function rootFailures(drafts: Draft[]): Draft[] {
  const failed = drafts.filter(({ status }) => status === 'fail');
  const roots = failed.filter((draft) => !causeOf(draft, failed));
  return roots.length > 0 ? roots : failed;
}

function finished({ id, title, status, message, measurements, place, bench }: Draft): Check {
  return {
    id,
    title,
    status,
    message,
    measurements,
    ...(place && { place }),
    ...(bench && { bench }),
  };
}

function blocked({ id, title, status }: Draft, blocker: Check): Check {
  const messages: Partial<Record<Check['status'], string>> = {
    fail: `It cannot be judged while ${blocker.id} fails, which would explain what was seen.`,
    pass: `It cannot be judged while ${blocker.id} fails, which leaves what was seen to chance.`,
  };
  const message = messages[status] ?? `It could not be tested while ${blocker.id} fails.`;
  return { id, title, status: 'blocked', message, measurements: [], blockedBy: blocker.id };
}

/** Why the evidence is not whole, if it is not. */
function gapIn({ end, events }: Evidence, loss?: { reason: string }): string | undefined {
  if (!end || end.error) return 'The run was cut short.';
  if (loss) return printable(`The rig lost evidence: ${loss.reason.replace(/\.$/, '')}.`);
  const isUnsupported = eventsOf(events, 'build').some(({ status }) => status === 'unsupported');
  return isUnsupported ? 'The sketch could not be run.' : undefined;
}

/** Sets each finding beside the others. `bySource` are the checks of a board's source, if it was run. */
export function toChecks(findings: Finding[], evidence: Evidence, bySource: Check[]): Check[] {
  const drafts = findings
    .map((finding) =>
      withSource(
        draftOf(finding),
        bySource.find(({ id }) => id === finding.id),
      ),
    )
    .filter(({ shortfall }) => shortfall !== 'not-applicable');
  const roots = rootFailures(drafts);
  const [obstacle] = OBSTACLES.flatMap((id) => roots.filter((root) => root.id === id));
  const floating = roots.find(({ id }) => id === 'startup.pull-ups');
  const losses = evidence.startups.flatMap(({ boot }) => boot.losses);
  // The player plays a missed press again, but what the rig did not see is gone.
  const loss = losses.find(({ what }) => what !== 'buttons');
  const gap = gapIn(evidence, loss);
  const inDoubt = drafts.some(({ shortfall }) => shortfall === 'dead-wire');
  const ranOutOfTime =
    evidence.end?.outOfTime &&
    losses.length === 0 &&
    evidence.turns.some(({ ending }) => ending?.won);

  const withNoEvidence = (draft: Draft): Check => {
    const check = finished(draft);
    const isUnreached = draft.shortfall === 'unreached';
    const blocker = causeOf(draft, roots) ?? obstacle;
    if (blocker && !(isUnreached && evidence.plan === 'quick')) return blocked(draft, blocker);
    if (gap) return { ...check, message: `${check.message} ${gap}` };
    if (inDoubt) return check;
    if (isUnreached) return { ...check, status: 'skipped' };
    if (ranOutOfTime)
      return {
        ...check,
        status: 'skipped',
        message: `${check.message} The plan's time ran out first.`,
      };
    return roots[0] ? blocked(draft, roots[0]) : check;
  };

  return drafts.map((draft) => {
    const { status, shortfall } = draft;
    const blocker = causeOf(draft, roots) ?? obstacle ?? roots[0];
    if (status === 'fail' && blocker && !roots.includes(draft)) return blocked(draft, blocker);
    if (status === 'pass' && floating && isAmong(draft, BY_PRESSES))
      return blocked(draft, floating);
    if (status === 'pass' && loss && !isAmong(draft, OFF_THE_WIRES)) {
      return {
        ...finished(draft),
        status: 'inconclusive',
        message: `${gap} What it did see was right.`,
      };
    }
    if (shortfall === 'skipped' || shortfall === 'needs-source')
      return { ...finished(draft), status: 'skipped' };
    return shortfall === 'unseen' || shortfall === 'unreached'
      ? withNoEvidence(draft)
      : finished(draft);
  });
}
