import { printable } from '../common/text.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Evidence } from './evidence.ts';
import { type Finding, type Shortfall, Stop } from './finding.ts';
import { type Check, groupOf, type Measurement } from './result.ts';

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

const isAmong = (check: Check, ids: string[]): boolean =>
  ids.includes(check.id) || ids.includes(groupOf(check));

function allowed({ limits: { min, max } }: Measurement): string {
  if (min !== undefined && max !== undefined) return `allowed ${min} to ${max} ms`;
  return max === undefined ? `allowed ${min} ms or more` : `allowed up to ${max} ms`;
}

function sentence(measurement: Measurement): string {
  const { label, value, error } = measurement;
  const bound = error >= 0.05 ? ` ± ${error.toFixed(1)}` : '';
  return `${label} ${value.toFixed(1)}${bound} ms; ${allowed(measurement)}.`;
}

function passMessage({ conclusion, measurements }: Finding): string {
  const [first] = measurements;
  if (conclusion || !first) return conclusion ?? 'It held throughout.';
  return measurements.length === 1
    ? sentence(first)
    : `All ${measurements.length} times were within their limits.`;
}

/** A check as its own spec sees it, and why it has no verdict if it has none. */
function alone(finding: Finding): Check & { shortfall?: Shortfall } {
  const { id, title, measurements, error, place } = finding;
  const check = { id, title, measurements };
  const having = (status: Measurement['status']): Measurement[] =>
    measurements.filter((each) => each.status === status);
  const [missed, ...more] = having('fail');
  const [unsure] = having('inconclusive');
  if (missed) {
    const others =
      more.length > 0 ? ` In all, ${more.length + 1} of ${measurements.length} were outside.` : '';
    return { ...check, status: 'fail', message: sentence(missed) + others, place: missed.place };
  }
  if (error?.name === 'AssertionError') {
    // chai adds its own comparison to the spec's sentence, which already gives both values.
    return {
      ...check,
      status: 'fail',
      message: printable(error.message.replace(/(?<=\.): expected .*$/s, '')),
      place,
    };
  }
  if (error instanceof Stop) {
    const at = error.shortfall === 'dead-wire' ? place : undefined;
    return {
      ...check,
      status: 'inconclusive',
      message: error.message,
      shortfall: error.shortfall,
      place: at,
    };
  }
  if (error)
    return {
      ...check,
      status: 'inconclusive',
      message: printable(`The spec itself broke: ${error.message}`),
    };
  if (unsure) {
    const message = `${sentence(unsure)} This bench cannot tell on which side of the limit that lies.`;
    return { ...check, status: 'inconclusive', message, place: unsure.place };
  }
  if (finding.assertions + measurements.length === 0) {
    return {
      ...check,
      status: 'inconclusive',
      message: 'The run gave it nothing to test.',
      shortfall: 'unseen',
    };
  }
  return {
    ...check,
    status: 'pass',
    message: passMessage(finding),
    place: place ?? measurements[0]?.place,
  };
}

/** Why the evidence is not whole, if it is not. */
function gapIn({ startups, end, events }: Evidence): string | undefined {
  if (!end || end.error) return 'The run was cut short.';
  const [loss] = startups
    .flatMap(({ boot }) => boot.losses)
    .filter(({ what }) => what !== 'buttons');
  if (loss) return printable(`The rig lost evidence: ${loss.reason}.`.replace(/\.\.$/, '.'));
  return eventsOf(events, 'build').some(({ status }) => status === 'unsupported')
    ? 'The sketch could not be run.'
    : undefined;
}

/**
 * Sets each finding beside the others. `bySource` are the checks of the board's source on the
 * virtual bench, which supply what a board cannot show, and tell a loose wire from a mistake.
 */
export function toChecks(findings: Finding[], evidence: Evidence, bySource: Check[]): Check[] {
  const entries = findings
    .map((finding) => ({ ...alone(finding), dependsOn: finding.dependsOn }))
    .filter(({ shortfall }) => shortfall !== 'not-applicable')
    .map((entry) => {
      const twin = bySource.find(({ id }) => id === entry.id);
      if (twin && entry.shortfall === 'needs-source') {
        const shortfall = twin.status === 'blocked' ? ('unseen' as const) : undefined;
        const status = shortfall ? ('inconclusive' as const) : twin.status;
        return {
          ...entry,
          ...twin,
          blockedBy: undefined,
          status,
          shortfall,
          bench: 'virtual' as const,
        };
      }
      const isSettled = entry.shortfall === 'dead-wire' && twin?.status === 'fail';
      return isSettled
        ? { ...entry, status: twin.status, message: twin.message, shortfall: undefined }
        : entry;
    });

  const failed = entries.filter(({ status }) => status === 'fail');
  const causeOf = (entry: (typeof entries)[number], among: Check[]): Check | undefined =>
    among.find((other) => other !== entry && isAmong(other, entry.dependsOn));
  const uncaused = failed.filter((entry) => !causeOf(entry, failed));
  // Failures that only depend on each other all stand.
  const roots = uncaused.length > 0 ? uncaused : failed;
  const obstacle = OBSTACLES.flatMap((id) => roots.filter((root) => root.id === id))[0];
  const gap = gapIn(evidence);
  const lostSome = evidence.startups.some(({ boot }) =>
    boot.losses.some(({ what }) => what !== 'buttons'),
  );
  const inDoubt = entries.some(({ shortfall }) => shortfall === 'dead-wire');

  return entries.map((entry): Check => {
    const { id, title, status, message, measurements, place, bench, shortfall } = entry;
    const check = {
      id,
      title,
      status,
      message,
      measurements,
      ...(place && { place }),
      ...(bench && { bench }),
    };
    const blockedBy = (blocker: Check): Check => ({
      id,
      title,
      status: 'blocked',
      message:
        status === 'fail'
          ? `It cannot be judged while ${blocker.id} fails, which would explain what was seen.`
          : `It could not be tested while ${blocker.id} fails.`,
      measurements: [],
      blockedBy: blocker.id,
    });
    const cause = causeOf(entry, roots);

    if (status === 'fail' && !roots.includes(entry))
      return blockedBy(cause ?? obstacle ?? (roots[0] as Check));
    if (status === 'pass' && lostSome && !isAmong(entry, OFF_THE_WIRES)) {
      return { ...check, status: 'inconclusive', message: `${gap} What it did see was right.` };
    }
    if (shortfall === 'skipped' || shortfall === 'needs-source')
      return { ...check, status: 'skipped' };
    if (shortfall !== 'unseen' && shortfall !== 'unreached') return check;

    const isBeyondPlan = shortfall === 'unreached' && evidence.plan === 'quick';
    const hidden = isBeyondPlan ? undefined : (cause ?? obstacle);
    if (hidden) return blockedBy(hidden);
    if (gap) return { ...check, message: `${message} ${gap}` };
    if (inDoubt) return check;
    if (shortfall === 'unreached') return { ...check, status: 'skipped' };
    if (evidence.end?.outOfTime && evidence.turns.length > 0) {
      return { ...check, status: 'skipped', message: `${message} The plan's time ran out first.` };
    }
    return roots[0] ? blockedBy(roots[0]) : check;
  });
}
