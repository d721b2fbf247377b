import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { judge } from '../judge/judge.ts';
import type { JudgedProfile } from '../judge/reading.ts';
import { readTrace } from '../trace/read.ts';
import type { Trace } from '../trace/trace.ts';
import { type Outcome, prepareFolder, TRACE_FILE, withReports } from './run.ts';

interface Options {
  /** The profile to judge by, or the way to find it from the trace. */
  profile: JudgedProfile | ((trace: Trace) => JudgedProfile);
  outDir?: string;
}

/** Judges a saved trace again. */
export async function rejudge(traceFile: string, { profile, outDir }: Options): Promise<Outcome> {
  const trace = await readTrace(traceFile);
  const result = await judge(trace, typeof profile === 'function' ? profile(trace) : profile);
  if (outDir !== undefined) {
    // The trace may be this very folder's.
    prepareFolder(outDir, TRACE_FILE);
    copyFileSync(traceFile, join(outDir, TRACE_FILE));
  }
  return withReports(outDir, { result, trace });
}
