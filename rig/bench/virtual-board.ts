import type { Program } from '../simulator/program.ts';
import { runSketch } from '../simulator/run.ts';
import type { Inputs } from '../simulator/wires.ts';
import type { EventOf, SketchEvent, WireEvent } from '../trace/events.ts';
import { VirtualWires, type VirtualWiring } from './virtual-wires.ts';

/** In a flood of events, the player is woken no more often than this. */
const WAKE_GAP_US = 40_000;
const ignore = (): void => undefined;
const NO_INPUTS: Inputs = {
  ground: ignore,
  raise: ignore,
  pull: ignore,
  setVolts: ignore,
  receive: ignore,
};

export interface VirtualSetUp extends VirtualWiring {
  program: Program;
  seed: number;
}

export type Request =
  | { do: 'advance'; untilUs: number; linesOnly?: boolean; edges: EventOf<'button'>[] }
  | { do: 'reset' | 'test-pull-ups' | 'close' };

export interface Reply {
  /** An array of events as JSON, which passes between threads faster than the objects do. */
  events: string;
  nowUs: number;
  /** Every event before this time has been given. */
  seenUs: number;
}

/**
 * The board and its wires on the virtual bench. A running sketch cannot be put aside, so this
 * stays in control of its thread, and blocks in `exchange` whenever the player is to act.
 */
export class VirtualBoard {
  readonly #setUp: VirtualSetUp;
  readonly #exchange: (reply: Reply) => Request;
  #events: (WireEvent | SketchEvent)[] = [];
  #edges: EventOf<'button'>[] = [];
  readonly #pressed = new Set<number>();
  #wires: VirtualWires;
  #request: Request = { do: 'advance', untilUs: 0, edges: [] };
  #nowUs = 0;
  #hasNews = false;
  #wakeFromUs = 0;

  constructor(setUp: VirtualSetUp, exchange: (reply: Reply) => Request) {
    this.#setUp = setUp;
    this.#exchange = exchange;
    this.#wires = this.#newWires(0);
  }

  /** Answers requests until `close`, and returns the last reply. */
  serve(): Reply {
    this.#idleUntil(Infinity);
    for (let boots = 0; this.#request.do === 'reset'; boots++) this.#boot(boots);
    return this.#takeReply();
  }

  #boot(boots: number): void {
    const { program, seed, console, colours } = this.#setUp;
    const bootUs = this.#nowUs + program.board.bootloaderMs * 1000;
    this.#wires.release(Infinity);
    const wires = (this.#wires = this.#newWires(bootUs));
    this.#events.push({ type: 'reset', us: this.#nowUs, how: 'power' });
    this.#answer();
    if (!this.#idleUntil(bootUs)) return;

    const options = { seed: seed + boots * 0x10001, usbHost: console.port === 'Serial' };
    runSketch(program, options, {
      drive: wires.drive.bind(wires),
      transmit: wires.transmit.bind(wires),
      report: wires.report.bind(wires),
      sync: (nowUs, inputs) => {
        // A button may have been held since before the boot.
        if (nowUs === 0) {
          colours.forEach(({ buttonPin }, n) => inputs.ground(buttonPin, this.#pressed.has(n)));
        }
        const nextUs = this.#step(bootUs + nowUs, inputs);
        return nextUs === 'stop' ? nextUs : nextUs - bootUs;
      },
    });
    // After a halt the pins stay as they are, and time goes on.
    if (this.#request.do === 'advance') this.#idleUntil(Infinity);
  }

  #newWires(bootUs: number): VirtualWires {
    return new VirtualWires(this.#setUp, bootUs, (event) => {
      this.#events.push(event);
      const wantsLeds = this.#request.do !== 'advance' || !this.#request.linesOnly;
      if (event.type === 'line' || (event.type === 'led' && wantsLeds)) this.#hasNews = true;
      if (event.type === 'halt') this.#nowUs = Math.max(this.#nowUs, event.us);
    });
  }

  /** Lets time pass with no sketch running. False if a reset or the end comes first. */
  #idleUntil(untilUs: number): boolean {
    for (let us = this.#nowUs; us < untilUs;) {
      const nextUs = this.#step(us, NO_INPUTS);
      if (nextUs === 'stop') return false;
      us = Math.ceil(nextUs);
    }
    return true;
  }

  /** Does all that is due at this time, and returns when more will be. */
  #step(nowUs: number, inputs: Inputs): number | 'stop' {
    this.#nowUs = nowUs;
    for (;;) {
      this.#playEdges(inputs);
      this.#wires.release(nowUs);
      const request = this.#request;
      if (request.do === 'reset' || request.do === 'close') return 'stop';
      if (request.do === 'advance') {
        const wakeUs = this.#wakeUs(request.untilUs);
        const edgeUs = this.#edges[0]?.us ?? Infinity;
        if (wakeUs > nowUs) return Math.min(wakeUs, edgeUs, this.#wires.releaseDueUs);
        if (this.#hasNews) this.#wakeFromUs = nowUs + WAKE_GAP_US;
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

  #playEdges(inputs: Inputs): void {
    for (let edge; (edge = this.#edges[0]) && edge.us <= this.#nowUs; this.#edges.shift()) {
      this.#pressed[edge.pressed ? 'add' : 'delete'](edge.colour);
      inputs.ground(this.#setUp.colours[edge.colour]?.buttonPin ?? -1, edge.pressed);
      this.#events.push(edge);
    }
  }

  #testPullUps(): void {
    this.#setUp.colours.forEach(({ buttonPin }, colour) => {
      const found = this.#wires.isPulledUp(buttonPin) ? 'present' : 'absent';
      this.#events.push({ type: 'pull-up', us: this.#nowUs, colour, found });
    });
  }

  #answer(): void {
    this.#request = this.#exchange(this.#takeReply());
    if (this.#request.do === 'advance') this.#edges.push(...this.#request.edges);
  }

  #takeReply(): Reply {
    const [events, nowUs] = [JSON.stringify(this.#events), this.#nowUs];
    this.#events = [];
    this.#hasNews = false;
    return { events, nowUs, seenUs: Math.min(nowUs, this.#wires.heldSinceUs) };
  }
}
