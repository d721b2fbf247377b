import type { GameProfile } from '../profile/profile.ts';
import type { GameLine } from '../reader/console-log.ts';
import type { Light } from '../reader/lights.ts';
import { flashDueUs, periodUs } from '../reader/playback.ts';
import { isAnswer, type Segment } from '../reader/segments.ts';
import { readShown } from '../reader/shown.ts';
import type { View } from './view.ts';

export interface ShownRound {
  index: number;
  sequence: number[];
  /** Whether the playback showed as many colours as it should. */
  isClear: boolean;
  turnUs: number;
}

/** Long enough for the lights of one more flash to come on, if there is one. */
const GLANCE_US = 30e3;
/** More flashes than this, beyond those that are due, are not worth repeating. */
const LONGEST_SURPLUS = 20;

/** Keeps the player's place among the reader's rounds, and waits for what comes next. */
export class RoundWatcher {
  readonly #profile: GameProfile;
  readonly #view: View;
  /** The round that is being played, as it was first read. The reader may since have thought better of it. */
  #begun?: Segment;
  #sinceUs: number;

  /** Rounds that opened up to `sinceUs` are passed over. */
  constructor(profile: GameProfile, view: View, sinceUs = -Infinity) {
    this.#profile = profile;
    this.#view = view;
    this.#sinceUs = sinceUs;
  }

  get hasBegun(): boolean {
    return this.#begun !== undefined;
  }

  /** Whether the round began with its exact line, and so has surely begun. */
  get isSure(): boolean {
    return this.#begun?.play?.likeness === 'exact';
  }

  get startUs(): number {
    return this.#begun?.start.us ?? this.#view.nowUs;
  }

  /** The line that ended the current turn: an answer to it, or the next round's own. */
  ending(): GameLine | undefined {
    return this.#lines().find(isAnswer) ?? this.#next()?.play;
  }

  /** Waits for a round to begin, and returns its place in the game. */
  async start(deadlineUs: number): Promise<number | undefined> {
    const next = await this.#view.until(() => this.#next(), deadlineUs);
    if (!next) return undefined;
    this.#begun = next;
    this.#sinceUs = next.opener.us;
    return next.index;
  }

  /** Watches the playback. Undefined if the game moved on with no turn. */
  async playback(): Promise<ShownRound | undefined> {
    const [view, profile, round] = [this.#view, this.#profile, this.#begun];
    if (!round) return undefined;
    const { index, play, start } = round;
    const { leadInUs, flashOffUs } = profile.timing;
    const awaited = Math.min(Math.max(index, play?.number ?? 0), index * 2);
    const giveUpUs = start.us + leadInUs + (3 * awaited + 10) * periodUs(profile);

    // Where a line announces the turn, the flashes can be read all at once when it has come.
    const darkUs = start.us + flashDueUs(profile, index) - flashOffUs;
    const isOver = (): boolean => !!(this.#turnLine() ?? this.ending());
    while (profile.lines.turn && !isOver() && (await view.change(darkUs, 'lines')));

    for (;;) {
      const turnLine = this.#turnLine();
      // An edge can arrive before the bench has vouched for its time, and wakes the player only once.
      const untilUs = Math.max(view.nowUs, view.lastSignUs);
      const shown = readShown(profile, view.reader.lights, round, { turnLine, untilUs });
      const { flashes, length, cameEarly } = shown;
      const isWhole = turnLine && !cameEarly && flashes.length === length;
      const readyUs = isWhole ? view.nowUs : this.#readyUs(flashes, awaited, start.us, turnLine);
      if (this.ending()) return undefined;
      if (await view.change(Math.min(readyUs, giveUpUs))) continue;

      const turnUs = Math.max(turnLine?.us ?? 0, (flashes.at(-1)?.off?.us ?? 0) + flashOffUs);
      const sequence =
        shown.sequence ?? flashes.slice(0, awaited + LONGEST_SURPLUS).map(({ colour }) => colour);
      return { index, sequence, isClear: shown.sequence !== undefined, turnUs };
    }
  }

  /** With no line to go by, the turn has come when the lights have been still for long enough. */
  #readyUs(flashes: Light[], awaited: number, startUs: number, line?: GameLine): number {
    const { timing, lines } = this.#profile;
    const period = periodUs(this.#profile);
    const last = flashes.at(-1);
    // What lit up before the first flash was due may be the end of a light show.
    const dueUs = startUs + timing.leadInUs;
    const stillUs = Math.max(last?.off?.us ?? last?.on.us ?? 0, dueUs, line?.us ?? 0);
    if (line) return stillUs + period;
    if (flashes.length < awaited || !last?.off) return stillUs + 4 * period;
    if (lines.turn === undefined) return stillUs + timing.flashOffUs + GLANCE_US;
    return stillUs + timing.flashOffUs + Math.min(2 * period, (timing.timeoutUs ?? Infinity) / 3);
  }

  #turnLine(): GameLine | undefined {
    return this.#lines().find(({ kind, likeness }) => kind === 'turn' && likeness !== 'loose');
  }

  #lines(): GameLine[] {
    const { segments, before } = this.#view.reader;
    const round = segments.findLast(({ opener }) => opener.us <= this.#sinceUs);
    return (round?.lines ?? before).filter(({ us }) => us >= this.#sinceUs);
  }

  #next(): Segment | undefined {
    const { segments } = this.#view.reader;
    return segments[segments.findLastIndex(({ opener }) => opener.us <= this.#sinceUs) + 1];
  }
}
