import { messageOf } from '../common/errors.ts';
import { loadSpecs } from '../judge/run-specs.ts';
import { TRACE_FILE } from '../run/run.ts';
import type { ClassOptions } from './grade-class.ts';
import { forEachInPool } from './pool.ts';
import { type ClassRecord, profileFacts } from './record/record.ts';
import { nameAndId } from './record/standing.ts';

/**
 * Judges every saved trace by the profile. Returns a sentence for each one that could not be
 * judged; its student keeps the old mark, and is listed for a person if the profile has changed.
 */
export async function regrade(record: ClassRecord, options: ClassOptions): Promise<string[]> {
  const { profile, signal, onProgress } = options;
  await loadSpecs(profile.specs);
  record.file.profile = profileFacts(profile);
  await record.save();
  const tested = (await record.standings()).filter(({ outcome }) => outcome);
  const failures: string[] = [];
  let done = 0;
  await forEachInPool(tested, options, async (standing, perform) => {
    const { student, outcome } = standing;
    if (outcome?.ran) {
      const traceFile = record.pathOf(student, TRACE_FILE);
      const reply = await perform({ profile, traceFile, outDir: record.pathOf(student) }).catch(
        (error: unknown) => ({ refusal: messageOf(error) }),
      );
      signal?.throwIfAborted();
      if ('refusal' in reply) failures.push(`${nameAndId(student)}: ${reply.refusal}`);
      else {
        const change = { outcome: record.outcomeOf(reply.result, profile, true) };
        standing = await record.update(student, change, reply.result);
      }
    }
    onProgress?.({ done: ++done, total: tested.length, standing, kept: false });
  });
  return failures;
}
