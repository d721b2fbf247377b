import { InputError, RigError } from '../../common/errors.ts';
import type { Frame, FromWorker, Jobs, ToWorker } from '../messages.ts';

/** The job was stopped, or another took its place. */
export class Stopped extends Error {}

interface Running {
  /** `live`: a play whose sketch has been built, and runs. */
  job: keyof Jobs | 'live';
  hear?: (frame: Frame) => void;
  resolve(value: never): void;
  reject(error: Error): void;
}

/** The page's end of the worker that does the rig's work, one job at a time. */
export class RigWorker {
  #worker?: Worker = this.#start();
  #running?: Running;
  #ended: Promise<unknown> = Promise.resolve();
  #asked = 0;

  /** Stops the job that is running, and does this one. */
  async ask<Name extends keyof Jobs>(
    job: Name,
    given: Jobs[Name]['given'],
    hear?: (frame: Frame) => void,
  ): Promise<Jobs[Name]['gives']> {
    this.stop();
    const turn = this.#asked;
    await this.#ended;
    if (turn !== this.#asked) throw new Stopped();
    const answer = new Promise<Jobs[Name]['gives']>((resolve, reject) => {
      this.#running = { job, hear, resolve, reject };
      (this.#worker ??= this.#start()).postMessage({ job, given });
    });
    this.#ended = Promise.allSettled([answer]);
    const value = await answer;
    if (turn !== this.#asked) throw new Stopped();
    return value;
  }

  tell(message: ToWorker): void {
    this.#worker?.postMessage(message);
  }

  /** A board that is being played ends when told to, which spares loading the compiler again. */
  stop(): void {
    this.#asked++;
    const running = this.#running;
    if (!running) return;
    if (running.job !== 'live') return this.#lose(new Stopped());
    running.hear = undefined;
    this.tell({ endPlay: true });
  }

  #start(): Worker {
    const worker = new Worker(new URL('checker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => this.#take(data);
    worker.onerror = ({ message = 'its script did not load' }) =>
      this.#lose(new RigError(`The rig stopped: ${message}`));
    return worker;
  }

  #take(message: FromWorker): void {
    const running = this.#running;
    if (message.type === 'frame' && running) running.job = 'live';
    if (message.type === 'frame') return running?.hear?.(message.frame);
    this.#running = undefined;
    if (message.type === 'done') running?.resolve(message.value as never);
    else running?.reject(new (message.isBadInput ? InputError : RigError)(message.message));
  }

  /** Its own workers end with it, whatever they are doing. */
  #lose(error: Error): void {
    this.#worker?.terminate();
    this.#running?.reject(error);
    this.#worker = this.#running = undefined;
  }
}
