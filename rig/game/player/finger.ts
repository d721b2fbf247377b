import type { Bench, Journal } from '../../lab/lab.ts';
import { buttonName, type GameProfile } from '../profile/profile.ts';
import type { Gesture, Hand } from './hand.ts';
import type { PlayerView } from './view.ts';

export interface PlayerKit {
  profile: GameProfile;
  bench: Bench;
  journal: Journal;
  view: PlayerView;
  hand: Hand;
}

/** A waveform goes to the bench this long before it must, in case the host wakes late. */
export const SPARE_US = 10e3;
/** A game that takes no notice of its start may still have been busy with a show. */
const START_TRIES = 3;

/** Gives waveforms to the bench, one after another, and notes each in the trace. */
export class Finger {
  readonly #kit: PlayerKit;
  lastEdgeUs = 0;

  constructor(kit: PlayerKit) {
    this.#kit = kit;
  }

  /** How long before it is due a waveform must be given. */
  get leadUs(): number {
    const { bench, view } = this.#kit;
    const lagUs = bench.earliestUs() - view.nowUs;
    return lagUs > 0 ? lagUs + SPARE_US : 0;
  }

  /** Returns when it starts. */
  play(
    { kind, colour, edgesUs: offsetsUs }: Gesture,
    dueUs: number,
    signal = buttonName(colour),
  ): number {
    const { bench, journal, hand } = this.#kit;
    const startUs = Math.ceil(Math.max(dueUs, this.lastEdgeUs + 1, bench.earliestUs()));
    const edgesUs = offsetsUs.map((us) => startUs + us);
    journal.add({
      type: 'gesture',
      kind,
      signal,
      edgesUs,
      ...(hand.pace > 0 && { pace: hand.pace }),
    });
    bench.play(signal, edgesUs);
    this.lastEdgeUs = edgesUs.at(-1) ?? startUs;
    return startUs;
  }

  /** Plays these at the hand's pace, whatever the game does. */
  async playAll(gestures: Gesture[]): Promise<void> {
    for (const gesture of gestures) {
      const dueUs = this.lastEdgeUs + gesture.pauseUs;
      await this.#kit.view.until(() => undefined, dueUs - this.leadUs);
      this.play(gesture, dueUs);
    }
  }

  /** Lets the last waveform finish, so that the trace holds all of it. */
  async settle(): Promise<void> {
    const { view, bench } = this.#kit;
    await view.until(() => undefined, this.lastEdgeUs + bench.edgeErrorUs + 1000);
  }

  /** Presses the start button until `wait` finds a game. Where any button will do, it tries `colours`. */
  async start<Found>(
    wait: () => Promise<Found | undefined>,
    colours: number[] = [],
  ): Promise<Found | undefined> {
    const { profile, view, hand, journal } = this.#kit;
    if (!profile.start) return undefined;
    const { holdUs, signal } = profile.start;
    for (let tries = 0; tries < START_TRIES && !view.halted; tries++) {
      const colour = colours[tries] ?? hand.anyColour();
      journal.add({ type: 'caption', us: Math.round(view.nowUs), title: 'Starting a game' });
      this.play(hand.low('start', colour, hand.atLeast(holdUs)), view.nowUs, signal);
      const found = await wait();
      if (found !== undefined) return found;
    }
    return undefined;
  }
}
