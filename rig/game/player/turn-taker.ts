import type { Bench } from '../../bench/bench.ts';
import type { GameLine } from '../reader/console-log.ts';
import type { Journal } from '../../scenario/journal.ts';
import { buttonName, type GameProfile } from '../profile/profile.ts';
import type { Gesture, Hand } from './hand.ts';
import type { RoundWatcher } from './round-watcher.ts';
import type { Attempt } from './turns.ts';
import type { ThresholdSearch } from './threshold-search.ts';
import type { View } from './view.ts';

export interface Table {
  profile: GameProfile;
  bench: Bench;
  journal: Journal;
  view: View;
  hand: Hand;
  search: ThresholdSearch;
  /** How many timeouts to wait for one that is late. */
  patience: number;
}

/** A waveform goes to the bench this long before it must, in case the host wakes late. */
const SPARE_US = 10e3;
/** For a game with no timeout. */
const LONGEST_ANSWER_US = 3e6;

/** Plays attempts on the buttons, and stops as soon as the game ends the turn. */
export class TurnTaker {
  readonly #table: Table;
  #lastEdgeUs = 0;
  /** The longest that the game has been seen to take over a right answer. */
  #answerUs: number;

  constructor(table: Table) {
    this.#table = table;
    this.#answerUs = table.profile.timing.answerUs;
  }

  /** Returns whether the game did what the attempt expects of a right one. */
  async take(attempt: Attempt, rounds: RoundWatcher, turnUs: number): Promise<boolean> {
    const { profile, view, hand, search, patience } = this.#table;
    const ending = (): GameLine | undefined => rounds.ending();
    let lastStartUs: number | undefined;
    let played = 0;
    for (const gesture of attempt.gestures) {
      const dueUs =
        played === 0
          ? turnUs + (attempt.waitUs ?? hand.waitUs)
          : this.#lastEdgeUs + gesture.pauseUs;
      if (await view.until(ending, dueUs - this.#leadUs())) break;
      lastStartUs = this.#play(gesture, dueUs);
      played++;
      if (!['glitch', 'rattle', 'trial'].includes(gesture.kind)) continue;
      const answerByUs = lastStartUs + hand.atLeast(this.#answerUs) + SPARE_US;
      const counted = await view.until(ending, Math.max(answerByUs, this.#lastEdgeUs + SPARE_US));
      search.learn(gesture, counted !== undefined);
      if (counted) return this.#settle(gesture.kind === 'trial');
    }

    const waitUs = (profile.timing.timeoutUs ?? LONGEST_ANSWER_US) * patience;
    const line = await view.until(ending, Math.max(turnUs, this.#lastEdgeUs) + waitUs);
    const whole = played === attempt.gestures.length;
    const asPlanned =
      whole &&
      line !== undefined &&
      line.us + line.errorUs >= (lastStartUs ?? 0) &&
      this.#fits(attempt, line);
    const last = attempt.gestures.at(-1);
    if (asPlanned && line.kind === 'roundOk' && last?.kind === 'press') {
      this.#answerUs = Math.max(this.#answerUs, line.us - (lastStartUs ?? 0));
      search.learn(last, true);
    }
    return this.#settle(asPlanned);
  }

  /** Presses one button after another until `done`, to end a turn that the game will not end. */
  async nudge(done: () => unknown, times: number): Promise<void> {
    const { profile, view, hand } = this.#table;
    const found = (): unknown => done() || undefined;
    for (let count = 0; count < times && !found() && !view.halted; count++) {
      const gesture = hand.longPress(count % profile.colours.length, 'nudge');
      this.#play(gesture, view.nowUs);
      await view.until(found, this.#lastEdgeUs + gesture.pauseUs + this.#answerUs + 300e3);
    }
    await this.#settle(false);
  }

  #fits({ outcome }: Attempt, line: GameLine): boolean {
    const lost = line.kind === 'gameOver' || (line.kind === 'play' && (line.number ?? 2) <= 1);
    return outcome === 'won' ? !lost : lost;
  }

  /** Lets the last waveform finish, so that the trace holds all of it. */
  async #settle(result: boolean): Promise<boolean> {
    const { view, bench } = this.#table;
    await view.until(() => undefined, this.#lastEdgeUs + bench.edgeErrorUs + 1000);
    return result;
  }

  #leadUs(): number {
    const { bench, view } = this.#table;
    const lagUs = bench.earliestUs() - view.nowUs;
    return lagUs > 0 ? lagUs + SPARE_US : 0;
  }

  #play({ kind, colour, edgesUs: offsetsUs }: Gesture, dueUs: number): number {
    const { bench, journal, hand } = this.#table;
    const startUs = Math.ceil(Math.max(dueUs, this.#lastEdgeUs + 1, bench.earliestUs()));
    const edgesUs = offsetsUs.map((us) => startUs + us);
    journal.add({
      type: 'gesture',
      kind,
      signal: buttonName(colour),
      edgesUs,
      ...(hand.pace > 0 && { pace: hand.pace }),
    });
    bench.play(buttonName(colour), edgesUs);
    this.#lastEdgeUs = edgesUs.at(-1) ?? startUs;
    return startUs;
  }
}
