// The virtual board does the same again given the same presses. So an experiment can see what a sketch
// does next, and a later one can go back and press something else.
import { openVirtualBench, type Program } from '../../lab/learning.ts';
import { type LabFields, type Profile, toSignal } from '../../lab/profiles.ts';
import type { RunEvent } from '../../lab/checks.ts';

/** Signals as a profile writes them, each named by its pin. */
export type Written = NonNullable<LabFields['signals']>[string] & { pin: string };

export interface Push {
  pin: string;
  us: number;
  widthUs: number;
}

export interface DraftSetUp {
  signals: Written[];
  untilUs: number;
  /** Each boot draws other random numbers. */
  boot?: number;
  pushes?: Push[];
  /** For every analog signal. */
  volts?: number;
  /** Whether a computer listens on the USB port, though that is not the console. */
  usbHost?: boolean;
}

/** The search for a game is given up after this much of the processor's time, however busy the machine. */
const BUDGET_US = 14e6;

/** A board that is slow to simulate rests for a tick of `millis()` after each pass of `loop()`. */
export const hasteFor = ({ board }: Program): { trial?: { restUs: number } } =>
  board.searchWork > 1 ? { trial: { restUs: 1000 } } : {};

export class Experiments {
  readonly program: Program;
  readonly #signal?: AbortSignal;
  readonly #since = process.cpuUsage();
  console: Profile['console'];

  constructor(program: Program, signal?: AbortSignal) {
    this.program = program;
    this.#signal = signal;
  }

  get isSpent(): boolean {
    const { user, system } = process.cpuUsage(this.#since);
    return user + system > BUDGET_US * this.program.board.searchWork;
  }

  async run({
    signals: written,
    untilUs,
    boot = 0,
    pushes = [],
    volts,
    usbHost,
  }: DraftSetUp): Promise<RunEvent[]> {
    this.#signal?.throwIfAborted();
    const { program, console } = this;
    const signals = written.map((each) => toSignal(each.pin, each, program.board));
    const events: RunEvent[] = [];
    const setUp = {
      program,
      seed: 1,
      profile: { signals, console },
      leniency: { usbHost, ...hasteFor(program) },
    };
    const bench = await openVirtualBench(setUp, (event) => events.push(event));
    try {
      for (let resets = 0; resets <= boot; resets++) await bench.reset();
      for (const { name, kind } of signals)
        if (kind === 'analog' && volts) bench.set?.(name, volts, 0);
      for (const { pin, us, widthUs } of pushes)
        bench.play(pin, [Math.round(us), Math.round(us + widthUs)]);
      while ((await bench.advance(Math.ceil(untilUs), 'nothing')) < untilUs);
    } finally {
      await bench.close();
    }
    return events;
  }
}
