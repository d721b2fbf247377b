import { signalsOf } from '../profile/signal.ts';
import type { Program } from '../simulator/program.ts';
import { runSketch } from '../simulator/run.ts';
import type { RunOptions } from '../simulator/runtime/machine.ts';
import type { EventOf, SketchEvent, WireEvent } from '../trace/events.ts';
import type { Heed } from './bench.ts';
import { VirtualInputs } from './virtual-inputs.ts';
import { VirtualWires, type VirtualWiring } from './virtual-wires.ts';

/** In a flood of events, a player is woken no more often than this. A scenario acts on the instant. */
const WAKE_GAP_US = 40_000;

export type Stimulus = EventOf<'button' | 'analog' | 'typed'>;

export interface VirtualSetUp extends VirtualWiring {
  program: Program;
  seed: number;
  /** What the board does otherwise than a real one, to get past a mistake. */
  leniency?: Pick<RunOptions, 'usbHost' | 'openAtBaud' | 'drivenPins' | 'trial'>;
}

export type Request =
  | { do: 'advance'; untilUs: number; heed: Heed; stimuli: Stimulus[] }
  | { do: 'reset'; surely?: boolean }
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
  readonly #inputs: VirtualInputs;
  #wires: VirtualWires;
  #request: Request = { do: 'advance', untilUs: 0, heed: 'all', stimuli: [] };
  #nowUs = 0;
  #hasNews = false;
  #wakeFromUs = 0;
  #isScenario = false;

  constructor(setUp: VirtualSetUp, exchange: (reply: Reply) => Request) {
    this.#setUp = setUp;
    this.#exchange = exchange;
    this.#inputs = new VirtualInputs(setUp);
    this.#wires = this.#newWires(0);
  }

  /** Answers requests until `close`, and returns the last reply. */
  serve(): Reply {
    this.#idleUntil(Infinity);
    for (let boots = 0; this.#request.do === 'reset'; boots++) this.#boot(boots);
    return this.#takeReply();
  }

  #boot(boots: number): void {
    const { program, seed, console, leniency } = this.#setUp;
    const bootUs = this.#nowUs + program.board.bootloaderMs * 1000;
    this.#wires.release(Infinity);
    const wires = (this.#wires = this.#newWires(bootUs));
    this.#inputs.reset(bootUs);
    this.#isScenario = this.#request.do === 'reset' && this.#request.surely === true;
    this.#events.push({ type: 'reset', us: this.#nowUs, how: 'power' });
    this.#answer();
    if (!this.#idleUntil(bootUs)) return;

    const options = {
      seed: seed + boots * 0x10001,
      ...leniency,
      usbHost: leniency?.usbHost || console?.port === 'Serial',
      // A game is reset for fresh sequences, even one that seeds alike on every boot. A scenario is not.
      randomSalt: this.#isScenario ? 0 : boots,
    };
    runSketch(program, options, {
      drive: wires.drive.bind(wires),
      transmit: wires.transmit.bind(wires),
      report: wires.report.bind(wires),
      sync: (nowUs, inputs) => {
        if (nowUs === 0) this.#inputs.connect(inputs);
        const nextUs = this.#step(bootUs + nowUs);
        return nextUs === 'stop' ? nextUs : nextUs - bootUs;
      },
    });
    this.#inputs.connect(undefined);
    // After a halt the pins stay as they are, and time goes on.
    if (this.#request.do === 'advance') this.#idleUntil(Infinity);
  }

  #newWires(bootUs: number): VirtualWires {
    return new VirtualWires(this.#setUp, bootUs, (event) => {
      this.#events.push(event);
      const heed = this.#request.do === 'advance' ? this.#request.heed : 'all';
      if (event.type === 'line' ? heed !== 'nothing' : event.type === 'output' && heed === 'all') {
        this.#hasNews = true;
      }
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
      this.#wires.release(nowUs);
      const request = this.#request;
      if (request.do === 'reset' || request.do === 'close') return 'stop';
      if (request.do === 'advance') {
        const wakeUs = this.#wakeUs(request.untilUs);
        const edgeUs = this.#stimuli[0]?.us ?? Infinity;
        if (wakeUs > nowUs) return Math.min(wakeUs, edgeUs, this.#wires.releaseDueUs);
        if (this.#hasNews && !this.#isScenario) this.#wakeFromUs = nowUs + WAKE_GAP_US;
      } else {
        this.#testPullUps();
      }
      this.#answer();
    }
  }

  #wakeUs(untilUs: number): number {
    const reachedUs = this.#wires.heldSinceUs < untilUs ? Infinity : untilUs;
    return Math.min(reachedUs, this.#hasNews ? this.#wakeFromUs : Infinity);
  }

  #stimulate(): void {
    for (let next; (next = this.#stimuli[0]) && next.us <= this.#nowUs; this.#stimuli.shift()) {
      this.#inputs.apply(next);
      this.#events.push(next);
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
    this.#wires.sumUpFlicker();
    const [events, nowUs] = [JSON.stringify(this.#events), this.#nowUs];
    this.#events = [];
    this.#hasNews = false;
    return { events, nowUs, seenUs: Math.min(nowUs, this.#wires.heldSinceUs) };
  }
}
