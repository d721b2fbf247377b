import { messageOf, RigError } from '../../common/errors.ts';
import { Worker } from './worker-threads.ts';

/** A worker that gives one answer to each question, and is asked one at a time. */
export class AskedWorker<Answer> {
  readonly #worker: Worker;
  readonly #title: string;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting?: { resolve(answer: Answer): void; reject(error: Error): void };
  #lost?: RigError;

  /** `title` starts a sentence: `The compiler`. */
  constructor(script: string, title: string) {
    this.#title = title;
    this.#worker = new Worker(new URL(script, import.meta.url))
      .on('message', (answer: Answer) => this.#waiting?.resolve(answer))
      .on('error', (error) => this.end(`failed: ${messageOf(error)}`));
  }

  get isLost(): boolean {
    return this.#lost !== undefined;
  }

  /** `send` puts the question, once those before it have been answered. */
  ask(send: (worker: Worker) => void): Promise<Answer> {
    const answer = this.#queue.then(
      () =>
        new Promise<Answer>((resolve, reject) => {
          if (this.#lost) throw this.#lost;
          this.#waiting = { resolve, reject };
          send(this.#worker);
        }),
    );
    this.#queue = Promise.allSettled([answer]).then(() => undefined);
    return answer;
  }

  end(how: string): void {
    this.#worker.terminate();
    this.#lost ??= new RigError(`${this.#title} ${how.replace(/\.$/, '')}.`);
    this.#waiting?.reject(this.#lost);
  }
}
