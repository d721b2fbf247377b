import type { Measurement, Place } from './result.ts';

/** Why a spec stopped short of a verdict. */
export type Shortfall =
  /** The game has no such rule. */
  | 'not-applicable'
  /** This plan or bench cannot see it. */
  | 'skipped'
  /** Only running the source can show it. */
  | 'needs-source'
  /** The run should have shown it, and did not. */
  | 'unseen'
  /** The run went well, and the sketch's draws never gave the chance. */
  | 'unreached'
  /** The sketch's fault, unless a wire is loose. */
  | 'dead-wire'
  | 'undecided';

/** Thrown to end a spec with no verdict of its own. */
export class Stop extends Error {
  readonly shortfall: Shortfall;

  constructor(shortfall: Shortfall, message: string) {
    super(message);
    this.shortfall = shortfall;
  }
}

/** What one spec found, before it is set beside the others. */
export interface Finding {
  id: string;
  title: string;
  measurements: Measurement[];
  assertions: number;
  /** The checks, or whole groups, whose failure would make this one fail too. */
  dependsOn: string[];
  place?: Place;
  /** What to say if it passes. */
  conclusion?: string;
  /** What the spec threw. */
  error?: Error;
}
