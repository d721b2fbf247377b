import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../common/package.ts';
import { loadProfile } from '../../cli/labs.ts';
import type { Repairing } from '../../run/repairing.ts';
import { type Outcome, run } from '../../run/run.ts';
import type { Plan } from '../../trace/trace.ts';
import { writeReports } from '../files.ts';

/** Makes runs and their reports, in folders that last as long as the enclosing suite. */
export function useRuns() {
  let root: string;
  before(() => (root = mkdtempSync(join(tmpdir(), 'reports '))));
  after(() => rmSync(root, { recursive: true }));

  const settings = { profile: loadProfile('simon'), seed: 1 };
  async function ofOutcome({ result, trace }: Outcome) {
    const folder = mkdtempSync(join(root, 'run '));
    await writeReports(folder, result, trace);
    return { result, trace, folder, page: join(folder, 'report.html') };
  }
  return {
    ofOutcome,
    ofSketch: async (path: string, plan: Plan = 'quick', more?: Repairing) =>
      ofOutcome(await run({ ...settings, plan, sketch: packagePath(path), ...more })),
    ofMissingPort: async () =>
      ofOutcome(await run({ ...settings, plan: 'quick', serial: { port: join(root, 'absent') } })),
  };
}
