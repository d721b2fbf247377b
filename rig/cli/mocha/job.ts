import type { Outcome } from '../../run/run.ts';

/** What the environment names, and what mocha is about to run. */
export interface MochaJob {
  profile?: string;
  sketch?: string;
  port?: string;
  trace?: string;
  /** The spec files that mocha has loaded, but for the rig's own. */
  files: string[];
  /** The ids of the checks that it has chosen. */
  chosen: string[];
}

export type MochaReply = Outcome | { refusal: string };
