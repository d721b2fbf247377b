import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Thread } from '../common/thread.ts';
import { type ProbeHost, type OpenPort, sleep, WINDOWS_TICK_US } from '../probe/host.ts';
import type { ControlLines, BenchPort, Setup } from './emulation.ts';
import type { TruthEvent } from './truth.ts';
import { Agenda } from '../simulator/uno/chip/agenda.ts';

type Deed =
  | { port: BenchPort; open: boolean }
  | { baud: number }
  | { lines: ControlLines }
  | { port: BenchPort; bytes: number[] };

/** What the host has done, and until when the bench may run if it has nothing to say. */
export interface HostTurn {
  deeds: Deed[];
  untilUs: number;
}

/** With no bytes: the port has gone, or is back. */
export interface Happening {
  port: BenchPort;
  bytes?: Uint8Array;
  isBack?: boolean;
}

export interface BenchTurn {
  nowUs: number;
  happenings: Happening[];
  truth: TruthEvent[];
}

/**
 * A host for the serial bench whose ports and clock are an emulation's. Time passes only while the
 * host waits, so a run is repeatable, and takes no notice of how busy the machine is.
 */
export class Lockstep implements ProbeHost {
  readonly truth: TruthEvent[] = [];
  /** Gives it the timers of Windows, and the control lines with which serialport opens a port there. */
  isWindows = false;

  readonly #thread = new Thread<Setup | HostTurn, BenchTurn>(
    'The emulator',
    new URL('./lockstep-worker.js', import.meta.url),
  );
  readonly #timers = new Agenda();
  readonly #awaited = new Set<() => void>();
  readonly #streams = new Map<BenchPort, Duplex>();
  readonly #plugged = new Set<string>(['probe', 'console']);
  readonly #deeds: Deed[] = [];
  #nowUs = 0;
  #running?: Promise<void>;
  #failure?: unknown;

  static async start(setup: Setup): Promise<Lockstep> {
    const lockstep = new Lockstep();
    await lockstep.#ask(setup);
    return lockstep;
  }

  get tickUs(): number | undefined {
    return this.isWindows ? WINDOWS_TICK_US : undefined;
  }

  nowUs(): number {
    return this.#nowUs;
  }

  after(delayUs: number, action: () => void, background = false): () => void {
    const fire = (): void => {
      this.#awaited.delete(fire);
      action();
    };
    this.#timers.add(this.#nowUs + Math.max(0, delayUs), fire);
    if (!background) {
      this.#awaited.add(fire);
      this.#running ??= this.#run();
    }
    return () => {
      this.#awaited.delete(fire);
      this.#timers.cancel(fire);
    };
  }

  sleep(us: number): Promise<void> {
    return sleep(this, us);
  }

  /** The ports are called `probe` and `console`. */
  async open(path: string, baud: number): Promise<OpenPort> {
    const port = path as BenchPort;
    if (!this.#plugged.has(port)) throw new Error(`No such file or directory, cannot open ${path}`);
    if (this.#streams.has(port))
      throw new Error('Resource temporarily unavailable Cannot lock port');
    const stream = new Duplex({
      read: () => undefined,
      write: (bytes: Buffer, _encoding, done) => {
        this.#deeds.push({ port, bytes: [...bytes] });
        done();
      },
      destroy: (error, done) => {
        this.#streams.delete(port);
        this.#deeds.push({ port, open: false });
        done(error);
      },
    });
    this.#streams.set(port, stream);
    this.#deeds.push({ port, open: true });
    const update = ({ baudRate }: { baudRate: number }, done?: (error: null) => void): void => {
      if (port === 'probe') this.#deeds.push({ baud: baudRate });
      done?.(null);
    };
    update({ baudRate: baud });
    const set = (lines: ControlLines, done: (error: null) => void): void => {
      if (port === 'console') this.#deeds.push({ lines });
      done(null);
    };
    if (this.isWindows) set({ dtr: true, rts: false }, () => undefined);
    return Object.assign(stream, { update, set });
  }

  /** Rejects if the emulation stopped by itself, as it does when the probe drives a line high. */
  async stop(): Promise<TruthEvent[]> {
    this.#awaited.clear();
    await this.#running;
    this.#thread.end();
    if (this.#failure) throw this.#failure;
    return this.truth;
  }

  async #run(): Promise<void> {
    await nextTurn();
    while (this.#awaited.size > 0) {
      const { nextTime } = this.#timers;
      if (nextTime <= this.#nowUs) this.#timers.doNext();
      else if (!this.isWindows) await this.#step(nextTime);
      else await this.#step(Math.ceil(nextTime / WINDOWS_TICK_US) * WINDOWS_TICK_US);
      await nextTurn();
    }
    this.#running = undefined;
  }

  async #step(untilUs: number): Promise<void> {
    if (this.#failure) return void (this.#nowUs = untilUs);
    await this.#ask({ deeds: this.#deeds.splice(0), untilUs });
  }

  async #ask(question: Setup | HostTurn): Promise<void> {
    try {
      const { nowUs, happenings, truth } = await this.#thread.ask(question);
      this.#nowUs = nowUs;
      for (const event of truth) this.truth.push(event);
      for (const { port, bytes, isBack } of happenings) {
        if (bytes) this.#streams.get(port)?.push(Buffer.from(bytes));
        else if (isBack) this.#plugged.add(port);
        else this.#unplug(port);
      }
    } catch (error) {
      this.#failure = error;
      this.#unplug('probe');
    }
  }

  #unplug(port: BenchPort): void {
    this.#plugged.delete(port);
    this.#streams.get(port)?.destroy();
  }
}
