import { InputError } from '../common/errors.ts';
import type { Result } from '../judge/result.ts';
import { rejudge } from '../run/rejudge.ts';
import { run, type RunOptions, type RunProfile } from '../run/run.ts';
import type { EventOf } from '../trace/events.ts';
import { eventsOf, type Plan } from '../trace/trace.ts';

export type Task = { profile: RunProfile; outDir?: string } & (
  { sketch: string; plan: Plan; seed: number } | { traceFile: string }
);

/** An error loses its class on its way out of a thread, so bad input comes back as a value. */
export type TaskReply = { result: Result; build?: EventOf<'build'> } | { refusal: string };

export async function perform(task: Task & Partial<RunOptions>): Promise<TaskReply> {
  try {
    const { result, trace } = await ('traceFile' in task
      ? rejudge(task.traceFile, task)
      : run({ ...task, repair: { isShown: true } }));
    return { result, build: eventsOf(trace.events, 'build')[0] };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
