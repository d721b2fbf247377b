import type { Reply, Request, VirtualSetUp } from '../../bench/virtual-board.ts';
import { AskedWorker } from './asked-worker.ts';
import { Mailbox } from './mailbox.ts';

const spares: VirtualThread[] = [];

/** A worker that runs sketches. A running sketch blocks it, so requests go by shared memory. */
export class VirtualThread {
  readonly #worker = new AskedWorker<Reply>('virtual-worker.js', 'The simulator');
  readonly #mailbox = new Mailbox();

  static prepare(): void {
    if (spares.length === 0) spares.push(new VirtualThread());
  }

  static take(): VirtualThread {
    return spares.pop() ?? new VirtualThread();
  }

  putBack(): void {
    if (spares.length > 0 || this.#worker.isLost) this.#worker.end('was closed');
    else spares.push(this);
  }

  ask(message: VirtualSetUp | Request): Promise<Reply> {
    return this.#worker.ask((worker) => {
      if ('do' in message) this.#mailbox.put(message);
      else worker.postMessage({ setUp: message, memory: this.#mailbox.memory });
    });
  }
}
