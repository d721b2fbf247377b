import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { judge } from '../judge/judge.ts';
import { parseProfile } from '../profile/load.ts';
import type { Profile } from '../profile/profile.ts';
import { readTrace } from '../trace/read.ts';
import type { Trace } from '../trace/trace.ts';
import { type Outcome, prepareFolder, TRACE_FILE, withReports } from './run.ts';

function storedProfile({ header }: Trace, file: string): Profile {
  const profile = parseProfile(header.profile, file, () => `${file}: its profile`);
  // A trace may come from anyone, so it never chooses code to run.
  if (profile.specs.length === 0) return profile;
  throw new InputError(
    `${printable(file)} was judged with extra spec files; name its profile with --profile`,
  );
}

/** Judges a saved trace again, under the profile stored in it unless another is given. */
export async function rejudge(
  traceFile: string,
  { profile, outDir }: { profile?: Profile; outDir?: string } = {},
): Promise<Outcome> {
  const trace = await readTrace(traceFile);
  const result = await judge(trace, profile ?? storedProfile(trace, traceFile));
  if (outDir !== undefined) {
    prepareFolder(outDir);
    copyFileSync(traceFile, join(outDir, TRACE_FILE));
  }
  return withReports(outDir, { result, trace });
}
