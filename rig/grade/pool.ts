import { availableParallelism, totalmem } from 'node:os';
import { Piscina } from 'piscina';
import type { TaskReply, Task } from './worker.ts';

/** Each worker keeps a compiler warm. */
const BYTES_PER_WORKER = 2 ** 30;
/** Far above any run and the wait for a worker, so that it ends only one that the rig has lost hold of. */
const LONGEST_TASK_MS = 15 * 60_000;

export interface PoolOptions {
  jobs?: number;
  signal?: AbortSignal;
}

/** Rejects if the worker dies; the next task gets a new one. */
export type Perform = (task: Task) => Promise<TaskReply>;

/** A worker for each core, as far as the memory goes. */
export function defaultJobs(): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(bytes / BYTES_PER_WORKER)));
}

/**
 * Calls `work` for each item, about as many at a time as there are workers, so that memory does not grow
 * with the class. Once the signal aborts, it rejects with the signal's reason.
 */
export async function forEachInPool<Item>(
  items: Item[],
  { jobs = defaultJobs(), signal }: PoolOptions,
  work: (item: Item, perform: Perform) => Promise<void>,
): Promise<void> {
  const pool = new Piscina<Task, TaskReply>({
    filename: new URL('../cli/grade-worker.js', import.meta.url).href,
    execArgv: [],
    minThreads: 0,
    maxThreads: jobs,
    idleTimeout: LONGEST_TASK_MS,
    // Between tasks a worker must still hear from its compiler and its sketch's thread.
    atomics: 'disabled',
  });
  const perform: Perform = (task) => {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), LONGEST_TASK_MS);
    const stop = AbortSignal.any(signal ? [signal, deadline.signal] : [deadline.signal]);
    return pool.run(task, { signal: stop }).finally(() => clearTimeout(timer));
  };
  // An array's iterator is not closed by a throw, so the lanes share a generator, which is.
  const queue = (function* (): Generator<Item> {
    yield* items;
  })();
  const lane = async (): Promise<void> => {
    for (const item of queue) {
      signal?.throwIfAborted();
      await work(item, perform);
    }
  };
  // One lane more has a task waiting while another's files are saved. A single job keeps its order.
  const lanes = await Promise.allSettled(Array.from({ length: jobs > 1 ? jobs + 1 : 1 }, lane));
  await pool.destroy();
  for (const each of lanes) if (each.status === 'rejected') throw each.reason;
}
