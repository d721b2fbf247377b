import { fittedTo, signalsOf } from '../profile/signal.ts';
import type { Program } from '../simulator/program.ts';
import { runSketch } from '../simulator/run.ts';
import type { SketchOptions } from '../simulator/runtime/machine.ts';
import type { EventOf, SketchEvent, TraceEvent, WireEvent } from '../trace/events.ts';
import { changeIn } from '../trace/values.ts';
import type { Heed, ResetOptions } from './bench.ts';
import { VirtualWires, type VirtualWiring } from './virtual-wires.ts';

/** In a flood of events, a player is woken no more often than this. A scenario acts on the instant. */
const WAKE_GAP_US = 40_000;
/** The end of setup() moves no wire, so it is looked for this often. */
const SET_UP_LOOK_US = 500;

const NEWS: Record<Heed, string[]> = {
  all: ['output', 'line'],
  lines: ['line'],
  setup: ['setup-done'],
  nothing: [],
};

/** A `reset` among them is a restart. */
export type Stimulus = EventOf<'button' | 'analog' | 'set' | 'typed' | 'reset'>;

export const isStimulus = (event: TraceEvent): event is Stimulus =>
  event.type === 'reset'
    ? event.isRestart === true
    : ['button', 'analog', 'set', 'typed'].includes(event.type);

export interface VirtualSetUp extends VirtualWiring {
  program: Program;
  seed: number;
  /** What the board does otherwise than a real one, to get past a mistake. */
  leniency?: Pick<SketchOptions, 'usbHost' | 'openAtBaud' | 'drivenPins' | 'trial'> & {
    greeting?: string;
  };
}

export type Request =
  | { do: 'advance'; untilUs: number; heed: Heed; stimuli: Stimulus[] }
  | ({ do: 'reset' } & ResetOptions)
  | { do: 'test-pull-ups' | 'close' };

export interface Reply {
  /** An array of events as JSON, which passes between threads faster than the objects do. */
  events: string;
  nowUs: number;
  /** Every event before this time has been given. */
  seenUs: number;
}

/**
 * The board and its wires on the virtual bench. A running sketch cannot be put aside, so this
 * stays in control of its thread, and blocks in `exchange` whenever the rig is to act.
 */
export class VirtualBoard {
  readonly #setUp: VirtualSetUp;
  readonly #exchange: (reply: Reply) => Request;
  #events: (WireEvent | SketchEvent)[] = [];
  readonly #stimuli: Stimulus[] = [];
  readonly #pressed = new Set<string>();
  #wires: VirtualWires;
  #request: Request = { do: 'advance', untilUs: 0, heed: 'all', stimuli: [] };
  #nowUs = 0;
  #hasNews = false;
  #wakeFromUs = 0;
  #isScenario = false;
  #isRestarting = false;

  constructor(setUp: VirtualSetUp, exchange: (reply: Reply) => Request) {
    this.#setUp = setUp;
    this.#exchange = exchange;
    this.#wires = this.#newWires();
  }

  /** Answers requests until `close`, and returns the last reply. */
  serve(): Reply {
    this.#idleUntil(Infinity);
    for (let boots = 0; this.#request.do === 'reset'; boots++) this.#powerUp(boots, this.#request);
    return this.#takeReply();
  }

  /** The parts start afresh too, but a button may be held through it. */
  #powerUp(boots: number, { surely = false, rolloverUs }: ResetOptions): void {
    this.#wires.end(this.#nowUs);
    this.#wires = this.#newWires();
    for (const button of this.#pressed) this.#wires.parts.set(this.#nowUs, button, true);
    this.#isScenario = surely;
    const wrap = rolloverUs !== undefined && { rolloverUs };
    this.#events.push({ type: 'reset', us: this.#nowUs, how: 'power', ...wrap });
    this.#answer();
    this.#boot(boots, 0, rolloverUs);
    for (let restarts = 1; this.#isRestarting; restarts++) {
      this.#isRestarting = false;
      this.#wires.letGo(this.#nowUs);
      this.#boot(boots, restarts);
    }
  }

  #boot(boots: number, restarts: number, rolloverUs?: number): void {
    const { program, seed, console, leniency } = this.#setUp;
    const [wires, bootUs] = [this.#wires, this.#nowUs + program.board.bootloaderMs * 1000];
    if (!this.#idleUntil(bootUs)) return;

    const options = {
      seed: seed + boots * 0x10001 + restarts * 0x101,
      ...leniency,
      usbHost: leniency?.usbHost || console?.port === 'Serial',
      // A game is reset for fresh sequences, even one that seeds alike on every boot. A scenario is not.
      randomSalt: this.#isScenario ? 0 : boots,
    };
    runSketch(program, options, {
      ...wires.forBoot(bootUs),
      rolloverUs,
      sync: (nowUs, inputs) => {
        if (nowUs === 0) wires.connect(inputs);
        const nextUs = this.#step(bootUs + nowUs);
        return nextUs === 'stop' ? nextUs : nextUs - bootUs;
      },
    });
    wires.connect(undefined);
    // After a halt the pins stay as they are, and time goes on.
    if (this.#request.do === 'advance' && !this.#isRestarting) this.#idleUntil(Infinity);
  }

  #newWires(): VirtualWires {
    const { program, signals, console, leniency: { greeting } = {} } = this.#setUp;
    return new VirtualWires({ signals: fittedTo(program.board, signals), console }, (event) => {
      this.#events.push(event);
      const heed = this.#request.do === 'advance' ? this.#request.heed : 'all';
      if (NEWS[heed].includes(event.type)) this.#hasNews = true;
      if (event.type === 'setup-done' && greeting) this.#wires.print(event.us, greeting);
      if (event.type === 'halt') this.#nowUs = Math.max(this.#nowUs, event.us);
    });
  }

  /** Lets time pass with no sketch running. False if a reset or the end comes first. */
  #idleUntil(untilUs: number): boolean {
    for (let us = this.#nowUs; us < untilUs;) {
      const nextUs = this.#step(us);
      if (nextUs === 'stop') return false;
      us = Math.ceil(nextUs);
    }
    return true;
  }

  /** Does all that is due at this time, and returns when more will be. */
  #step(nowUs: number): number | 'stop' {
    this.#nowUs = nowUs;
    for (;;) {
      this.#stimulate();
      if (this.#isRestarting) return 'stop';
      this.#wires.passTo(nowUs);
      const request = this.#request;
      if (request.do === 'reset' || request.do === 'close') return 'stop';
      if (request.do === 'advance') {
        const wakeUs = this.#wakeUs(request.untilUs);
        const edgeUs = this.#stimuli[0]?.us ?? Infinity;
        const lookUs = request.heed === 'setup' ? nowUs + SET_UP_LOOK_US : Infinity;
        if (wakeUs > nowUs) return Math.min(wakeUs, edgeUs, lookUs, this.#wires.dueUs);
        if (this.#hasNews && !this.#isScenario) this.#wakeFromUs = nowUs + WAKE_GAP_US;
      } else {
        this.#testPullUps();
      }
      this.#answer();
    }
  }

  #wakeUs(untilUs: number): number {
    const reachedUs = this.#wires.parts.heldSinceUs < untilUs ? Infinity : untilUs;
    return Math.min(reachedUs, this.#hasNews ? this.#wakeFromUs : Infinity);
  }

  #stimulate(): void {
    for (let next; !this.#isRestarting && (next = this.#stimuli[0]) && next.us <= this.#nowUs;) {
      this.#stimuli.shift();
      const change = changeIn(next);
      if (change) this.#wires.parts.set(this.#nowUs, change.signal, change.value);
      if (next.type === 'button') this.#pressed[next.pressed ? 'add' : 'delete'](next.signal);
      if (next.type === 'typed') this.#wires.type(next, this.#setUp.program.board);
      this.#isRestarting = next.type === 'reset';
      this.#events.push(this.#isRestarting ? { ...next, us: this.#nowUs } : next);
    }
  }

  #testPullUps(): void {
    for (const button of signalsOf(this.#setUp, 'button')) {
      const found =
        button.pull === 'external' || this.#wires.isPulled(button) ? 'present' : 'absent';
      this.#events.push({ type: 'pull-up', us: this.#nowUs, signal: button.name, found });
    }
  }

  #answer(): void {
    this.#request = this.#exchange(this.#takeReply());
    if (this.#request.do === 'advance') this.#stimuli.push(...this.#request.stimuli);
  }

  #takeReply(): Reply {
    this.#wires.parts.flush();
    const [events, nowUs] = [JSON.stringify(this.#events), this.#nowUs];
    this.#events = [];
    this.#hasNews = false;
    return { events, nowUs, seenUs: Math.min(nowUs, this.#wires.parts.heldSinceUs) };
  }
}
