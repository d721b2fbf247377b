import { Thread } from '../../common/thread.ts';
import type { Job, Jobs, Remark } from '../messages.ts';
import { startThread } from '../platform/threads.ts';

/** The job was stopped, or another took its place. */
export class Stopped extends Error {}

const start = (): Thread<Job, unknown, unknown> =>
  new Thread('The rig', new URL('checker.js', import.meta.url), {}, startThread);

/** The page's end of the worker that does the rig's work, one job at a time. */
export class RigWorker {
  #thread = start();
  /** `isLive`: the sketch has been built, and is played or searched. */
  #running?: { isLive: boolean };

  /** Stops the job that is running, and does this one. */
  async ask<Name extends keyof Jobs>(
    job: Name,
    given: Jobs[Name]['given'],
    hear: (news: Jobs[Name]['tells']) => void,
  ): Promise<Jobs[Name]['gives']> {
    this.stop();
    if (this.#thread.isLost) this.#thread = start();
    const running = { isLive: false };
    this.#running = running;
    const answer = this.#thread.ask({ job, given }, (news) => {
      running.isLive = true;
      if (this.#running === running) hear(news as Jobs[Name]['tells']);
    });
    await Promise.allSettled([answer]);
    if (this.#running !== running) throw new Stopped();
    this.#running = undefined;
    return answer as Promise<Jobs[Name]['gives']>;
  }

  tell(remark: Remark): void {
    this.#thread.tell(remark);
  }

  /** A play or a search ends when told to, which spares loading the compiler again. */
  stop(): void {
    if (this.#running?.isLive) this.tell({ end: true });
    // Its own workers end with it, whatever they are doing.
    else if (this.#running) this.#thread.end();
    this.#running = undefined;
  }
}
