// What passes between the page and the worker that does the rig's work.
import type { Result } from '../judge/result.ts';
import type { Signals } from '../report/signals.ts';
import type { EventOf } from '../trace/events.ts';
import type { Work } from './work.ts';

export type Diagnostic = EventOf<'build'>['diagnostics'][number];

export interface Checked {
  result: Result;
  diagnostics: Diagnostic[];
  signals: Signals;
  /** The whole of report.html. */
  report: string;
}

/** What a running sketch has done since the last frame. */
export interface Frame {
  us: number;
  /** The value of each part that the sketch changed. */
  outputs: Record<string, unknown>;
  lines: string[];
  /** What the board does not show by itself, such as why the sketch stopped. */
  remark?: string;
}

export interface Jobs {
  check: { given: Work; gives: Checked };
  /** It ends when told to, and gives the compiler's errors if the sketch did not build. */
  play: { given: Work; gives: Diagnostic[] | undefined };
}

export type Job = { [Name in keyof Jobs]: { job: Name; given: Jobs[Name]['given'] } }[keyof Jobs];

/** A line that is typed, or a part's new value. */
export type Touch = { text: string } | { signal: string; value: unknown };

/** For a board that is being played. */
export type Remark = { touch: Touch } | { endPlay: true };
