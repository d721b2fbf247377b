import type { TraceEvent } from '../../trace/events.ts';
import type { Evidence } from '../evidence.ts';
import type { Cause, Check } from '../result.ts';

/** All that a diagnosis may draw on. */
export interface Case extends Evidence {
  checks: Check[];
  /** The events of the source's run: the run's own, unless it was on a board. */
  source: TraceEvent[];
}

export interface Suspicion extends Omit<Cause, 'checks'> {
  /** The ids of the checks, or the groups, that it would explain. */
  explains: string[];
}

/** Gives nothing unless the evidence fits, and several causes where they look the same. */
export type Suspect = (facts: Case) => Suspicion | Suspicion[] | undefined;

export const GAME = ['startup', 'rounds', 'playback', 'answers', 'debounce', 'timeout', 'restart'];

/** The first of these checks that failed. */
export function failed({ checks }: Case, ...ids: string[]): Check | undefined {
  return ids.flatMap((id) =>
    checks.filter((check) => check.id === id && check.status === 'fail'),
  )[0];
}

export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
