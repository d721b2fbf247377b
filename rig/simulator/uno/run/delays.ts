import { timer0Config } from 'avr8js';
import type { EventOf } from '../../../trace/events.ts';
import { BLOCKING_US, totalReporter } from '../../runtime/reporters.ts';
import { type CodeMap, ROLE } from '../binary/code-map.ts';
import type { Timer } from '../chip/timer.ts';
import type { Life } from './life.ts';
import type { Trail } from './trail.ts';

/** `micros()` takes each count of timer 0 for 4 µs. */
const COUNTS_PER_MS = 250;
const MOST_PLACES = 20;

type Delay = EventOf<'delay'>;

/** A call of `delay()` that is under way. Its `ms` grows as the sketch's own count of them falls. */
interface Waiting {
  event: Delay;
  handlers: number;
  startCounts: number;
  polledAt: number;
  /** Whether its last poll found that no more time had passed. */
  wasIdle: boolean;
  /** The cycles between two such polls, with no interrupt between. */
  turnCycles: number;
}

/**
 * Follows `delay()` by its readings of the clock, since the optimiser leaves neither its start nor
 * its argument in any fixed place. The polls that can find nothing new are skipped.
 */
export class Delays {
  readonly #life: Life;
  readonly #trail: Trail;
  readonly #code: CodeMap;
  readonly #timer: Timer;
  readonly #reported = new Set<string>();
  readonly #clock = { nowUs: 0 };
  readonly #addToTotal: (us: number) => void;
  #waiting?: Waiting;

  constructor(life: Life, trail: Trail, code: CodeMap) {
    const { core, timers } = life.chip;
    this.#life = life;
    this.#trail = trail;
    this.#code = code;
    this.#timer = timers[0] as Timer;
    this.#addToTotal = totalReporter({ wires: life.wires, clock: this.#clock });
    const read = core.readHooks[timer0Config.TCNT];
    core.readHooks[timer0Config.TCNT] = (address) => {
      if (trail.role & ROLE.delayStart) this.#begin();
      else if (trail.role & ROLE.delay) this.#poll();
      return read?.(address) ?? 0;
    };
  }

  /** Whether a `delay()` is under way at a place that has yet to be reported. */
  get isUntold(): boolean {
    return this.#waiting !== undefined && this.#isNew(this.#waiting.event);
  }

  /** The program is no longer in `delay()`. */
  end(): void {
    if (this.#waiting) this.#report(this.#waiting.event);
    this.#waiting = undefined;
  }

  /** The program has done nothing but count down, for long enough to block. */
  countedDown(name: string | undefined): void {
    const event = this.#eventAt(this.#life.nowUs - BLOCKING_US);
    this.#report({ ...event, ms: BLOCKING_US / 1000, isMicroseconds: true, name });
  }

  #eventAt(us: number): Delay {
    const { library } = this.#trail;
    return { type: 'delay', us, ms: 0, ...this.#trail.place(), ...(library && { library }) };
  }

  /** As `micros()` works it out. */
  #counts(): number {
    const [{ core }, { count }] = [this.#life.chip, this.#timer];
    const isPending = (core.data[timer0Config.TIFR] ?? 0) & timer0Config.TOV && count < 255;
    const overflows = core.dataView.getUint32(this.#code.symbols.overflows ?? 0, true);
    return (overflows + (isPending ? 1 : 0)) * 256 + count;
  }

  #begin(): void {
    this.end();
    this.#waiting = {
      event: this.#eventAt(this.#life.nowUs),
      handlers: this.#trail.handlers,
      startCounts: this.#counts(),
      polledAt: 0,
      wasIdle: false,
      turnCycles: Infinity,
    };
  }

  #poll(): void {
    const [waiting, { core }, timer] = [this.#waiting, this.#life.chip, this.#timer];
    if (waiting?.handlers !== this.#trail.handlers) return this.end();
    // Microseconds have 32 bits, and so counts have 30.
    const counts = ((this.#counts() - waiting.startCounts) << 2) >>> 2;
    const countsLeft = (waiting.event.ms + 1) * COUNTS_PER_MS - counts;
    const turnCycles = core.cycles - waiting.polledAt;
    if (countsLeft <= 0) waiting.event.ms++;
    else if (waiting.wasIdle) {
      const isPlain =
        timer.top === 255 && !timer.isUpDown && !this.#code.yields && waiting.handlers === 0;
      const most = Math.floor(((countsLeft - 1) * timer.divider) / turnCycles);
      // micros() has just turned interrupts off, and one that waits will run at the end of this poll.
      if (isPlain && core.nextInterrupt < 0 && turnCycles === waiting.turnCycles)
        core.skip(turnCycles, most);
      waiting.turnCycles = Math.min(turnCycles, waiting.turnCycles);
    }
    waiting.wasIdle = countsLeft > 0;
    waiting.polledAt = core.cycles;
  }

  #isNew(event: Delay): boolean {
    return !this.#reported.has(keyOf(event)) && this.#reported.size < MOST_PLACES;
  }

  #report(event: Delay): void {
    const [{ wires }, { library, ms }] = [this.#life, event];
    this.#clock.nowUs = event.us;
    if (library === undefined) this.#addToTotal(ms * 1000);
    if (!this.#isNew(event)) return;
    this.#reported.add(keyOf(event));
    wires.report(event);
  }
}

function keyOf({ library, file, line }: Delay): string {
  return library ?? `${file}:${line}`;
}
