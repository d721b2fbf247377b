import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../common/errors.ts';
import { printable, quoted } from '../common/text.ts';
import { RESULT_FORMAT, type Result } from '../judge/result.ts';
import type { Profile } from '../profile/profile.ts';
import { saveJson } from '../common/save.ts';
import { SOAK_FILE, SOAK_FORMAT, type SoakSummary } from './soak.ts';
import {
  addChecks,
  type CheckTally,
  checkTallySchema,
  judgedStatuses,
  type LimitsMs,
  type Spread,
  spreadWith,
  talliedCheckSchema,
} from './tally.ts';

const DRIFT_FORMAT = 1;
const LARGEST_BASELINE_BYTES = 32 * 2 ** 20;
/** A sketch that counts in millis() lands anywhere within one tick, from run to run. */
const TICK_MS = 1;
const STANDARD_ERRORS = 3;

export interface Baseline {
  file: string;
  checks: CheckTally[];
}

/** The means of one spread, then and now. It has `moved` if they differ by more than `noise`. */
export interface Shift {
  check: string;
  limits: LimitsMs;
  before: number;
  now: number;
  noise: number;
  moved: boolean;
}

export interface Drift {
  type: 'simon-rig-drift';
  format: number;
  baseline: string;
  /** The checks that were judged both times, with other statuses now. */
  changes: { check: string; before: string[]; now: string[] }[];
  shifts: Shift[];
}

const named = { profile: z.object({ name: z.string() }) };
const baselineSchema = z.union([
  z.object({
    type: z.literal('simon-rig-soak'),
    format: z.int().max(SOAK_FORMAT),
    checks: z.array(checkTallySchema),
    ...named,
  }),
  z.object({ format: z.int().max(RESULT_FORMAT), checks: z.array(talliedCheckSchema), ...named }),
]);

function talliesOf(outcome: z.output<typeof baselineSchema>): CheckTally[] {
  if ('type' in outcome) return outcome.checks;
  const tallies: CheckTally[] = [];
  addChecks(tallies, outcome.checks, 1);
  return tallies;
}

/** Reads an earlier `result.json` or `soak.json`, or the folder that holds it. */
export function readBaseline(path: string, profile: Profile): Baseline {
  const file = [join(path, SOAK_FILE), join(path, 'result.json')].find(existsSync) ?? path;
  const refusal = (why: string): InputError =>
    new InputError(printable(`--baseline: ${file} ${why}`));
  const stats = existsSync(file) ? statSync(file) : undefined;
  if (!stats) throw refusal('does not exist');
  if (!stats.isFile()) throw refusal(`holds no result.json or ${SOAK_FILE}`);
  if (stats.size > LARGEST_BASELINE_BYTES) {
    throw refusal(`is over ${LARGEST_BASELINE_BYTES / 2 ** 20} MB`);
  }
  let document: unknown;
  try {
    document = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw refusal(`cannot be read as JSON in UTF-8: ${messageOf(error)}`);
  }
  const { data } = baselineSchema.safeParse(document);
  if (!data) throw refusal(`is not a result.json or ${SOAK_FILE} of this or an older simon-rig`);
  if (data.profile.name !== profile.name) {
    throw refusal(`is of the profile ${quoted(data.profile.name)}, not ${quoted(profile.name)}`);
  }
  return { file, checks: talliesOf(data) };
}

function shiftOf(check: string, before: Spread, now: Spread): Shift {
  // Either side may have too few values to show its scatter, so both take the wider.
  const scatter = Math.max(before.standardDeviation, now.standardDeviation);
  const standardError = scatter * Math.sqrt(1 / before.count + 1 / now.count);
  const noise = before.error + now.error + Math.max(TICK_MS, STANDARD_ERRORS * standardError);
  const moved = Math.abs(now.mean - before.mean) > noise;
  return { check, limits: now.limits, before: before.mean, now: now.mean, noise, moved };
}

function driftOf(baseline: Baseline, outcome: Result | SoakSummary): Drift {
  const changes: Drift['changes'] = [];
  const shifts: Shift[] = [];
  const statusesOf = (tally: CheckTally): string[] =>
    judgedStatuses(tally)
      .map(({ status }) => status)
      .sort();
  for (const tally of talliesOf(outcome)) {
    const earlier = baseline.checks.find(({ id }) => id === tally.id);
    if (!earlier) continue;
    const [before, now] = [statusesOf(earlier), statusesOf(tally)];
    if (before.length > 0 && now.length > 0 && before.join() !== now.join()) {
      changes.push({ check: tally.id, before, now });
    }
    for (const spread of tally.spreads) {
      const twin = spreadWith(earlier.spreads, spread.limits);
      if (twin) shifts.push(shiftOf(tally.id, twin, spread));
    }
  }
  return {
    type: 'simon-rig-drift',
    format: DRIFT_FORMAT,
    baseline: baseline.file,
    changes,
    shifts,
  };
}

/** Compares a run or a soak with the baseline, and saves that as `drift.json`. */
export async function reportDrift(
  baseline: Baseline,
  outcome: Result | SoakSummary,
  outDir: string,
): Promise<Drift> {
  const drift = driftOf(baseline, outcome);
  await saveJson(join(outDir, 'drift.json'), drift);
  return drift;
}
