// What passes between the rig and the thread that runs a lab's own specs.
import type { Profile } from '../profile/profile.ts';
import type { Trace } from '../trace/trace.ts';
import type { Step, StepResult } from './board.ts';
import type { Finding } from './finding.ts';

/** A check, a hook or a scenario may wait this long for anything but the board. */
export const PATIENCE_MS = 5000;
export const HEARTBEAT_MS = 250;

export interface Outline {
  checks: { id: string; title: string; place: string }[];
  scenarios: { id: string; digest: string; place: string }[];
  /** The places of `it.only` and `describe.only`. */
  onlys: string[];
}

export interface Jobs {
  outline: { given: object; gives: Outline };
  /** Gives why the scenario broke, if it did. */
  play: { given: { id: string }; gives: string | undefined };
  /** `leftOut` are positions among the outline's checks. */
  check: { given: { trace: Trace; leftOut: number[] }; gives: Finding[] };
}

export type Job = {
  [Name in keyof Jobs]: { job: Name; profile: Profile } & Jobs[Name]['given'];
}[keyof Jobs];

export type ToThread = Job | { stepResult: StepResult };

/** What the thread is running now, and the checks that hang on it. */
export interface Doing {
  who: string;
  place: string;
  checks: number[];
}

export type FromThread =
  | { type: 'heartbeat' }
  | ({ type: 'doing' } & Doing)
  | { type: 'step'; step: Step }
  | { type: 'done'; value: unknown }
  /** A spec file cannot be loaded. */
  | { type: 'refused'; message: string };
