import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { byteUsAt } from '../simulator/wires.ts';
import { ABILITIES } from '../trace/abilities.ts';
import type { Moment } from '../trace/moment.ts';
import type { Bench, EventSink, Heed } from './bench.ts';
import type { Request, Stimulus, VirtualSetUp } from './virtual-board.ts';
import { VirtualThread } from './virtual-thread.ts';
import type { VirtualWiring } from './virtual-wires.ts';

class VirtualBench implements Bench {
  readonly edgeErrorUs = 0;
  readonly clockError = 0;
  readonly can = ABILITIES;
  readonly #byteUs: number;
  readonly #sink: EventSink;
  #thread?: VirtualThread = VirtualThread.take();
  #stimuli: Stimulus[] = [];
  #nowUs = 0;
  #seenUs = 0;

  constructor({ console }: VirtualWiring, sink: EventSink) {
    this.#byteUs = byteUsAt(console?.port === 'Serial1' ? console.baud : 0);
    this.#sink = sink;
  }

  reset({ surely = false } = {}): Promise<void> {
    return this.ask({ do: 'reset', surely });
  }

  earliestUs(): number {
    return this.#nowUs;
  }

  play(signal: string, edgesUs: readonly number[]): void {
    const [us = Infinity, endUs] = [edgesUs[0], edgesUs.at(-1)];
    if (us < this.#nowUs) {
      this.#sink({ type: 'loss', us, endUs, what: 'buttons', signal, reason: 'it came too late' });
      return;
    }
    edgesUs.forEach((edgeUs, index) => {
      this.#stimuli.push({ type: 'button', us: edgeUs, signal, pressed: index % 2 === 0 });
    });
  }

  setVolts(signal: string, volts: number, us: number): void {
    this.#stimuli.push({ type: 'analog', us, signal, volts });
  }

  async type(text: string, us: number): Promise<Moment> {
    const endUs = Math.ceil(us + Buffer.byteLength(text) * this.#byteUs);
    this.#stimuli.push({ type: 'typed', us, endUs, text });
    return { us: endUs, errorUs: 0 };
  }

  async advance(untilUs: number, heed: Heed = 'all'): Promise<number> {
    await this.ask({ do: 'advance', untilUs, heed, stimuli: this.#stimuli.splice(0) });
    return this.#seenUs;
  }

  testPullUps(): Promise<void> {
    return this.ask({ do: 'test-pull-ups' });
  }

  async close(): Promise<void> {
    await this.ask({ do: 'close' }).catch((error: unknown) => logError('closing the bench', error));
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
  {
    profile,
    ...setUp
  }: Pick<VirtualSetUp, 'program' | 'seed' | 'leniency'> & { profile: VirtualWiring },
  sink: EventSink,
): Promise<Bench> {
  const bench = new VirtualBench(profile, sink);
  await bench.ask({ ...setUp, signals: profile.signals, console: profile.console });
  return bench;
}
