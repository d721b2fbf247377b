import { Random } from '../../common/random.ts';
import { CORES } from '../cores.ts';
import type { Program, SourcePlace } from '../program.ts';
import type { Wires } from '../wires.ts';
import { Clock } from './clock.ts';
import type { Context } from './context.ts';
import { Stop } from './halt.ts';
import { Passes } from './passes.ts';
import { Pins } from './pins.ts';
import { placeOf } from './places.ts';
import { Port } from './port.ts';
import { Shared } from './shared.ts';
import { Work } from './work.ts';

/** What the core's sources export. */
export interface SketchExports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  shared(): number;
  construct(): void;
  runSetup(): void;
  runLoop(): void;
  runInterrupt(pin: number): void;
}

export interface RunOptions {
  /** Decides all noise: open pins and hardware entropy. */
  seed: number;
  /** Whether a host listens on USB `Serial`. */
  usbHost?: boolean;
}

/** One boot of a board: its parts, and what happens between them when time is up. */
export class Machine implements Context {
  readonly core;
  readonly clock;
  readonly wires;
  readonly random;
  readonly memory: Uint8Array;
  readonly pins: Pins;
  readonly usb: Port;
  readonly uart: Port;
  readonly passes: Passes;
  readonly work: Work;
  readonly program: Program;
  readonly #sketch: SketchExports;
  #syncUs = 0;
  #interruptsEnabled = true;
  #inInterrupt = false;

  constructor(program: Program, sketch: SketchExports, options: RunOptions, wires: Wires) {
    const shared = new Shared(sketch.memory.buffer, sketch.shared());
    this.program = program;
    this.#sketch = sketch;
    this.core = CORES[program.board.core];
    this.clock = new Clock(shared, () => this.onAlarm());
    this.wires = wires;
    this.random = new Random(options.seed);
    this.memory = new Uint8Array(sketch.memory.buffer);
    this.pins = new Pins(this, shared, program.board.pinCount);
    this.usb = new Port(this, 'Serial', options.usbHost ?? false);
    this.uart = new Port(this, 'Serial1', true);
    this.passes = new Passes(this, shared);
    this.work = new Work(this.clock, shared, () => this.pins.hasInterrupts);
  }

  /** Ends only by throwing. */
  run(): never {
    this.onAlarm();
    this.#sketch.construct();
    this.clock.passUntil(this.core.startMs * 1000);
    this.#sketch.runSetup();
    this.wires.report({ type: 'setup-done', us: this.clock.nowUs });
    this.passes.beginLooping();
    for (;;) this.#sketch.runLoop();
  }

  /** The stack lies at the bottom of the memory, so it overflows to below zero. */
  get stackOverflowed(): boolean {
    return this.#sketch.__stack_pointer.value < 0;
  }

  place(): SourcePlace {
    return placeOf(new Error(), this.program.lines);
  }

  syncSoon(): void {
    this.#syncUs = this.clock.nowUs;
    this.clock.wakeBy(this.#syncUs);
  }

  enableInterrupts(enabled: boolean): void {
    this.#interruptsEnabled = enabled;
    this.#runInterrupts();
  }

  onAlarm(): void {
    const { nowUs } = this.clock;
    if (nowUs >= this.#syncUs) this.#sync(nowUs);
    this.pins.stirNoise();
    this.clock.setAlarm(Math.min(this.#syncUs, this.pins.nextNoiseUs));
    this.#runInterrupts();
  }

  #sync(nowUs: number): void {
    this.passes.watch();
    this.usb.unheard.silentUntil(nowUs);
    this.uart.unheard.silentUntil(nowUs);
    const nextUs = this.wires.sync(nowUs, this.pins);
    if (nextUs === 'stop') throw new Stop();
    this.#syncUs = Math.max(nextUs, nowUs + 1);
  }

  #runInterrupts(): void {
    const { pending } = this.pins;
    if (pending.size === 0 || !this.#interruptsEnabled || this.#inInterrupt) return;
    this.#inInterrupt = true;
    // A Set's iterator also visits what is added meanwhile.
    for (const pin of pending) {
      pending.delete(pin);
      this.#sketch.runInterrupt(pin);
    }
    this.#inInterrupt = false;
  }
}
