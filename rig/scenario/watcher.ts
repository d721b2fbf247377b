import type { Bench, Heed } from '../bench/bench.ts';
import { UNSEEN_GAP_US } from '../parts/flicker.ts';
import type { EventOf, RunEvent } from '../trace/events.ts';
import { joinLine } from '../trace/line-assembler.ts';
import type { Journal } from './journal.ts';

/** No single wait is longer, so that the trace is saved as it grows. */
const LONGEST_STEP_US = 5e6;
/** An eye sees no gap in PWM that is as fast as this. */
const UNSEEN_PERIOD_US = 10_000;

/** Follows one scenario live: its outputs, and its whole lines. */
export class Watcher {
  /** Every event up to this time has been heard. */
  seenUs = -Infinity;
  reset?: EventOf<'reset'>;
  /** When `setup()` returned, since that reset. */
  setUpUs?: number;
  readonly lines: EventOf<'line'>[] = [];

  readonly #bench: Bench;
  readonly #journal: Journal;
  readonly #signal?: AbortSignal;
  readonly #changes = new Map<string, EventOf<'output'>[]>();

  constructor(bench: Bench, journal: Journal, signal?: AbortSignal) {
    this.#bench = bench;
    this.#journal = journal;
    this.#signal = signal;
    journal.listen((event) => this.#hear(event));
  }

  /** Lets time pass until `find` gives something, or the deadline has been seen. */
  async until<Found>(
    deadlineUs: number,
    heed: Heed = 'nothing',
    find?: () => Found | undefined,
  ): Promise<Found | undefined> {
    let found = find?.();
    while (found === undefined && this.seenUs < deadlineUs) {
      this.#signal?.throwIfAborted();
      const fromUs = Math.max(this.seenUs, this.reset?.us ?? 0);
      const stepUs = Math.ceil(Math.min(deadlineUs, fromUs + LONGEST_STEP_US));
      this.seenUs = await this.#bench.advance(stepUs, heed);
      this.#journal.passedTo(this.seenUs);
      found = find?.();
    }
    return found;
  }

  /** The first time from `fromUs` on at which an output has this level, if it has been heard of. */
  levelFrom(
    signal: string,
    on: boolean,
    fromUs: number,
  ): { us: number; errorUs?: number } | undefined {
    const changes = this.#changes.get(signal) ?? [];
    const standing = changes.findLastIndex(({ us }) => us <= fromUs);
    for (let index = standing; index < changes.length; index++) {
      const [change, next] = [changes[index], changes[index + 1]];
      const us = Math.max(fromUs, change?.us ?? fromUs);
      if (change?.pwm && change.pwm.periodUs > UNSEEN_PERIOD_US) {
        const { periodUs, onUs } = change.pwm;
        const phaseUs = (us - change.us) % periodUs;
        const dueUs = phaseUs < onUs === on ? us : Math.ceil(us - phaseUs + (on ? periodUs : onUs));
        if (dueUs < (next?.us ?? Infinity)) return { us: dueUs };
      } else if ((change?.on ?? false) === on) {
        const isUnseen = !on && change && next && next.us - change.us < UNSEEN_GAP_US;
        if (!isUnseen) return { us, errorUs: index === standing ? 0 : change?.errorUs };
      }
    }
    return undefined;
  }

  /** What a reset cut off is no part of the next line. */
  #endLine(): void {
    const last = this.lines.at(-1);
    if (last && !last.text.endsWith('\n')) last.text += '\n';
  }

  #hear(event: RunEvent): void {
    if (event.type === 'reset') {
      [this.reset, this.setUpUs] = [event, undefined];
      if (event.isRestart) return this.#endLine();
      this.lines.length = 0;
      this.#changes.clear();
    } else if (event.type === 'setup-done') {
      this.setUpUs = event.us;
    } else if (event.type === 'output') {
      const changes = this.#changes.get(event.signal) ?? [];
      this.#changes.set(event.signal, changes);
      changes.push(event);
    } else if (event.type === 'line') {
      joinLine(this.lines, event);
    }
  }
}
