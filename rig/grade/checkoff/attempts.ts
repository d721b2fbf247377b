import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { move } from '../../common/save.ts';
import type { Result } from '../../judge/result.ts';
import type { Profile } from '../../profile/profile.ts';
import { RUN_FILES } from '../../report/out-folder.ts';
import { TRACE_FILE } from '../../run/run.ts';
import { traceDigest } from '../record/outcome.ts';
import type { ClassRecord } from '../record/record.ts';
import { rigBuild } from '../record/rig-build.ts';
import type { Member } from '../record/schema.ts';
import type { Standing } from '../record/standing.ts';

const attemptDir = (record: ClassRecord, student: Member, attempt: number): string =>
  record.pathOf(student, `attempt-${attempt}`);

async function lastAttempt(record: ClassRecord, student: Member): Promise<number> {
  const names = await readdir(record.pathOf(student)).catch(() => []);
  return Math.max(0, ...names.map((name) => Number(/^attempt-(\d+)$/.exec(name)?.[1] ?? 0)));
}

/** The folder for a student's next run. One that was cut short keeps its folder and its trace. */
export async function nextAttemptDir(record: ClassRecord, student: Member): Promise<string> {
  const dir = attemptDir(record, student, (await lastAttempt(record, student)) + 1);
  await mkdir(dir, { recursive: true });
  return dir;
}

/**
 * Enters a student's last attempt in the record, unless that is done. It counts unless it gives no
 * mark and an earlier one did, so that a loose wire or a lost probe takes no mark away.
 *
 * The attempt's result.json is renamed last. Should the laptop die first, the next call finds it.
 */
export async function enterLastAttempt(
  record: ClassRecord,
  student: Member,
  profile: Profile,
): Promise<Standing> {
  const attempt = await lastAttempt(record, student);
  const dir = attemptDir(record, student, attempt);
  const before = await record.standingOf(student);
  if (!existsSync(join(dir, 'result.json'))) return before;

  const result = await readFile(join(dir, 'result.json'), 'utf8')
    .then((text) => JSON.parse(text) as Result)
    .catch(() => undefined);
  let after = before;
  if (result) {
    const outcome = record.outcomeOf(result, profile, true);
    const counts = outcome.score.mark !== undefined || before.outcome?.score.mark === undefined;
    const work = counts ? String(attempt) : before.work;
    const notes = attempt > 1 ? [`Of ${attempt} attempts, number ${work} counts.`] : [];
    after = await record.update(student, async (draft) => {
      if (!counts) return { notes };
      for (const name of RUN_FILES) await copyFile(join(dir, name), join(draft, name));
      const trace = traceDigest(join(draft, TRACE_FILE));
      return { work, notes, outcome, trace, build: rigBuild() };
    });
  }
  await move(join(dir, 'result.json'), join(dir, 'attempt.json'));
  return after;
}
