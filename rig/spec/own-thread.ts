import { Thread, ThreadLost } from '../common/thread.ts';
import type { Profile } from '../profile/profile.ts';
import type { Step, StepResult } from './board.ts';
import {
  type Doing,
  HEARTBEAT_MS,
  type News,
  type SpecJob,
  type SpecJobs,
  PATIENCE_MS,
} from './own-messages.ts';

/** In periods of the heartbeat, so that a host that was held up counts none. */
const MOST_SILENT_BEATS = (2 * PATIENCE_MS) / HEARTBEAT_MS;
/** For a spec that has lifted mocha's own timeout. */
const MOST_IDLE_BEATS = 60_000 / HEARTBEAT_MS;
const HEAP_MB = 1024;

/** A spec never ended, or took its thread down. */
export class SpecRanAway extends Error {
  readonly checks: number[];

  constructor({ who, place, checks }: Doing, how: string) {
    super(`${who}${place && ` at ${place}`} ${how}.`);
    this.checks = checks;
  }
}

export interface JobOptions {
  signal?: AbortSignal;
  /** Performs a scenario's step. Undefined ends the scenario. */
  onStep?: (step: Step) => Promise<StepResult | undefined>;
}

type SpecThread = Thread<SpecJob, unknown, News>;

const spares: SpecThread[] = [];

function takeThread(): SpecThread {
  const spare = spares.pop();
  // Between jobs, what a spec left behind may end the thread.
  if (spare) return spare.isLost ? takeThread() : spare;
  const script = new URL('./own-worker.js', import.meta.url);
  return new Thread("The specs' thread", script, { heapMb: HEAP_MB });
}

/** Runs one job on a thread for a lab's own specs, which is kept for the next unless it ran away. */
export async function onSpecThread<Name extends keyof SpecJobs>(
  profile: Profile,
  job: { job: Name } & SpecJobs[Name]['given'],
  { signal, onStep }: JobOptions = {},
): Promise<SpecJobs[Name]['gives'] | undefined> {
  signal?.throwIfAborted();
  const thread = takeThread();
  let doing: Doing | undefined;
  let [silentBeats, idleBeats, isInStep] = [0, 0, false];
  const hear = (news: News): void => {
    silentBeats = 0;
    if (news.type === 'heartbeat') return;
    idleBeats = 0;
    if (news.type === 'doing') doing = news;
    if (news.type !== 'step') return;
    isInStep = true;
    onStep?.(news.step).then(
      (result) => {
        isInStep = false;
        thread.tell(result);
      },
      (error: unknown) => thread.end(error),
    );
  };
  const watchdog = setInterval(() => {
    if (!doing || isInStep) return;
    const mostIdle = job.job === 'outline' ? MOST_SILENT_BEATS : MOST_IDLE_BEATS;
    if (++silentBeats > MOST_SILENT_BEATS || ++idleBeats > mostIdle)
      thread.end(new SpecRanAway(doing, 'did not end'));
  }, HEARTBEAT_MS);
  const onAbort = (): void => thread.end(signal?.reason);
  signal?.addEventListener('abort', onAbort);
  try {
    const answer = await thread.ask({ ...job, profile } as SpecJob, hear);
    spares.push(thread);
    return answer as SpecJobs[Name]['gives'];
  } catch (error) {
    thread.end();
    throw error instanceof ThreadLost && doing ? new SpecRanAway(doing, error.how) : error;
  } finally {
    clearInterval(watchdog);
    signal?.removeEventListener('abort', onAbort);
  }
}
