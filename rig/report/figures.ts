// The words and numbers that every report shares. The page's script uses them too.
import { grouped } from '../common/lists.ts';
import type { Check, Measurement, Result, Status, Verdict } from '../judge/result.ts';

export const SYMBOLS: Record<Status | Verdict, string> = {
  pass: '✓',
  fail: '✗',
  inconclusive: '?',
  error: '!',
  blocked: '⊘',
  skipped: '–',
};

export const VERDICT_WORDS: Record<Verdict, string> = {
  pass: 'Passed',
  fail: 'Failed',
  inconclusive: 'Inconclusive',
  error: 'Rig error',
};

/** The gravest first. */
const STATUSES: Status[] = ['fail', 'inconclusive', 'pass', 'blocked', 'skipped'];

export const withStatus = (checks: readonly Check[], ...statuses: Status[]): Check[] =>
  checks.filter(({ status }) => statuses.includes(status));

const FEW = 4;

/**
 * The checks to read first. Undecided ones are left out where they only echo a rig error, or where
 * many of them have nothing to show and so echo the first.
 */
export function problemsOf({ verdict, checks }: Result): Check[] {
  const undecided = verdict === 'error' ? [] : withStatus(checks, 'inconclusive');
  const echoes = undecided.slice(1).filter(({ place }) => place === undefined);
  const telling = undecided.filter((check) => echoes.length <= FEW || !echoes.includes(check));
  return [...withStatus(checks, 'fail'), ...telling];
}

/** `1 failed, 30 passed, 2 skipped`. */
export function tally(checks: readonly Check[]): string {
  const counts = STATUSES.flatMap((status) => {
    const { length } = withStatus(checks, status);
    return length > 0 ? `${length} ${status.replace(/^(pass|fail)$/, '$1ed')}` : [];
  });
  return counts.join(', ') || 'no checks';
}

/** `sketch.ino, Simon memory game, virtual bench, quick plan, seed 1`, in its parts. */
export function subject({ sketch, profile, bench, plan, seed }: Result): string[] {
  const tested = sketch?.name ?? profile.board;
  return [tested, profile.title, `${bench.kind} bench`, `${plan} plan`, `seed ${seed}`];
}

/** To the microsecond, with no trailing zeros. */
export const trimmed = (ms: number): string => String(Number(ms.toFixed(3)));

/** One decimal, or as many as it takes to tell the value from a limit. */
export function valueText({ value, limits }: Measurement): string {
  const nearLimit = [limits.min, limits.max].some(
    (limit) => limit !== undefined && limit !== value && Math.abs(limit - value) < 0.1,
  );
  return value.toFixed(nearLimit ? 3 : 1);
}

export function limitsText({ limits: { min, max }, unit }: Measurement): string {
  if (min === undefined) return max === undefined ? 'any time' : `up to ${trimmed(max)} ${unit}`;
  return max === undefined
    ? `${trimmed(min)} ${unit} or more`
    : `${trimmed(min)} to ${trimmed(max)} ${unit}`;
}

/**
 * `452.0 ± 0.1 ms, allowed 393 to 407 ms`. An exact time has no error bound, and any other has the
 * one that the check's own sentence gives.
 */
export function figures(measurement: Measurement): string {
  const { error, unit } = measurement;
  const bound = error > 0 ? ` ± ${error >= 0.05 ? error.toFixed(1) : trimmed(error)}` : '';
  return `${valueText(measurement)}${bound} ${unit}, allowed ${limitsText(measurement)}`;
}

/** How far the value lies inside its nearer limit; negative outside. */
function marginMs({ value, limits }: Measurement): number {
  return Math.min(value - (limits.min ?? -Infinity), (limits.max ?? Infinity) - value);
}

/** `45 ms late`, or `too close to tell`. */
export function missText(measurement: Measurement): string {
  const { status, value, limits, unit } = measurement;
  if (status === 'inconclusive') return 'too close to tell';
  const missed = Math.abs(marginMs(measurement));
  const side = value < (limits.min ?? -Infinity) ? 'early' : 'late';
  return `${missed < 0.1 ? trimmed(missed) : missed.toFixed(1)} ${unit} ${side}`;
}

/** The measurement that decided a check: the one its message is about, or else the tightest. */
export function decisive({ measurements, status, place }: Check): Measurement | undefined {
  const alike = measurements.filter((each) => each.status === status);
  if (status !== 'pass') {
    const cited = alike.find((each) => each.place.toUs === place?.toUs);
    return cited ?? alike[0];
  }
  const room = (each: Measurement): number => marginMs(each) - each.error;
  return alike.reduce<Measurement | undefined>(
    (tightest, each) => (tightest && room(tightest) <= room(each) ? tightest : each),
    undefined,
  );
}

export function checkFigures(check: Check): string | undefined {
  const measurement = decisive(check);
  if (!measurement) return undefined;
  const { length } = check.measurements;
  const isTightest = check.status === 'pass' && length > 1;
  return figures(measurement) + (isTightest ? ` (tightest of ${length})` : '');
}

/**
 * When the closing edge was due, in the trace's times. It is reckoned back from that edge, because
 * the value is corrected for the probe's clock and the trace is not. An open upper limit is
 * infinite.
 */
export function allowedUs({ value, limits, place }: Measurement): [number, number] {
  const at = (limitMs: number): number => place.toUs + (limitMs - value) * 1000;
  return [at(limits.min ?? Math.min(0, value)), at(limits.max ?? Infinity)];
}

/** The stretch that holds a measurement and its window, and is a millisecond long at least. */
export function extentUs(measurement: Measurement): [number, number] {
  const { fromUs, toUs } = measurement.place;
  const marksUs = [fromUs, toUs, ...allowedUs(measurement)].filter(Number.isFinite);
  const firstUs = Math.min(...marksUs);
  return [firstUs, Math.max(firstUs + 1000, ...marksUs)];
}

/** Whether the trace can show a check. One that was made on another bench has times of its own. */
export function hasEvidence({ bench, place, measurements }: Check): boolean {
  return bench === undefined && (place !== undefined || measurements.length > 0);
}

export const causeLead = (rank: number): string =>
  rank === 0 ? 'Likeliest cause' : 'Also possible';

export const groupedBy = <Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): [string, Item[]][] => [...grouped(items.map((item) => [keyOf(item), item] as const))];

/** A title with a capital letter, unless it begins with a name from the code, as `delay()` is. */
export const headline = (title: string): string =>
  title.replace(/^[a-z](?=[a-z]*,? )/, (letter) => letter.toUpperCase());
