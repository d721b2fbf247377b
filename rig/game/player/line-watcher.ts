import { lastRound } from '../draws.ts';
import { atRound, type GameProfile, longestPauseUs } from '../profile/profile.ts';
import type { GameLine } from '../reader/console-log.ts';
import type { Lighting } from '../reader/lights.ts';
import { flashDueUs, periodUs } from '../reader/playback.ts';
import { isAnswer, type Segment } from '../reader/segments.ts';
import { readShown } from '../reader/shown.ts';
import type { Finger, PlayerKit } from './finger.ts';
import type { RoundFollower, ShownRound, TurnEnd } from './follower.ts';
import type { PlayerView } from './view.ts';

/** Long enough for the lights of one more flash to come on, if there is one. */
const GLANCE_US = 30e3;
/** More flashes than this, beyond those that are due, are not worth repeating. */
const LONGEST_SURPLUS = 20;

/** Follows a game by its lines. */
export class LineWatcher implements RoundFollower {
  readonly #profile: GameProfile;
  readonly #view: PlayerView;
  readonly #finger: Finger;
  /** The round that is being played, as it was first read. The reader may since have thought better of it. */
  #begun?: Segment;
  #sinceUs: number;

  /** Rounds that opened up to `sinceUs` are passed over. */
  constructor({ profile, view }: PlayerKit, finger: Finger, sinceUs = -Infinity) {
    this.#finger = finger;
    this.#profile = profile;
    this.#view = view;
    this.#sinceUs = sinceUs;
  }

  get hasBegun(): boolean {
    return this.#begun !== undefined;
  }

  get isPlayingBack(): boolean {
    return this.#isSure || (this.#begun?.index ?? 0) > 1;
  }

  /** Whether the round began with its exact line. */
  get #isSure(): boolean {
    return this.#begun?.play?.likeness === 'exact';
  }

  get startUs(): number {
    return this.#begun?.start.us ?? this.#view.nowUs;
  }

  /** The line that ended the current turn: an answer to it, or the next round's own. */
  ending(): GameLine | undefined {
    return this.#lines().find(isAnswer) ?? this.#next()?.play;
  }

  async outcome(untilUs: number): Promise<TurnEnd | undefined> {
    const line = await this.#view.until(() => this.ending(), untilUs);
    const isLost = line?.kind === 'gameOver' || (line?.kind === 'play' && (line.number ?? 2) <= 1);
    return line && { isLost, line };
  }

  async start(patienceUs: number, latestUs: number): Promise<number | undefined> {
    const [view, profile] = [this.#view, this.#profile];
    const within = (us: number): Promise<Segment | undefined> =>
      view.until(() => this.#next(), Math.min(view.nowUs + us, latestUs));
    const isOver = ['gameOver', 'win'].includes(this.ending()?.kind ?? '');
    const waits = this.hasBegun ? isOver && profile.start?.later : profile.start?.first;
    const pauseUs = longestPauseUs(profile);
    let next = await within(waits && this.hasBegun ? pauseUs : patienceUs);
    if (waits) next ??= await this.#finger.start(() => within(2 * pauseUs));
    // A round with no line of its own is known only at its turn, so busy LEDs earn more time.
    const isBusy =
      view.nowUs - view.lastSignUs < periodUs(profile) && this.hasBegun && !this.#isSure;
    if (isBusy) next ??= await within(flashDueUs(profile, lastRound(profile)));
    if (!next) return undefined;
    this.#begun = next;
    this.#sinceUs = next.opener.us;
    return next.index;
  }

  async playback(): Promise<ShownRound | undefined> {
    const [view, round] = [this.#view, this.#begun];
    if (!round) return undefined;
    const { index, play, start } = round;
    const profile = atRound(this.#profile, index);
    const { leadInUs, flashOffUs } = profile.timing;
    const awaited = Math.min(Math.max(index, play?.number ?? 0), index * 2);
    const giveUpUs = start.us + leadInUs + (3 * awaited + 10) * periodUs(this.#profile);

    // Where a line announces the turn, the flashes can be read all at once when it has come.
    const darkUs = start.us + flashDueUs(profile, index) - flashOffUs;
    const isOver = (): boolean => !!(this.#turnLine() ?? this.ending());
    while (profile.lines.turn && !isOver() && (await view.change(darkUs, 'lines')));

    for (;;) {
      const turnLine = this.#turnLine();
      // An edge can arrive before the bench has vouched for its time, and wakes the player only once.
      const untilUs = Math.max(view.nowUs, view.lastSignUs);
      const shown = readShown(this.#profile, view.reader, round, { turnLine, untilUs });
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
  #readyUs(flashes: Lighting[], awaited: number, startUs: number, line?: GameLine): number {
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
