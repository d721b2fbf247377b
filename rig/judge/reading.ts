import type { Profile } from '../profile/profile.ts';
import { current, stop } from '../spec/api.ts';
import type { SpecModule } from '../spec/built-in.ts';
import type { Run } from '../spec/run.ts';
import type { TraceEvent } from '../trace/events.ts';
import type { BlameRules } from './blame.ts';
import type { Facts, Suspect } from './causes/suspect.ts';
import type { Workaround } from './causes/workarounds.ts';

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
  blame: BlameRules;
  /** The causes of failures, and of doubts. One that can bring about another's signs comes first. */
  suspects: { failure: Suspect[]; doubt: Suspect[] };
  /** The workarounds that may get past what failed, the likeliest first. */
  proposals(facts: Facts): Workaround[];
}

/** What a game brings to the judge. */
export interface GameJudge {
  specs: readonly SpecModule[];
  /** For `profile.colours` in a result. */
  colours: string[];
  /** The ids of the causes that it adds to the rig's. */
  causes: readonly string[];
  read(run: Run): Reading;
}

export type JudgedProfile = Profile & { game?: GameJudge };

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
