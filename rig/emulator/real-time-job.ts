import type { Setup } from './emulation.ts';
import type { PtyPlace } from './pty.ts';
import type { TruthEvent } from './truth.ts';

export const JOB_FILE = 'job';

/** The files that the real-time process is started with. */
export const FDS = { reports: 3, probe: 8, console: 9 };

export interface Links {
  probe: string;
  console?: string;
}

export interface Job {
  setup: Setup;
  links: Links;
  parentPid: number;
}

/** What the real-time process tells its parent, one JSON line each. */
export type Report =
  | { type: 'plugging'; places: PtyPlace[] }
  | { type: 'ready' }
  | { type: 'truth'; event: TruthEvent }
  | { type: 'late'; byUs: number }
  | { type: 'error'; message: string };
