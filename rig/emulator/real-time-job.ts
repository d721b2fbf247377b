import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Setup } from './emulation.ts';
import { removeLink } from './pty.ts';
import type { TruthEvent } from './truth.ts';

export const JOB_FILE = 'job';

/** The files that the real-time process is started with. */
export const FDS = { reports: 3, probe: 8, console: 9 };

export interface Links {
  probe: string;
  console?: string;
}

export interface EmulatorJob {
  setup: Setup;
  links: Links;
  parentPid: number;
}

/** What the real-time process tells its parent. Each line that it writes is a JSON array of these. */
export type EmulatorReport =
  | { type: 'ready' }
  | { type: 'truth'; event: TruthEvent }
  | { type: 'late'; byUs: number }
  | { type: 'error'; message: string };

/** Either process may be killed, so both do this as they end. */
export function tidyUp(folder: string, links: Links): void {
  for (const [port, link] of Object.entries(links)) {
    if (link) removeLink({ device: join(folder, port), link });
  }
  rmSync(folder, { recursive: true, force: true });
}
