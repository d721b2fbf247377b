import { InputError } from '../common/errors.ts';
import type { Result } from '../judge/result.ts';
import type { Profile } from '../profile/profile.ts';
import { rejudge } from '../run/rejudge.ts';
import { run } from '../run/run.ts';
import type { Plan } from '../trace/trace.ts';

export type Task = { profile: Profile; outDir: string } & (
  { sketch: string; plan: Plan; seed: number } | { traceFile: string }
);

/** An error loses its class on its way out of a thread, so bad input comes back as a value. */
export type Reply = { result: Result } | { refusal: string };

export async function perform(task: Task): Promise<Reply> {
  try {
    const { result } = await ('traceFile' in task ? rejudge(task.traceFile, task) : run(task));
    return { result };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
