import { counted, listed, printable } from '../common/text.ts';
import type { Drift } from './drift.ts';
import type { SoakSummary } from './soak.ts';
import { type CheckTally, judgedStatuses, type LimitsMs } from './tally.ts';

const EARLY_ENDS: Record<string, string> = {
  signal: 'It was stopped early.',
  errors: 'It gave up, because the rig failed in run after run.',
  flash: 'It stopped, because the sketch did not reach the board.',
};

const ms = (value: number): string => value.toFixed(1);

function allowed({ min, max }: LimitsMs): string {
  if (min === undefined) return max === undefined ? 'any' : `up to ${ms(max)}`;
  return max === undefined ? `from ${ms(min)}` : `${ms(min)} to ${ms(max)}`;
}

/** The first column is set to the left and the others to the right. */
function table(rows: string[][]): string[] {
  const widthOf = (column: number): number =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  const pad = (cell: string, column: number): string =>
    cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0);
  return rows.length > 1 ? rows.map((row) => `  ${row.map(pad).join('  ')}`) : [];
}

function flipLines(check: CheckTally): string[] {
  const statuses = judgedStatuses(check);
  return [
    `${check.id} flipped: ${listed(statuses.map(({ status, count }) => `${count} ${status}`))}.`,
    ...statuses
      .filter(({ status }) => status !== 'pass')
      .map(({ status, firstRun, message }) => `  First ${status}, run ${firstRun}: ${message}`),
  ];
}

function spreadRows({ id, spreads }: CheckTally): string[][] {
  return spreads.map(({ limits, count, min, mean, max, standardDeviation }) => [
    id,
    allowed(limits),
    String(count),
    ...[min, mean, max].map(ms),
    standardDeviation.toFixed(2),
  ]);
}

export function formatSoak(summary: SoakSummary): string {
  const { runs, verdicts, elapsedMs, checks, flips, kept, endedBy = '' } = summary;
  const counts = Object.entries(verdicts)
    .filter(([, count]) => count > 0)
    .map(([verdict, count]) => `${count} ${verdict}`);
  const flipped = checks.filter(({ id }) => flips.includes(id));
  return [
    ...table([
      ['Times in ms', 'allowed', 'count', 'min', 'mean', 'max', 'SD'],
      ...checks.flatMap(spreadRows),
    ]),
    ...(flipped.length > 0 ? flipped.flatMap(flipLines) : ['No check flipped.']),
    ...kept
      .filter(({ verdict }) => verdict !== 'pass')
      .map((run) => `${run.folder} (seed ${run.seed}), ${run.verdict}: ${run.summary}`),
    `Soak: ${summary.verdict}. ${counted(runs, 'run')} in ${Math.round(elapsedMs / 1000)} s: ` +
      `${listed(counts)}. ${EARLY_ENDS[endedBy] ?? ''}`.trimEnd(),
  ]
    .map(printable)
    .join('\n');
}

export function formatDrift({ baseline, changes, shifts }: Drift): string {
  const moved = shifts.filter((shift) => shift.moved);
  const rows = moved.map(({ check, limits, before, now, noise }) => [
    check,
    allowed(limits),
    ms(before),
    ms(now),
    `${now > before ? '+' : ''}${ms(now - before)}`,
    ms(noise),
  ]);
  return [
    shifts.length === 0
      ? `Drift since ${baseline}: the two have no measurement in common.`
      : `Drift since ${baseline}: ${moved.length} of ${counted(shifts.length, 'mean')} moved.`,
    ...table([['Means in ms', 'allowed', 'before', 'now', 'change', 'noise'], ...rows]),
    ...changes.map(
      ({ check, before, now }) =>
        `  ${check} was ${listed(before, 'or')}, and is now ${listed(now, 'or')}.`,
    ),
  ]
    .map(printable)
    .join('\n');
}
