import { atRound, type GameProfile, longestPauseUs } from '../profile/profile.ts';
import { withoutEcho } from '../reader/echoes.ts';
import { areAlike, coloursOf, gapsOf, widthUs } from '../reader/flashes.ts';
import type { Lit, MarkedPlayback } from '../reader/segments.ts';
import type { Lighting } from '../reader/lights.ts';
import { periodUs } from '../reader/playback.ts';
import { isAnswer } from '../reader/segments.ts';
import type { Finger, PlayerKit } from './finger.ts';
import type { RoundFollower, ShownRound, TurnEnd } from './follower.ts';

/** Long enough for one more flash to come on, if there is one. */
const GLANCE_US = 60e3;
/** What only looks like a playback may be part of a show, unless the LEDs then stay dark this long. */
const STILL_US = 1.5e6;
const SWEEP_SLACK_US = 5000;
const NUDGE_PAUSE_US = 2e6;

/** What the player has learnt of a sketch's flashes. It outlasts a reset. */
export interface Habits {
  /** How long the flashes of a first round were, and how many; and the gaps of a second. */
  flashUs?: number;
  length?: number;
  /** When a cue followed a playback that was then won; null if none did. */
  cueUs?: number | null;
  gapUs: number;
}

/** Follows a game by its LEDs. A round is known only once its playback is over. */
export class LightWatcher implements RoundFollower {
  readonly isPlayingBack = false;
  readonly #kit: PlayerKit;
  readonly #finger: Finger;
  readonly #habits: Habits;
  readonly #profile: GameProfile;
  #round?: MarkedPlayback;
  /** The round that showed how the last turn ended. */
  #next?: MarkedPlayback;
  /** Nothing like a playback came, so the sketch's flashes may have the wrong length or number. */
  #takesAnyFlash = false;

  constructor(kit: PlayerKit, finger: Finger, habits: Habits) {
    this.#kit = kit;
    this.#finger = finger;
    this.#habits = habits;
    this.#profile = kit.profile;
  }

  get hasBegun(): boolean {
    return this.#round !== undefined;
  }

  get startUs(): number {
    return this.#round?.flashes[0]?.on.us ?? this.#kit.view.nowUs;
  }

  async start(patienceUs: number): Promise<number | undefined> {
    const lit = this.#round
      ? this.#next
      : this.#mark(await this.#first(this.#kit.view.nowUs + patienceUs));
    [this.#round, this.#next] = [lit ?? this.#round, undefined];
    return lit?.index;
  }

  async playback(): Promise<ShownRound | undefined> {
    if (!this.#round) return undefined;
    const { index, flashes, stillUs, length } = this.#round;
    const isClear = flashes.length === length;
    const openUs = stillUs + this.#gapUs(this.#round);
    return { index, sequence: coloursOf(flashes), isClear, turnUs: stillUs, openUs };
  }

  /** An echo lights one colour for each press. Two others are a show. */
  ending(): { kind?: string } | undefined {
    const { reader, nowUs } = this.#kit.view;
    const sinceUs = this.#round?.markUs ?? Infinity;
    const line = reader.lines.findLast((each) => each.us >= sinceUs && isAnswer(each));
    const pressed = reader.strokes.slice(-2).filter(({ fromUs }) => fromUs >= sinceUs);
    const fromUs = pressed.at(-1)?.fromUs ?? sinceUs;
    const others = reader.lights
      .between(fromUs, nowUs)
      .filter(
        ({ on, colour }) => on.us >= fromUs && pressed.every((press) => press.colour !== colour),
      );
    return line ?? (new Set(coloursOf(others)).size > 1 ? {} : undefined);
  }

  async outcome(
    untilUs: number,
    { isLost, rest }: { isLost: boolean; rest: number[] },
  ): Promise<TurnEnd | undefined> {
    const { view } = this.#kit;
    const { start, winLength, oneGame } = this.#profile;
    const round = this.#round as Lit;
    const isWin = !isLost && round.index === winLength;
    const isOver = isLost || isWin;
    const dueUs = untilUs + longestPauseUs(this.#profile);
    let next = await (isOver && start?.later ? this.#afterStart(dueUs, rest) : this.#watch(dueUs));
    const isStuck = !next && rest.length > 0;
    // Only the rest of the right answer tells a game that is over from one that still waits.
    if (isStuck) {
      await this.#nudge(rest);
      next = await this.#watch(this.#pauseEndUs());
    }
    if (!next && !isOver) next = await this.#finger.start(() => this.#watch(this.#pauseEndUs()));
    this.#next = this.#mark(next);
    if (!next) return oneGame && isOver && !view.halted ? { isLost } : undefined;
    if (next.isSequel && round.index === 1) {
      this.#habits.flashUs = widthUs(round.flashes[0] as Lighting);
      this.#habits.cueUs = round.cueUs ?? null;
      this.#habits.gapUs = gapsOf(next.flashes)[0] ?? 0;
    }
    const goesOn = next.index > 1 && !next.wasUnasked;
    return isStuck ? undefined : { isLost: !goesOn && !isWin };
  }

  #mark(lit: Lit | undefined): MarkedPlayback | undefined {
    const { view, journal } = this.#kit;
    const markUs = Math.ceil(view.nowUs);
    if (lit) journal.add({ type: 'turn', us: markUs });
    return lit && { ...lit, markUs };
  }

  async #first(untilUs: number): Promise<Lit | undefined> {
    const { view } = this.#kit;
    const look = (us: number): Promise<Lit | undefined> =>
      this.#profile.start?.first ? this.#afterStart(us, []) : this.#watch(us);
    let lit = await look(untilUs);
    // A running game that is silent is waiting for presses, and is played until it is lost.
    for (let tries = 0; !lit && view.reader.reset.how === 'joined' && tries < 3; tries++) {
      await this.#nudge([tries % 2]);
      lit = await look(this.#pauseEndUs());
    }
    if (lit || view.halted) return lit;
    this.#takesAnyFlash = true;
    lit = await look(
      view.nowUs + 2 * (this.#profile.timing.timeoutUs ?? 0) + longestPauseUs(this.#profile),
    );
    this.#takesAnyFlash = false;
    if (lit)
      Object.assign(this.#habits, {
        flashUs: widthUs(lit.flashes[0] as Lighting),
        length: lit.flashes.length,
      });
    return lit;
  }

  /** A game that did not wait shows that by taking the answer to its playback. */
  async #afterStart(untilUs: number, colours: number[]): Promise<Lit | undefined> {
    const { hand, view } = this.#kit;
    const early = await this.#watch(untilUs, { isIdle: true });
    if (early && early.index > 1) return early;
    if (early) {
      await view.until(() => undefined, early.stillUs + this.#gapUs(early) + hand.waitUs);
      const guess = coloursOf(early.flashes).map((colour) => hand.press(colour));
      await this.#finger.playAll(guess.map((press) => ({ ...press, kind: 'guess' })));
      const lit = await this.#watch(this.#pauseEndUs());
      if (lit) return lit;
    }
    return this.#finger.start(() => this.#watch(this.#pauseEndUs()), colours);
  }

  #pauseEndUs(): number {
    return this.#finger.lastEdgeUs + longestPauseUs(this.#profile) * 1.2 + 500e3;
  }

  /** Presses these one by one, until an LED lights that is no echo. */
  async #nudge(colours: number[]): Promise<void> {
    const { view, hand } = this.#kit;
    const pauseUs = Math.min(NUDGE_PAUSE_US, (this.#profile.timing.timeoutUs ?? Infinity) / 2);
    for (const colour of colours) {
      const fromUs = this.#finger.play({ ...hand.press(colour), kind: 'nudge' }, view.nowUs);
      const sign = (): Lighting | undefined =>
        withoutEcho(view.reader.lights.between(fromUs, view.nowUs), view.reader.strokes.at(-1))[0];
      if (await view.until(sign, this.#finger.lastEdgeUs + pauseUs)) return;
    }
  }

  /** Waits for a playback that begins by `untilUs` to be over. While `isIdle`, a show may go on for ever. */
  async #watch(untilUs: number, { isIdle = false } = {}): Promise<Lit | undefined> {
    const { view } = this.#kit;
    const before = coloursOf(this.#round?.flashes ?? []);
    const graceUs = 3 * periodUs(this.#profile);
    const latestUs =
      untilUs +
      (before.length + 2 + this.#profile.firstLength) * graceUs +
      longestPauseUs(this.#profile);
    let giveUpUs = untilUs;
    await this.#finger.settle();
    for (;;) {
      const lit = view.reader.sighting(view.nowUs);
      const stillUs = lit && this.#stillnessUs(lit, isIdle);
      const readyUs = lit && stillUs !== undefined ? lit.stillUs + stillUs : Infinity;
      if (view.nowUs >= readyUs) return lit;
      const goesOn =
        !!lit && lit.flashes.length > 2 && before.join().startsWith(coloursOf(lit.flashes).join());
      if (goesOn || (!isIdle && (lit ?? view.lastSignUs < untilUs)))
        giveUpUs = Math.max(giveUpUs, view.lastSignUs + graceUs);
      const endUs = Math.min(latestUs, readyUs === Infinity ? giveUpUs : readyUs);
      if (view.nowUs >= endUs) return undefined;
      await view.change(Math.min(endUs, view.nowUs + 2e6));
    }
  }

  #gapUs({ index, flashes }: Lit): number {
    const { flashOffUs } = atRound(this.#profile, index).timing;
    return Math.max(flashOffUs, gapsOf(flashes).at(-1) ?? this.#habits.gapUs);
  }

  /** How long the LEDs must stay dark after this for it to be believed. Undefined: it never is. */
  #stillnessUs(lit: Lit, isIdle: boolean): number | undefined {
    const { index, flashes, isSequel } = lit;
    const { timeoutUs = Infinity, flashOnUs } = this.#profile.timing;
    const { cueUs } = this.#habits;
    const isCued = lit.cueUs !== undefined;
    if (isCued && cueUs === null && !isSequel) return undefined;
    const awaitedUs = isCued ? 0 : (cueUs ?? this.#round?.cueUs ?? 0);
    const glanceUs = Math.max(this.#gapUs(lit), awaitedUs) * 1.3 + GLANCE_US;
    const flashUs = widthUs(flashes[0] as Lighting);
    const before = index > 1 && !lit.wasUnasked ? this.#round?.flashes : undefined;
    const isOfItsLength = before
      ? areAlike(flashUs, widthUs(before[0] as Lighting), 2)
      : this.#takesAnyFlash || areAlike(flashUs, this.#habits.flashUs ?? flashOnUs, 1.3);
    if (isSequel && (isOfItsLength || lit.wasUnasked)) return glanceUs;
    if (lit.mayBeEcho)
      return isOfItsLength ? Math.min(longestPauseUs(this.#profile), timeoutUs / 3) : undefined;
    // A show may play the last round again, so only a longer one is soon believed.
    const hasItsCount = before
      ? flashes.length > before.length
      : this.#takesAnyFlash ||
        [this.#habits.length, this.#profile.firstLength].includes(flashes.length);
    // A sweep of the LEDs lacks the gaps that this sketch's playbacks have been seen to have.
    const isSweep = gapsOf(flashes).some((us) => us < this.#habits.gapUs / 8 - SWEEP_SLACK_US);
    if (isOfItsLength && hasItsCount && !isSweep)
      return Math.max(glanceUs, Math.min(glanceUs + STILL_US, timeoutUs * 0.4));
    return isIdle || isCued ? undefined : Math.max(longestPauseUs(this.#profile), glanceUs);
  }
}
