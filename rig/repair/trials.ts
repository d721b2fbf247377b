// What the search needs of a run, and what each thing costs it.
import type { VirtualSetUp } from '../bench/virtual-board.ts';
import type { Draft } from '../judge/draft.ts';
import type { Workaround } from '../judge/mistake.ts';
import type { Result } from '../judge/result.ts';
import type { PlayName } from '../judge/retest/attempts.ts';
import type { Profile } from '../profile/profile.ts';
import type { Purpose, TriedBuild } from '../simulator/build.ts';
import type { Library } from '../simulator/libraries/library.ts';
import type { Program } from '../simulator/program.ts';
import type { Trial } from '../simulator/runtime/work.ts';
import type { Trace } from '../trace/trace.ts';
import type { Files } from './edit.ts';

/** One build, run in one way. */
export interface Subject {
  program: Program;
  trial: Trial;
  workarounds: Workaround[];
}

/** How much of the lab to play. */
export interface Extent {
  parts?: PlayName[];
  untilUs?: number;
}

/** A sketch as an ordinary run finds it. */
export interface ExaminedSketch {
  result: Result;
  trace: Trace;
  workarounds: Workaround[];
  program?: Program;
  /** How many times it was played, to work round its mistakes. */
  plays: number;
}

export interface Trials {
  profile: Profile;
  /** Those that the sketch includes. */
  libraries: readonly Library[];
  signal?: AbortSignal;
  build(files: Files, purpose?: Purpose): Promise<TriedBuild>;
  setUp(subject: Subject): VirtualSetUp;
  /** Each check as it comes out by itself. */
  play(subject: Subject, extent?: Extent): Promise<{ trace: Trace; drafts: Draft[] }>;
  /** Builds, plays and judges, as for a sketch that was handed in so. */
  examine(files: Files): Promise<ExaminedSketch>;
}

const INSTRUCTIONS_PER_UNIT = 7e6;

/**
 * A search ends by the work that it has done, never by the clock, so that a mark is the same on any
 * machine. A unit is about a millisecond of one core.
 */
export class Budget {
  spent = 0;
  readonly total: number;
  #perUs = 0.2e-6;
  readonly #onProgress?: (share: number) => void;

  constructor(total: number, onProgress?: (share: number) => void) {
    this.total = total;
    this.#onProgress = onProgress;
  }

  get isSpent(): boolean {
    return this.spent >= this.total;
  }

  built(edits = 0): void {
    this.spent += 200 + edits * 1.2;
    this.#onProgress?.(Math.min(1, this.spent / this.total));
  }

  replayed(us: number, instructions: number, events: number): void {
    const running = instructions / INSTRUCTIONS_PER_UNIT;
    this.spent += 0.6 + running + events * 0.01;
    if (us > 1e6) this.#perUs = running / us;
  }

  /** A sketch is taken to run as fast as it last did in a replay. */
  played({ events }: Trace, checks: number): void {
    const last = events.at(-1);
    const us = last && 'us' in last ? last.us : 0;
    this.spent += 4 + checks * 0.4 + us * this.#perUs + events.length * 0.04;
  }
}
