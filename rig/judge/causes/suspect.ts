import type { TraceEvent } from '../../trace/events.ts';
import type { Draft } from '../draft.ts';
import type { JudgedRun } from '../reading.ts';
import type { Cause } from '../result.ts';
import type { Source } from './source.ts';

/** All that a diagnosis may draw on. */
export interface Facts {
  run: JudgedRun;
  checks: Draft[];
  /** The events of the source's run: the run's own, unless it was on a board. */
  source: TraceEvent[];
  code: Source;
}

export interface Suspicion extends Omit<Cause, 'checks'> {
  /** The ids of the checks, or the groups, that it would explain. */
  explains: string[];
}

/** Gives nothing unless the evidence fits, and may give several mistakes of one sort. */
export type Suspect<Known = Facts> = (facts: Known) => Suspicion | Suspicion[] | undefined;

/** The first of these checks that failed. */
export function failed({ checks }: Pick<Facts, 'checks'>, ...ids: string[]): Draft | undefined {
  return ids.flatMap((id) =>
    checks.filter((check) => check.id === id && check.status === 'fail'),
  )[0];
}

/** The checks whose evidence lies on the console. */
export function onConsole({ checks }: Pick<Facts, 'checks'>): string[] {
  return checks.filter(({ place }) => place?.lane === 'console').map(({ id }) => id);
}
