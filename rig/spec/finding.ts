import type { Measurement, Place } from './measurement.ts';

/** Why a check reached no verdict of its own. */
export type Doubt =
  /** The lab has no such rule. */
  | 'not-applicable'
  /** This plan or bench cannot see it. */
  | 'skipped'
  /** Only running the source can show it. */
  | 'needs-source'
  /** This bench cannot play or follow it, and the virtual one can. */
  | 'unplayable'
  /** The run should have shown it, and did not. */
  | 'unseen'
  /** The run went well, and the sketch never gave the chance. */
  | 'unreached'
  /** The sketch's fault, unless a wire is loose. */
  | 'dead-wire'
  /** The sketch needs something that the virtual bench lacks. */
  | 'unsupported'
  /** The rig does not have all of what the check read. */
  | 'gap'
  /** The spec threw, or never ended. That is the lab's fault. */
  | 'broken-spec'
  | 'undecided';

/** How a check's function ended, if not by returning. */
export type Ending =
  | { kind: 'assertion'; message: string }
  /** It ran to its end, and a time had missed its limits. */
  | { kind: 'missed'; message: string }
  | { kind: 'doubt'; doubt: Doubt; message: string }
  /** It read a scenario in which a wait ran out. */
  | { kind: 'stall'; scenario: string; message: string };

/** Thrown to end a check. */
export class CheckEnded extends Error {
  readonly ending: Ending;

  constructor(ending: Ending) {
    const { stackTraceLimit } = Error;
    // Most checks of a short play end in doubt, and nobody is shown where.
    if (ending.kind === 'doubt') Error.stackTraceLimit = 0;
    super(ending.message);
    Error.stackTraceLimit = stackTraceLimit;
    this.ending = ending;
  }
}

/** Something amiss in the evidence that a check read, which may have misled it. */
export interface Flaw {
  doubt: 'gap' | 'dead-wire' | 'unplayable';
  message: string;
  /** Whether a pass, too, is in doubt. */
  spoilsPass?: boolean;
}

/** What one check found, as data, before it is set beside the others. */
export interface CheckFinding {
  id: string;
  title: string;
  measurements: Measurement[];
  assertions: number;
  flaws: Flaw[];
  /** The checks, or whole groups, that it names with `dependsOn`. */
  dependsOn: string[];
  /**
   * The scenarios and the signals that it read, and the lines that it looked for or expected. With
   * no scenario, a game's check reads the game.
   */
  scenarios: string[];
  signals: string[];
  lines: string[];
  place?: Place;
  /** What the check was looking at when it ended, in its lab's own terms. */
  subject?: unknown;
  /** What to say if it passes. */
  conclusion?: string;
  ending?: Ending;
  /** If it failed and had read the console: what was typed and printed there, as a sentence. */
  exchange?: string;
}

export function newFinding({ id, title }: { id: string; title: string }): CheckFinding {
  const read = { scenarios: [], signals: [], lines: [] };
  return { id, title, measurements: [], assertions: 0, flaws: [], dependsOn: [], ...read };
}

export const brokenSpec = (message: string): Ending => ({
  kind: 'doubt',
  doubt: 'broken-spec',
  message: `${message} That is the lab's fault, not the sketch's.`,
});
