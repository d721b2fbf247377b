import { Worker } from 'node:worker_threads';
import { messageOf, RigError } from '../common/errors.ts';
import type { Reply, Request, VirtualSetUp } from './virtual-board.ts';

/** Room for the deepest calls that the meter allows, so that it is the meter that stops them. */
const STACK_MB = 16;

let spare: VirtualThread | undefined;

/** A thread that runs sketches. It keeps the process alive only while an answer is awaited. */
export class VirtualThread {
  readonly #doorbell = new Int32Array(new SharedArrayBuffer(4));
  readonly #worker = new Worker(new URL('./virtual-worker.js', import.meta.url), {
    workerData: this.#doorbell,
    execArgv: [],
    resourceLimits: { stackSizeMb: STACK_MB },
  });
  readonly #waiting: { resolve(reply: Reply): void; reject(error: Error): void }[] = [];
  #lost?: RigError;

  private constructor() {
    this.#worker.on('message', (reply: Reply) => {
      this.#waiting.shift()?.resolve(reply);
      if (this.#waiting.length === 0) this.#worker.unref();
    });
    this.#worker.on('error', (error) => this.#lose(messageOf(error)));
    this.#worker.on('exit', () => this.#lose('its thread ended'));
    this.#worker.unref();
  }

  /** Starts a thread ahead of need, as while a sketch compiles. */
  static prepare(): void {
    spare ??= new VirtualThread();
  }

  static take(): VirtualThread {
    const thread = spare ?? new VirtualThread();
    spare = undefined;
    return thread;
  }

  /** Keeps the thread for the next bench. */
  putBack(): void {
    if (spare || this.#lost) void this.#worker.terminate();
    else keep(this);
  }

  ask(message: VirtualSetUp | Request): Promise<Reply> {
    if (this.#lost) return Promise.reject(this.#lost);
    this.#worker.ref();
    this.#worker.postMessage(message);
    Atomics.add(this.#doorbell, 0, 1);
    Atomics.notify(this.#doorbell, 0);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #lose(cause: string): void {
    this.#lost ??= new RigError(`The simulator failed: ${cause}.`);
    for (const { reject } of this.#waiting.splice(0)) reject(this.#lost);
  }
}

function keep(thread: VirtualThread): void {
  spare = thread;
}
