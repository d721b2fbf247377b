// What passes between the rig and the thread that runs a lab's own specs.
import type { Profile } from '../profile/profile.ts';
import type { Trace } from '../trace/trace.ts';
import type { Step } from './board.ts';
import type { CheckFinding } from './finding.ts';
import type { Failure } from './mistake.ts';
import type { OwnSign } from './own-mistakes.ts';
import type { Scenario } from './scenario.ts';

/** A check, a hook or a scenario may wait this long for anything but the board. */
export const PATIENCE_MS = 5000;
export const HEARTBEAT_MS = 250;

export interface Outline {
  checks: { id: string; title: string; place: string }[];
  scenarios: Omit<Scenario, 'play'>[];
  /** `hides` has those that it names whatever its sign. */
  mistakes: { id: string; explains: string[]; hides: string[]; place: string }[];
  /** The places of `it.only` and `describe.only`. */
  onlys: string[];
}

export interface SpecJobs {
  outline: { given: object; gives: Outline };
  /** Gives why the scenario broke, if it did. */
  play: { given: { id: string; seed: number }; gives: string | undefined };
  /** `leftOut` are positions among the outline's checks. */
  check: { given: { trace: Trace; leftOut: number[] }; gives: CheckFinding[] };
  signs: { given: { trace: Trace; failures: Failure[] }; gives: OwnSign[] };
}

export type SpecJob = {
  [Name in keyof SpecJobs]: { job: Name; profile: Profile } & SpecJobs[Name]['given'];
}[keyof SpecJobs];

/** What the thread is running now, and the checks that hang on it. */
export interface Doing {
  who: string;
  place: string;
  checks: number[];
}

export type News =
  { type: 'heartbeat' } | ({ type: 'doing' } & Doing) | { type: 'step'; step: Step };
