import type { Context } from './context.ts';
import { Halt } from './halt.ts';

/** A shorter period would have the simulator do nothing else. */
const SHORTEST_PERIOD_US = 50;
/** Arduino's Servo library takes this off each pulse that it times with a Timeout. */
const TIMEOUT_LATE_US = 15;

/** Runs handlers one at a time. A source is a pin, or the address of a timer's handler. */
export class Interrupts {
  /** How many handlers have been entered. */
  entries = 0;
  inHandler = false;
  readonly #context: Context;
  readonly #runHandler: (source: number) => void;
  /** Like the hardware's flags, it holds each source only once. */
  readonly #pending = new Set<number>();
  readonly #armed = new Set<number>();
  #enabled = true;
  #areSurelyOff = false;

  constructor(context: Context, runHandler: (source: number) => void) {
    this.#context = context;
    this.#runHandler = runHandler;
  }

  /** Whether a handler may yet run. */
  get areExpected(): boolean {
    return this.#armed.size > 0;
  }

  /** Whether a handler runs, or interrupts are off. */
  get areBarred(): boolean {
    return this.inHandler || !this.#enabled;
  }

  isArmed(source: number): boolean {
    return this.#armed.has(source);
  }

  arm(source: number): void {
    this.#armed.add(source);
  }

  disarm(source: number): void {
    this.#armed.delete(source);
    this.#pending.delete(source);
    this.#context.timers.cancel(source);
  }

  request(source: number): void {
    this.#pending.add(source);
  }

  /** A ticker counts each period from the end of the last, and so does not drift. */
  setAlarm(source: number, us: number, repeats: boolean): void {
    if (repeats && us < SHORTEST_PERIOD_US) {
      throw new Halt('unsupported', `a Ticker with a period under ${SHORTEST_PERIOD_US} µs`);
    }
    const { clock, timers } = this.#context;
    const ringAt = (dueUs: number): void =>
      timers.set(source, dueUs, () => {
        if (repeats) ringAt(dueUs + us);
        else this.#armed.delete(source);
        this.request(source);
      });
    this.disarm(source);
    this.arm(source);
    ringAt(clock.nowUs + us + (repeats ? 0 : TIMEOUT_LATE_US));
  }

  enable(enabled: boolean): void {
    if (enabled !== this.#enabled && !this.inHandler) this.#starve(!enabled);
    this.#enabled = enabled;
    this.#areSurelyOff = !enabled;
    this.runPending();
  }

  /** The sketch has made a call that may, for all that the sources show, turn interrupts on. */
  doubt(): void {
    this.#areSurelyOff = false;
  }

  runPending(): void {
    if (this.#pending.size === 0 || !this.#enabled || this.inHandler) return;
    this.inHandler = true;
    // A Set's iterator also visits what is added meanwhile.
    for (const source of this.#pending) {
      const { clock, wires } = this.#context;
      if (wires.waitUs) clock.passUntil(clock.nowUs + wires.waitUs(clock.nowUs, 'handler'));
      this.#pending.delete(source);
      this.entries++;
      this.#starve(true);
      this.#runHandler(source);
      this.#starve(!this.#enabled);
    }
    this.inHandler = false;
  }

  /** The sketch is doing something that takes a lock or waits, which needs interrupts. */
  forbid(what: string, why: string): void {
    if (!this.areBarred) return;
    const { core } = this.#context;
    const deed = `${what} ${this.inHandler ? 'in an interrupt handler' : 'with interrupts off'}`;
    if (core.haltsInHandler && (this.inHandler || this.#areSurelyOff)) {
      throw new Halt('crash', `${deed} ${why}, which halts the board (${core.version})`);
    }
    this.#context.note(deed, 'may crash the board');
  }

  /** The watchdog is fed by an interrupt. Core calls are far slower here, so it gives only a note. */
  #starve(starves: boolean): void {
    const { clock, core, timers } = this.#context;
    const { interruptWatchdogMs: ms } = core;
    if (ms === undefined) return;
    if (!starves) return timers.cancel(this);
    timers.set(this, clock.nowUs + ms * 1000, () =>
      this.#context.note(
        `keeping interrupts waiting for over ${ms} ms`,
        "may have the board's watchdog reset it",
      ),
    );
  }
}
