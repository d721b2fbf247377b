import type { Profile } from '../profile/profile.ts';
import { current, stop } from '../spec/api.ts';
import type { SpecModule } from '../spec/built-in.ts';
import type { Run } from '../spec/run.ts';
import type { TraceEvent } from '../trace/events.ts';
import type { Mistake } from './mistake.ts';

/** What the judge must know of a run, and only its lab can tell. */
export interface Reading {
  /** The events that are judged. */
  events: TraceEvent[];
  playedUs: number;
  /** Whether a halt came after the sketch had begun its work, and so is a fault of its own. */
  hasStarted: boolean;
  /** Whether the sketch did some of the lab's work. Without that, "it never did X" earns nothing. */
  hasWorked: boolean;
  /** Set where nothing can pass, however the checks went. */
  unplayed?: string;
  /** Whether checks went without evidence only because the plan's time ran out. */
  ranOutOfTime: boolean;
  /** Whether a dark output, or a reset that no wire showed, could account for a failure of its game's. */
  couldBeBench?(checkId: string): boolean;
  notes: string[];
  /** The sketch did so little that it keeps every rule of the form "never". Beside a failure, nothing passes. */
  isIdle?: boolean;
  /** Evidence that was lost, and which this check may have needed. */
  lossFor?(check?: { id: string }): { reason: string } | undefined;
}

/** What a kind of lab brings to the judge. */
export interface JudgedLab {
  specs: readonly SpecModule[];
  /** For `profile.colours` in a result. */
  colours: string[];
  /**
   * One that can bring about another's signs comes before it. Those in a lab's own specs come after
   * the `basic` ones, which keep a sketch from being tested at all.
   */
  mistakes: { basic: Mistake[]; others: Mistake[] };
  read(run: Run): Reading;
}

export type JudgedProfile = Profile & { game?: JudgedLab };

export interface JudgedRun extends Run<JudgedProfile> {
  reading: Reading;
}

/** For the rig's own specs. */
export function judgedRun(): JudgedRun {
  return current('run') as JudgedRun;
}

/** Ends a check that only running the source can settle. */
export function needsSource(what: string): void {
  if (judgedRun().can('see-source')) return;
  stop('needs-source', `A board cannot show ${what}. Give its source with --sketch.`);
}
