import { RigError } from '../common/errors.ts';
import type { Profile } from '../profile/profile.ts';
import type { Program } from '../simulator/program.ts';
import type { EventOf } from '../trace/events.ts';
import type { Bench, EventSink } from './bench.ts';
import type { Request, VirtualSetUp } from './virtual-board.ts';
import { VirtualThread } from './virtual-thread.ts';

class VirtualBench implements Bench {
  readonly edgeErrorUs = 0;
  readonly clockError = 0;
  readonly canReset = true;
  readonly #sink: EventSink;
  #thread?: VirtualThread = VirtualThread.take();
  #edges: EventOf<'button'>[] = [];
  #nowUs = 0;
  #seenUs = 0;

  constructor(sink: EventSink) {
    this.#sink = sink;
  }

  reset(): Promise<void> {
    return this.ask({ do: 'reset' });
  }

  earliestUs(): number {
    return this.#nowUs;
  }

  play(colour: number, edgesUs: readonly number[]): void {
    const [us = Infinity, endUs] = [edgesUs[0], edgesUs.at(-1)];
    if (us < this.#nowUs) {
      this.#sink({ type: 'loss', us, endUs, what: 'buttons', colour, reason: 'it came too late' });
      return;
    }
    edgesUs.forEach((edgeUs, index) => {
      this.#edges.push({ type: 'button', us: edgeUs, colour, pressed: index % 2 === 0 });
    });
  }

  async advance(untilUs: number, linesOnly = false): Promise<number> {
    await this.ask({ do: 'advance', untilUs, linesOnly, edges: this.#edges.splice(0) });
    return this.#seenUs;
  }

  testPullUps(): Promise<void> {
    return this.ask({ do: 'test-pull-ups' });
  }

  async close(): Promise<void> {
    await this.ask({ do: 'close' }).catch(() => undefined);
    this.#thread?.putBack();
    this.#thread = undefined;
  }

  async ask(message: VirtualSetUp | Request): Promise<void> {
    if (!this.#thread) throw new RigError('The virtual bench is closed.');
    const { events, nowUs, seenUs } = await this.#thread.ask(message);
    this.#nowUs = nowUs;
    this.#seenUs = Math.max(this.#seenUs, seenUs);
    for (const event of JSON.parse(events)) this.#sink(event);
  }
}

/** Gets ready to open a bench. Call it before a build, and the two overlap. */
export function prepareVirtualBench(): void {
  VirtualThread.prepare();
}

/** A built sketch, wired as the profile says. The board is off until the first `reset()`. */
export async function openVirtualBench(
  { program, profile, seed }: { program: Program; profile: Profile; seed: number },
  sink: EventSink,
): Promise<Bench> {
  const bench = new VirtualBench(sink);
  await bench.ask({ program, seed, colours: profile.colours, console: profile.console });
  return bench;
}
