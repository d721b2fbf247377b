import type { Signal } from '../profile/signal.ts';
import type { Measurement, Place } from '../spec/measurement.ts';
import type { EventOf } from '../trace/events.ts';
import type { RepairEdit } from '../trace/repair.ts';
import type { BenchInfo, Plan } from '../trace/trace.ts';

export const RESULT_FORMAT = 1;

export type Verdict = 'pass' | 'fail' | 'inconclusive' | 'error';
export type Status = 'pass' | 'fail' | 'inconclusive' | 'blocked' | 'skipped';

export type { Measurement, Place };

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

/** A line of one of the student's files. */
export interface SourceLine {
  file: string;
  line: number;
}

export interface Repair {
  edits: RepairEdit[];
  /** The ids of the checks that pass with it. */
  mends: string[];
}

/** A likely reason for failed or inconclusive checks. */
export interface Cause {
  /** Stable between releases, so that a class can be grouped by it. */
  id: string;
  /** Tells apart what one id holds, such as which time is wrong. It is stable too. */
  kind?: string;
  title: string;
  evidence: string;
  advice: string;
  /** The ids of the checks that it explains. */
  checks: string[];
  /** Those of them that fail only by repeating what another shows. They keep their points. */
  repeats?: string[];
  /** Up to three lines, the likeliest first. */
  source?: SourceLine[];
  /** It looks the same as the cause before it, and is no further mistake. */
  isAlternative?: boolean;
  /** An edit that was built and played, where the student may see it. */
  repair?: Repair;
  /** What that edit showed, seen or not. `signs` are the causes that were found without it. */
  tested?: Pick<EventOf<'repair'>, 'kind' | 'mends' | 'isLast' | 'wasDeaf'> & {
    signs: Pick<Cause, 'id' | 'kind' | 'checks' | 'repeats'>[];
  };
}

/** One mistake, and what it cost. */
export interface Loss {
  title: string;
  evidence: string;
  points: number;
  /** The checks that failed for it, or that it kept from being tested. */
  checks: string[];
  /** The id of its cause, where one is known. */
  cause?: string;
  advice?: string;
  repair?: Repair;
  source?: SourceLine[];
}

export interface Mark {
  /** Absent where the run settles no mark, and `undecided` says why. */
  mark?: number;
  undecided?: string;
  outOf: number;
  /** They add up to what the mark lacks. */
  losses: Loss[];
}

export interface Result {
  format: number;
  verdict: Verdict;
  /** One sentence to stand beside the verdict. For `error`, what went wrong and what to try. */
  summary: string;
  /** The likeliest first. */
  causes: Cause[];
  checks: Check[];
  /** Absent where the profile keeps it from a student's own run. */
  mark?: Mark;
  /** For a sketch that does not build: the mark that it had with the compiler's own fixes. */
  fixedBuild?: Omit<EventOf<'fixed-build'>, 'type'>;
  /** Worth knowing, and no part of the verdict. */
  notes: string[];
  bench: BenchInfo;
  profile: {
    name: string;
    title: string;
    board: string;
    /** A game's; empty for any other lab. */
    colours: string[];
    /** 0 where the lab has no console. */
    baud: number;
    signals?: Pick<Signal, 'name' | 'label' | 'kind' | 'pin' | 'active'>[];
  };
  plan: Plan;
  seed: number;
  sketch?: { name: string; sha256: string };
  startedAt?: string;
  /** How long the sketch was played, on the bench's clock. */
  playedMs: number;
  versions: Record<string, string>;
  /** The command that repeats the run, quoted for a POSIX shell. */
  command: string;
}

export const EXIT_CODES = { pass: 0, fail: 1, badInput: 2, error: 3, inconclusive: 4 } as const;

export { groupOf, isAmong } from '../spec/ids.ts';
