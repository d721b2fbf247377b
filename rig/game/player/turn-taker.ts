import type { Lighting } from '../reader/lights.ts';
import { type Finger, SPARE_US, type PlayerKit } from './finger.ts';
import type { RoundFollower, ShownRound } from './follower.ts';
import type { ThresholdSearch } from './threshold-search.ts';
import type { Attempt } from './turns.ts';

/** For a game with no timeout. */
const LONGEST_ANSWER_US = 3e6;
/** An echo that lasts longer is an LED that stays on until the next press. */
const LONGEST_ECHO_US = 1.2e6;
const TRIES = ['glitch', 'rattle', 'trial'];

/** Plays attempts on the buttons, and stops as soon as the game ends the turn. */
export class TurnTaker {
  readonly #kit: PlayerKit;
  readonly #finger: Finger;
  readonly #search: ThresholdSearch;
  /** How many timeouts to wait for one that is late. */
  readonly #patience: number;
  /** The longest that the game has been seen to take over a right answer. */
  #answerUs: number;

  constructor(kit: PlayerKit, finger: Finger, search: ThresholdSearch, patience: number) {
    this.#kit = kit;
    this.#finger = finger;
    this.#search = search;
    this.#patience = patience;
    this.#answerUs = kit.profile.timing.answerUs;
  }

  /** Returns whether the game did what the attempt expects of a right one. */
  async take(attempt: Attempt, rounds: RoundFollower, shown: ShownRound): Promise<boolean> {
    const { profile, view, hand } = this.#kit;
    const [finger, search] = [this.#finger, this.#search];
    const { turnUs, openUs, sequence } = shown;
    const ending = (): unknown => rounds.ending();
    const firstUs = Math.max(
      turnUs + (attempt.waitUs ?? hand.waitUs),
      (openUs ?? -Infinity) + hand.waitUs,
    );
    let lastStartUs: number | undefined;
    let played = 0;
    for (const gesture of attempt.gestures) {
      let dueUs = played === 0 ? firstUs : finger.lastEdgeUs + gesture.pauseUs;
      if (await view.until(ending, dueUs - finger.leadUs)) break;
      if (played > 0 && !profile.byLines && !profile.debounce)
        dueUs = await this.#afterEcho(dueUs, ending);
      if (ending()) break;
      lastStartUs = finger.play(gesture, dueUs);
      played++;
      if (!TRIES.includes(gesture.kind)) continue;
      const answerByUs = lastStartUs + hand.atLeast(this.#answerUs) + SPARE_US;
      const counted = await view.until(ending, Math.max(answerByUs, finger.lastEdgeUs + SPARE_US));
      search.learn(gesture, counted !== undefined);
      if (counted && profile.byLines) return this.#settled(gesture.kind === 'trial');
    }

    const { timeoutUs } = profile.timing;
    const isLost = attempt.outcome !== 'won';
    const answered = attempt.gestures.slice(0, played).filter(({ kind }) => !TRIES.includes(kind));
    const due = sequence.findIndex((colour, at) => answered[at]?.colour !== colour);
    // By its LEDs alone a turn's end shows only with the next playback, which has its own time.
    const isAwaited = profile.byLines || attempt.outcome === 'timed-out';
    const waitUs = isAwaited ? (timeoutUs ?? LONGEST_ANSWER_US) * this.#patience : 0;
    const end = await rounds.outcome(Math.max(turnUs, finger.lastEdgeUs) + waitUs, {
      isLost,
      rest: due < 0 ? [] : sequence.slice(due),
    });
    const line = end?.line;
    const asPlanned =
      played === attempt.gestures.length &&
      end?.isLost === isLost &&
      (!line || line.us + line.errorUs >= (lastStartUs ?? 0));
    const last = attempt.gestures.at(-1);
    if (asPlanned && line?.kind === 'roundOk' && last?.kind === 'press') {
      this.#answerUs = Math.max(this.#answerUs, line.us - (lastStartUs ?? 0));
      search.learn(last, true);
    }
    return this.#settled(asPlanned);
  }

  /** Presses one button after another until `done`, to end a turn that the game will not end. */
  async nudge(done: () => unknown, times: number): Promise<void> {
    const { profile, view, hand } = this.#kit;
    const found = (): unknown => done() || undefined;
    for (let count = 0; count < times && !found() && !view.halted; count++) {
      const gesture = hand.longPress(count % profile.colours.length, 'nudge');
      this.#finger.play(gesture, view.nowUs);
      await view.until(found, this.#finger.lastEdgeUs + gesture.pauseUs + this.#answerUs + 300e3);
    }
    await this.#finger.settle();
  }

  /** A sketch is free to be deaf while it echoes a press, and for as long again. Gives when to press. */
  async #afterEcho(dueUs: number, ending: () => unknown): Promise<number> {
    const { view, profile } = this.#kit;
    const { fromUs = 0, toUs = 0, colour } = view.reader.strokes.at(-1) ?? {};
    const latestUs =
      toUs + Math.min(2 * LONGEST_ECHO_US, (profile.timing.timeoutUs ?? Infinity) / 2);
    const echo = (): Lighting | undefined =>
      view.reader.lights.between(fromUs, view.nowUs).findLast((light) => light.colour === colour);
    if (!echo()) return dueUs;
    await view.until(() => echo()?.off ?? ending(), Math.min(latestUs, toUs + LONGEST_ECHO_US));
    const { on, off } = echo() ?? {};
    const freeUs = on && off ? Math.min(latestUs, 2 * off.us - on.us + 100e3) : dueUs;
    await view.until(ending, freeUs - this.#finger.leadUs);
    return Math.max(dueUs, freeUs);
  }

  async #settled(result: boolean): Promise<boolean> {
    await this.#finger.settle();
    return result;
  }
}
