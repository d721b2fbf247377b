import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { wireBaud } from '../profile/console.ts';
import { type Program, showsSource } from '../simulator/program.ts';
import { byteUsAt } from '../simulator/wires.ts';
import { ABILITIES, type Ability } from '../trace/abilities.ts';
import { asText } from '../trace/bytes.ts';
import type { Moment } from '../trace/moment.ts';
import { settingOf } from '../trace/values.ts';
import type { Bench, EventSink, Heed, ResetOptions } from './bench.ts';
import type { Request, Stimulus, VirtualSetUp } from './virtual-board.ts';
import { VirtualThread } from './virtual-thread.ts';
import type { VirtualWiring } from './virtual-wires.ts';

const BY_SOURCE: Ability[] = ['see-source', 'set-clock'];

class VirtualBench implements Bench {
  readonly edgeErrorUs = 0;
  readonly clockError = 0;
  readonly can: readonly Ability[];
  readonly #signals: VirtualWiring['signals'];
  readonly #byteUs: number;
  readonly #sink: EventSink;
  #thread?: VirtualThread = VirtualThread.take();
  #stimuli: Stimulus[] = [];
  #nowUs = 0;
  #seenUs = 0;

  constructor({ signals, console }: VirtualWiring, program: Program, sink: EventSink) {
    this.can = ABILITIES.filter((each) => showsSource(program) || !BY_SOURCE.includes(each));
    this.#signals = signals;
    this.#byteUs = byteUsAt(wireBaud(program.board, console));
    this.#sink = sink;
  }

  async reset({ restartUs: us, ...options }: ResetOptions = {}): Promise<void> {
    if (us === undefined) return this.ask({ do: 'reset', ...options });
    this.#stimuli.push({ type: 'reset', us, how: 'wire', isRestart: true });
    await this.advance(us + 1, 'nothing');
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
    void this.hold(signal, true, edgesUs);
  }

  async hold(signal: string, first: boolean, edgesUs: readonly number[]): Promise<number> {
    edgesUs.forEach((us, index) => {
      this.#stimuli.push({ type: 'button', us, signal, pressed: first === (index % 2 === 0) });
    });
    return edgesUs.at(-1) ?? 0;
  }

  set(input: string, value: unknown, us: number): void {
    const signal = this.#signals.find(({ name }) => name === input);
    if (signal) this.#stimuli.push(settingOf(signal, us, value));
  }

  async type(text: string | Uint8Array, us: number): Promise<Moment> {
    const bytes = Buffer.from(text);
    const endUs = Math.ceil(us + bytes.length * this.#byteUs);
    this.#stimuli.push({ type: 'typed', us, endUs, ...asText(bytes) });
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
  const bench = new VirtualBench(profile, setUp.program, sink);
  await bench.ask({ ...setUp, signals: profile.signals, console: profile.console });
  return bench;
}
