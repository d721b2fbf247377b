import type { Profile } from '../profile/profile.ts';
import { current, stop } from '../spec/api.ts';
import type { SpecModule } from '../spec/built-in.ts';
import type { Run } from '../spec/run.ts';
import type { Reading } from './facts.ts';
import type { Mistake } from './mistake.ts';

/** What a kind of lab brings to the judge. */
export interface JudgedLab {
  readonly specs: readonly SpecModule[];
  /** Whether a hang or bad memory fails a sketch even where the profile has no `nonblocking`. */
  readonly alwaysChecksHealth: boolean;
  /** For `profile.colours` in a result. */
  colours(profile: Profile): string[];
  /**
   * One that can bring about another's signs comes before it. Those in a lab's own specs come after
   * the `basic` ones, which keep a sketch from being tested at all.
   */
  readonly mistakes: { basic: Mistake[]; others: Mistake[] };
  read(run: Run): Reading;
}

export type JudgedProfile = Profile & { lab: JudgedLab };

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
