// What passes between the page and the worker that does the rig's work.
import type { Result, SourceLine } from '../judge/result.ts';
import type { Signals } from '../report/signals.ts';
import type { Diagnostic } from '../simulator/compiler/diagnostics.ts';
import type { Work } from './work.ts';

export type Deed = SourceLine & { us: number };

export interface Checked {
  result: Result;
  diagnostics: Diagnostic[];
  signals: Signals;
  /** The lines that made the edges and the console's lines, in the order of time. */
  deeds: Deed[];
  /** The whole of report.html. */
  report: string;
}

/** What a running sketch has done since the last frame. */
export interface LiveFrame {
  us: number;
  /** The value of each part that the sketch changed. */
  outputs: Record<string, unknown>;
  lines: string[];
  /** What the board does not show by itself, such as why the sketch stopped. */
  remark?: string;
}

export interface Jobs {
  /** It tells the verdict of a failed sketch before it searches for the line. */
  check: { given: Work; tells: Pick<Result, 'verdict' | 'summary'>; gives: Checked };
  /** It ends when told to, and gives the compiler's errors if the sketch did not build. */
  play: { given: Work; tells: LiveFrame; gives: Diagnostic[] | undefined };
}

export type Job = { [Name in keyof Jobs]: { job: Name; given: Jobs[Name]['given'] } }[keyof Jobs];

/** A line that is typed, or a part's new value. */
export type Touch = { text: string } | { signal: string; value: unknown };

/** For a board that is being played. `end` also ends a search. */
export type Remark = { touch: Touch } | { end: true };
