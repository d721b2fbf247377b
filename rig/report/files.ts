import { join } from 'node:path';
import { host } from '../common/host.ts';
import type { Result } from '../judge/result.ts';
import type { Trace } from '../trace/trace.ts';
import { junit } from './junit.ts';
import { reportPage } from './report-page.ts';
import { signalsOf } from './signals.ts';
import { vcd } from './vcd.ts';

/** Writes result.json last, so that a folder which has one has every report. */
export async function writeReports(dir: string, result: Result, trace: Trace): Promise<void> {
  const signals = signalsOf(result, trace);
  const reports = {
    'report.html': await reportPage(result, trace, signals),
    'junit.xml': junit(result),
    'trace.vcd': vcd(result, signals),
  };
  await host.fs.promises.mkdir(dir, { recursive: true });
  await Promise.all(
    Object.entries(reports).map(([name, content]) =>
      host.fs.promises.writeFile(join(dir, name), content),
    ),
  );
  await host.fs.promises.writeFile(
    join(dir, 'result.json'),
    `${JSON.stringify(result, null, 2)}\n`,
  );
}
