import { Worker } from 'node:worker_threads';
import { InputError, messageOf, RigError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import type { Profile } from '../profile/profile.ts';
import type { Step, StepResult } from './board.ts';
import {
  type Doing,
  type FromThread,
  HEARTBEAT_MS,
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

const spares: Worker[] = [];

function startThread(): Worker {
  const worker = new Worker(new URL('./own-worker.js', import.meta.url), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  // Between jobs, what a spec left behind may end the thread. The next job then starts another.
  const forget = (): void =>
    void (spares.includes(worker) && spares.splice(spares.indexOf(worker), 1));
  return worker.on('error', forget).on('exit', forget);
}

/** Runs one job on a thread for a lab's own specs, which is kept for the next unless it ran away. */
export function onSpecThread<Name extends keyof SpecJobs>(
  profile: Profile,
  job: { job: Name } & SpecJobs[Name]['given'],
  { signal, onStep }: JobOptions = {},
): Promise<SpecJobs[Name]['gives'] | undefined> {
  signal?.throwIfAborted();
  const worker = spares.pop() ?? startThread();
  worker.ref();
  return new Promise((resolve, reject) => {
    let doing: Doing | undefined;
    let [silentBeats, idleBeats, isInStep] = [0, 0, false];
    const finish = (isSound: boolean, settle: () => void): void => {
      clearInterval(watchdog);
      signal?.removeEventListener('abort', onAbort);
      worker.off('message', onMessage).off('error', onError).off('exit', onExit).unref();
      if (isSound) spares.push(worker);
      else void worker.terminate();
      settle();
    };
    const lose = (error: unknown): void => finish(false, () => reject(error));
    const ranAway = (how: string): void =>
      lose(doing ? new SpecRanAway(doing, how) : new RigError(`The specs' thread ${how}.`));
    const onAbort = (): void => lose(signal?.reason);
    const onError = (error: Error): void =>
      ranAway(`threw: ${messageOf(error).replace(/\.$/, '')}`);
    const onExit = (): void => ranAway('ended the process');
    const onMessage = (message: FromThread): void => {
      silentBeats = 0;
      if (message.type === 'heartbeat') return;
      idleBeats = 0;
      if (message.type === 'doing') doing = message;
      if (message.type === 'done')
        finish(true, () => resolve(message.value as SpecJobs[Name]['gives']));
      if (message.type === 'refused') lose(new InputError(printable(message.message)));
      if (message.type !== 'step') return;
      isInStep = true;
      onStep?.(message.step).then((stepResult) => {
        isInStep = false;
        if (stepResult) worker.postMessage({ stepResult });
        else finish(true, () => resolve(undefined));
      }, lose);
    };
    const watchdog = setInterval(() => {
      if (!doing || isInStep) return;
      const mostIdle = job.job === 'outline' ? MOST_SILENT_BEATS : MOST_IDLE_BEATS;
      if (++silentBeats > MOST_SILENT_BEATS || ++idleBeats > mostIdle) ranAway('did not end');
    }, HEARTBEAT_MS);
    signal?.addEventListener('abort', onAbort);
    worker.on('message', onMessage).on('error', onError).on('exit', onExit);
    worker.postMessage({ ...job, profile });
  });
}
