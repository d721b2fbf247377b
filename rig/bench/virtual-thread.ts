import { Thread } from '../common/thread.ts';
import type { Reply, Request, VirtualSetUp } from './virtual-board.ts';

/** Room for the deepest calls that the meter allows, so that it is the meter that stops them. */
const STACK_MB = 16;

const spares: VirtualThread[] = [];

/** A thread that runs sketches. */
export class VirtualThread extends Thread<VirtualSetUp | Request, Reply> {
  private constructor() {
    super('The simulator', new URL('./virtual-worker.js', import.meta.url), { stackMb: STACK_MB });
  }

  /** Starts a thread ahead of need, as while a sketch compiles. */
  static prepare(): void {
    if (spares.length === 0) spares.push(new VirtualThread());
  }

  static take(): VirtualThread {
    return spares.pop() ?? new VirtualThread();
  }

  /** Keeps the thread for the next bench. */
  putBack(): void {
    if (spares.length > 0 || this.isLost) this.end();
    else spares.push(this);
  }
}
