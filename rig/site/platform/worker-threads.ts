// node:worker_threads, over a browser's workers.
import { EventEmitter } from 'node:events';

export class Worker extends EventEmitter {
  readonly #worker: globalThis.Worker;

  constructor(url: URL) {
    super();
    this.#worker = new globalThis.Worker(url, { type: 'module' });
    this.#worker.onmessage = ({ data }) => this.emit('message', data);
    this.#worker.onerror = (event) => {
      // As in Node, an error ends the thread. It would otherwise also be its parent's error.
      event.preventDefault();
      this.terminate();
      this.emit('error', new Error(event.message ?? 'its script did not load'));
    };
  }

  postMessage(message: unknown): void {
    this.#worker.postMessage(message);
  }

  terminate(): void {
    this.#worker.terminate();
  }

  /** A page lives on, whatever its workers do. */
  ref(): void {}

  unref(): void {}
}

export const parentPort = {
  postMessage: (message: unknown): void => postMessage(message),
  on(_: 'message', listener: (message: never) => void): void {
    addEventListener('message', ({ data }) => listener(data as never));
    addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
  },
};
