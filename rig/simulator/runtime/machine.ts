import { Random } from '../../common/random.ts';
import { coreOf } from '../cores.ts';
import type { WasmProgram, SourcePlace } from '../program.ts';
import type { Inputs, Wires } from '../wires.ts';
import { SketchClock } from './clock.ts';
import type { Context } from './context.ts';
import { Stop } from './halt.ts';
import { Interrupts } from './interrupts.ts';
import { Passes } from './passes.ts';
import { Pins } from './pins.ts';
import { libraryOf, placeOf } from './places.ts';
import { Port } from './port.ts';
import { aheadMsOf, Shared } from './shared.ts';
import { Stuck } from './stuck.ts';
import { Timers } from './timers.ts';
import { UNSET_BYTE } from './unset-reads.ts';
import { Waves } from './waves.ts';
import { type Trial, WorkCount } from './work.ts';

const LONGEST_TEXT_BYTES = 200;
/** Above the stack lies the core's clock, which a write past a local array must not reach. */
const STACK_MARGIN_BYTES = 1024;
const PASSES_AT_A_TIME = 1000;

/** What the core's sources export. */
export interface SketchExports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  __heap_base: WebAssembly.Global;
  site: WebAssembly.Global;
  entered: WebAssembly.Global;
  shared(): number;
  construct(randomSalt: number, heapBytes: number): void;
  runSetup(): void;
  runLoop(passes: number): void;
  runInterrupt(source: number): void;
}

export interface SketchOptions {
  trial?: Trial;
  /** Decides all noise: open pins and hardware entropy. */
  seed: number;
  /** Whether a host listens on USB `Serial`: throughout, or at the moment. */
  usbHost?: boolean | (() => boolean);
  /** Other than 0, it gives `random()` and `rand()` another stream for each seed of the sketch's. */
  randomSalt?: number;
  /** To get past a mistake: the ports are open, Serial1 at this rate, whatever the sketch does, and a write makes these pins outputs. */
  openAtBaud?: number;
  drivenPins?: number[];
}

/** One boot of a board: its parts, and what happens between them when time is up. */
export class Machine implements Context {
  readonly board;
  readonly core;
  readonly clock;
  readonly timers;
  readonly interrupts: Interrupts;
  readonly wires;
  readonly random;
  readonly memory: Uint8Array;
  readonly pins: Pins;
  readonly waves: Waves;
  readonly usb: Port;
  readonly uart: Port;
  readonly passes: Passes;
  readonly work: WorkCount;
  readonly stuck: Stuck;
  readonly program: WasmProgram;
  readonly #sketch: SketchExports;
  readonly #shared: Shared;
  readonly #inputs: Inputs;
  readonly #randomSalt: number;
  #syncUs = 0;
  readonly #noted = new Set<string>();

  constructor(program: WasmProgram, sketch: SketchExports, options: SketchOptions, wires: Wires) {
    const shared = new Shared(sketch.memory.buffer, sketch.shared(), aheadMsOf(wires));
    this.program = program;
    this.#sketch = sketch;
    this.#shared = shared;
    this.#randomSalt = options.randomSalt ?? 0;
    this.board = program.board;
    this.core = coreOf(program.board);
    this.clock = new SketchClock(shared, () => this.onAlarm());
    this.timers = new Timers(this.clock);
    this.interrupts = new Interrupts(this, (source) => {
      const site = sketch.site.value;
      sketch.runInterrupt(source);
      sketch.site.value = site;
    });
    this.stuck = new Stuck(this, program, sketch.entered);
    this.wires = wires;
    this.random = new Random(options.seed);
    this.memory = new Uint8Array(sketch.memory.buffer);
    sketch.__stack_pointer.value -= STACK_MARGIN_BYTES;
    this.memory.fill(UNSET_BYTE, sketch.__heap_base.value);
    this.pins = new Pins(this, shared, options.drivenPins);
    this.waves = new Waves(this, this.pins);
    const { usbHost = false, openAtBaud } = options;
    const hasHost = typeof usbHost === 'function' ? usbHost : () => usbHost;
    this.usb = new Port(this, 'Serial', hasHost, openAtBaud);
    this.uart = new Port(this, 'Serial1', () => true, openAtBaud);
    this.passes = new Passes(this, shared);
    this.work = new WorkCount(this.clock, shared, () => this.interrupts.areExpected, options.trial);
    shared.setTrial(options.trial?.edit ?? 0, options.trial?.restUs ?? 0);
    this.#inputs = {
      ground: (pin, grounded) => this.pins.ground(pin, grounded),
      raise: (pin, raised) => this.pins.raise(pin, raised),
      pull: (pin, to) => this.pins.pull(pin, to),
      setVolts: (pin, volts) => this.pins.setVolts(pin, volts),
      receive: (port, bytes, startUs, baud) => {
        const { receiver } = port === 'Serial' ? this.usb : this.uart;
        receiver.receive(this.clock.nowUs, { bytes: Uint8Array.from(bytes), startUs, baud });
        this.watchInput();
      },
    };
  }

  /** Ends only by throwing. */
  run(): never {
    this.start();
    for (;;) this.loop(PASSES_AT_A_TIME);
  }

  /** Runs all that comes before `loop()`. */
  start(): void {
    this.onAlarm();
    this.#sketch.construct(this.#randomSalt, this.program.heapBytes);
    this.clock.passUntil(this.core.startMs * 1000);
    this.#sketch.runSetup();
    this.wires.report({ type: 'setup-done', us: this.clock.nowUs });
    this.passes.beginLooping();
  }

  loop(passes: number): void {
    this.#sketch.runLoop(passes);
  }

  /** The stack lies at the bottom of the memory, so it overflows to below zero. */
  get stackOverflowed(): boolean {
    return this.#sketch.__stack_pointer.value < 0;
  }

  place(): SourcePlace {
    const { lines } = this.program;
    return lines.length > 0 ? placeOf(new Error(), lines) : {};
  }

  /** A number for the sketch's own call that is under way, or 0 if that has no line. */
  get site(): number {
    return this.#sketch.site.value;
  }

  deed(): SourcePlace {
    this.stuck.acted();
    const { file, line } = this.program.lines[this.site - 1] ?? {};
    return file === undefined ? {} : { file, line };
  }

  /** As slow as `place`. */
  library(): string | undefined {
    const { lines, usesLibraries } = this.program;
    return usesLibraries ? libraryOf(new Error(), lines) : undefined;
  }

  note(deed: string, outcome: string): void {
    if (this.#noted.has(deed)) return;
    this.#noted.add(deed);
    const { file, line } = this.place();
    const where = file === undefined ? '' : ` at ${file}:${line}`;
    this.wires.report({ type: 'note', text: `In the sketch${where}, ${deed} ${outcome}.` });
  }

  /** A short C string in the sketch's memory. */
  textAt(address: number): string {
    const bytes = this.memory.subarray(address >>> 0, (address >>> 0) + LONGEST_TEXT_BYTES);
    return Buffer.from(bytes).toString().split('\0', 1)[0] ?? '';
  }

  /** Lets the sketch poll its ports without asking the host, while nothing is on its way. */
  watchInput(): void {
    this.#shared.hasInput = !(this.usb.receiver.isIdle && this.uart.receiver.isIdle);
  }

  /** The bytes that the sketch can read from a port now. */
  inputOf(port: Port): number[] {
    this.watchInput();
    return port.receiver.buffered(this.clock.nowUs);
  }

  syncSoon(): void {
    this.#syncUs = this.clock.nowUs;
    this.clock.wakeBy(this.#syncUs);
  }

  onAlarm(): void {
    this.clock.cutCallAt(this.timers.nextUs);
    const { nowUs } = this.clock;
    this.work.countHostCall();
    this.stuck.watch(this.passes.startUs);
    this.timers.ringDue();
    if (nowUs >= this.#syncUs) this.#sync(nowUs);
    this.pins.stirNoise();
    this.clock.setAlarm(Math.min(this.#syncUs, this.pins.nextNoiseUs, this.timers.nextUs));
    this.interrupts.runPending();
  }

  #sync(nowUs: number): void {
    const lookUs = this.passes.watch(this.stuck.quietUs);
    this.usb.unheard.silentUntil(nowUs);
    this.uart.unheard.silentUntil(nowUs);
    const nextUs = this.wires.sync(nowUs, this.#inputs);
    if (nextUs === 'stop') throw new Stop();
    this.#syncUs = Math.max(Math.min(nextUs, lookUs), nowUs + 1);
  }
}
