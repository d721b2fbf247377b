import type { BenchInfo, Plan } from '../trace/trace.ts';

export const RESULT_FORMAT = 1;

/** The built-in groups of checks, in the order of a result. A profile may add more. */
// prettier-ignore
export const GROUPS = [
  'build', 'startup', 'rounds', 'playback', 'answers', 'debounce', 'timeout', 'restart', 'nonblocking',
];

export type Verdict = 'pass' | 'fail' | 'inconclusive' | 'error';
export type Status = 'pass' | 'fail' | 'inconclusive' | 'blocked' | 'skipped';

/** A stretch of the trace, in its raw times. Lanes: `console`, `led0`, `button0`, `incidents`. */
export interface Place {
  fromUs: number;
  toUs: number;
  lane?: string;
}

/** One time, measured from `place.fromUs` to `place.toUs`. A limit that is absent is open. */
export interface Measurement {
  /** The start of a sentence: `Round 3, flash 2 (green) stayed on`. */
  label: string;
  value: number;
  /** The true value lies within this of `value`. */
  error: number;
  limits: { min?: number; max?: number };
  unit: 'ms';
  status: 'pass' | 'fail' | 'inconclusive';
  place: Place;
}

export interface Check {
  /** `GROUP.name`. */
  id: string;
  /** The rule, as the spec words it. */
  title: string;
  status: Status;
  message: string;
  measurements: Measurement[];
  /** Where the evidence for the message lies. */
  place?: Place;
  /** The id of the failed check that kept this one from being tested. */
  blockedBy?: string;
  /** In a serial run, a check that was made by running the source on the virtual bench. */
  bench?: 'virtual';
}

/** A likely reason for failed or inconclusive checks. */
export interface Cause {
  /** Stable between releases, so that a class can be grouped by it. */
  id: string;
  title: string;
  evidence: string;
  advice: string;
  /** The ids of the checks that it explains. */
  checks: string[];
}

export interface Result {
  format: number;
  verdict: Verdict;
  /** One sentence to stand beside the verdict. For `error`, what went wrong and what to try. */
  summary: string;
  /** The likeliest first. */
  causes: Cause[];
  checks: Check[];
  /** Worth knowing, and no part of the verdict. */
  notes: string[];
  bench: BenchInfo;
  profile: {
    name: string;
    title: string;
    board: string;
    colours: string[];
    baud: number;
  };
  plan: Plan;
  seed: number;
  sketch?: { name: string; sha256: string };
  startedAt?: string;
  /** How long the game was played, on the bench's clock. */
  playedMs: number;
  versions: Record<string, string>;
  /** The command that repeats the run, quoted for a POSIX shell. */
  command: string;
}

export const EXIT_CODES = { pass: 0, fail: 1, badInput: 2, error: 3, inconclusive: 4 } as const;

export function groupOf(check: Pick<Check, 'id'>): string {
  return check.id.slice(0, check.id.indexOf('.'));
}
