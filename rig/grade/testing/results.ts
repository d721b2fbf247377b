import type { Result, Status } from '../../judge/result.ts';
import { loadProfile } from '../../cli/labs.ts';
import { saveJson } from '../../common/save.ts';
import type { Student } from '../people/student.ts';
import { profileFacts } from '../record/outcome.ts';
import { ClassRecord, type Settings } from '../record/record.ts';
import { unrunResult } from '../unrun.ts';

export const PROFILE = loadProfile();
export const SETTINGS: Settings = {
  profile: profileFacts(PROFILE),
  bench: 'virtual',
  plan: 'full',
  seed: 1,
};

/** A result with these checks, by id, and the verdict that they give. */
export function resultWith(statuses: Record<string, Status>, more: Partial<Result> = {}): Result {
  const all = Object.values(statuses);
  const blockedBy = Object.keys(statuses)[all.indexOf('fail')];
  return {
    ...unrunResult('error', 'The summary.', { profile: PROFILE, plan: 'full', seed: 1 }),
    verdict: (['fail', 'inconclusive'] as const).find((status) => all.includes(status)) ?? 'pass',
    checks: Object.entries(statuses).map(([id, status]) => ({
      id,
      title: `The rule of ${id}`,
      status,
      message: `The message of ${id}.`,
      measurements: [],
      ...(status === 'blocked' && { blockedBy }),
    })),
    ...more,
  };
}

/** A record of students, by name, with these results or with none. */
export async function recordOf(
  dir: string,
  results: Record<string, Result | undefined>,
  settings: Partial<Settings> = {},
  /** Those who differ from a student whose folder gave the id and the name. */
  details: Record<string, Partial<Student>> = {},
) {
  const record = await ClassRecord.resume(dir, { ...SETTINGS, ...settings });
  const students = Object.keys(results).map((name) => ({
    id: name,
    name,
    origin: 'folder' as const,
    ...details[name],
  }));
  for (const student of await record.enrol(students)) {
    const result = results[student.name];
    if (!result) continue;
    await saveJson(record.pathOf(student, 'result.json'), result);
    await record.update(student, { outcome: record.outcomeOf(result, PROFILE, true) });
  }
  return record;
}
