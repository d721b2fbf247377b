import type { Failure, Failures } from '../spec/mistake.ts';
import type { Run } from '../spec/run.ts';
import type { TraceEvent } from '../trace/events.ts';
import type { Draft } from './draft.ts';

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
  /** Whether the lab's work was over by this time, so that the sketch may rest in a loop until its reset. */
  mayRest?(us: number): boolean;
  notes: string[];
  /** The sketch did so little that it keeps every rule of the form "never". Beside a failure, nothing passes. */
  isIdle?: boolean;
  /** Evidence that was lost, and which this check may have needed. */
  lossFor?(check?: { id: string }): { reason: string } | undefined;
}

export type FailedCheck = Draft & Failure;

/** All that a mistake may draw on. `failures` and `failed` leave out what is hidden. */
export interface Facts extends Reading, Failures<FailedCheck> {
  run: Run;
  /** Each check as it came out by itself. */
  drafts: Draft[];
  failures: FailedCheck[];
  /** The events of the source's run: the run's own, unless it was on a board. */
  source: TraceEvent[];
  /** The texts in its source, if it did not build. */
  strings: string[];
}
