import type { GameLine } from '../game/console-log.ts';
import type { Glow } from '../game/lights.ts';
import type { Moment } from '../game/moment.ts';
import { type EarlierRound, indexAfter, lengthOf } from '../game/place-in-game.ts';
import {
  flashDueUs,
  periodUs,
  readPlayback,
  readSequence,
  startByLights,
} from '../game/playback.ts';
import type { Profile } from '../profile/profile.ts';
import type { View } from './view.ts';

export interface ShownRound {
  index: number;
  sequence: number[];
  /** Whether the playback showed as many colours as it should. */
  isClear: boolean;
  turnUs: number;
}

const ENDINGS = ['roundOk', 'gameOver', 'win'];
/** Long enough for the lights of one more flash to come on, if there is one. */
const GLANCE_US = 30e3;
/** More flashes than this, beyond those that are due, are not worth repeating. */
const LONGEST_SURPLUS = 20;

/** Follows the game from round to round on one boot, through wrong lines and missing ones. */
export class RoundWatcher {
  readonly #profile: Profile;
  readonly #view: View;
  /** The first line that the current round's start has not passed. */
  #cursor: number;
  #current?: Omit<EarlierRound, 'lines'> & { start: Moment; isExact: boolean };

  constructor(profile: Profile, view: View, cursor = 0) {
    this.#profile = profile;
    this.#view = view;
    this.#cursor = cursor;
  }

  get hasBegun(): boolean {
    return this.#current !== undefined;
  }

  /** Whether the round began with its exact line, and so has surely begun. */
  get isSure(): boolean {
    return this.#current?.isExact ?? false;
  }

  /** The line that ended the current turn: an answer to it, or the next round's own. */
  ending(): GameLine | undefined {
    return this.#since().find((line) => this.#isAnswer(line) || this.#isStart(line));
  }

  /** Waits for a round to begin, and returns its place in the game. */
  async start(deadlineUs: number): Promise<number | undefined> {
    const view = this.#view;
    const line = await view.until(() => this.#nextStart(), deadlineUs);
    if (!line) return undefined;
    const at = view.lines.indexOf(line, this.#cursor);
    const lines = view.lines.slice(this.#cursor, at).filter((each) => this.#isAnswer(each));
    const printed = line.kind === 'play' ? line.number : undefined;
    const first = view.reset?.how === 'joined' ? printed || 1 : 1;
    const isExact = line.kind === 'play' && line.likeness === 'exact';
    const earlier = this.#current;
    const wasFalseStart = earlier && isExact && !earlier.isExact && lines.length === 0;
    const next =
      earlier && (wasFalseStart ? earlier.index : indexAfter({ ...earlier, lines }, printed));
    const index = next ?? first;
    const afterUs = view.lines[at - 1]?.us ?? view.reset?.us ?? 0;
    const start =
      line.kind === 'play' ? line : startByLights(this.#profile, view.lights, afterUs, line.us);
    this.#current = { index, printed, start, isExact };
    this.#cursor = line.kind === 'play' ? at + 1 : at;
    return index;
  }

  /** Watches the playback. Undefined if the game moved on with no turn. */
  async playback(): Promise<ShownRound | undefined> {
    const view = this.#view;
    if (!this.#current) return undefined;
    const { index, printed, start } = this.#current;
    const { leadInUs, flashOffUs } = this.#profile.timing;
    const awaited = Math.min(Math.max(index, printed ?? 0), index * 2);
    const giveUpUs = start.us + leadInUs + (3 * awaited + 10) * periodUs(this.#profile);

    // Where a line announces the turn, the flashes can be read all at once when it has come.
    const darkUs = start.us + flashDueUs(this.#profile, index) - flashOffUs;
    const isOver = (): boolean => !!(this.#turnLine() ?? this.ending());
    while (this.#profile.lines.turn && !isOver() && (await view.change(darkUs, true)));

    for (;;) {
      const line = this.#turnLine();
      const read = (untilUs: number): Glow[] =>
        readPlayback(this.#profile, view.lights, { start, untilUs, length: index }).flashes;
      const before = line && read(line.us);
      const isWhole = before && before.length === lengthOf(index, printed, before.length);
      // An edge can arrive before the bench has vouched for its time, and wakes the player only once.
      const flashes = isWhole ? before : read(Math.max(view.nowUs, view.lastSignUs));
      const lastOffUs = flashes.at(-1)?.off?.us;
      const readyUs = isWhole ? view.nowUs : this.#readyUs(flashes, awaited, start, line);
      if (this.ending()) return undefined;
      if (await view.change(Math.min(readyUs, giveUpUs))) continue;

      const length = lengthOf(index, printed, flashes.length);
      const turnUs = Math.max(line?.us ?? 0, (lastOffUs ?? 0) + flashOffUs);
      const clear = readSequence(flashes, length, {
        fromUs: start.us + leadInUs,
        turnUs: line?.us ?? turnUs,
      });
      const sequence =
        clear ?? flashes.slice(0, awaited + LONGEST_SURPLUS).map(({ colour }) => colour);
      return { index, sequence, isClear: clear !== undefined, turnUs };
    }
  }

  /** With no line to go by, the turn has come when the lights have been still for long enough. */
  #readyUs(flashes: Glow[], awaited: number, start: Moment, line?: GameLine): number {
    const { timing, lines } = this.#profile;
    const period = periodUs(this.#profile);
    const last = flashes.at(-1);
    // What lit up before the first flash was due may be the end of a light show.
    const dueUs = start.us + timing.leadInUs;
    const stillUs = Math.max(last?.off?.us ?? last?.on.us ?? 0, dueUs, line?.us ?? 0);
    if (line) return stillUs + period;
    if (flashes.length < awaited || !last?.off) return stillUs + 4 * period;
    if (lines.turn === undefined) return stillUs + timing.flashOffUs + GLANCE_US;
    return stillUs + timing.flashOffUs + Math.min(2 * period, (timing.timeoutUs ?? Infinity) / 3);
  }

  #turnLine(): GameLine | undefined {
    return this.#since().find(({ kind, likeness }) => kind === 'turn' && likeness !== 'loose');
  }

  #since(): GameLine[] {
    return this.#view.lines.slice(this.#cursor);
  }

  #nextStart(): GameLine | undefined {
    let ended = !this.#current && this.#view.reset?.how !== 'joined';
    return this.#since().find((line) => {
      ended ||= this.#isAnswer(line);
      return this.#isStart(line) || (ended && line.kind === 'turn' && line.likeness === 'exact');
    });
  }

  #isAnswer({ kind, likeness }: GameLine): boolean {
    return ENDINGS.includes(kind) && likeness !== 'loose';
  }

  /** A near miss may be a debugging line, so it counts only where no exact line has come. */
  #isStart(line: GameLine): boolean {
    if (line.kind !== 'play') return false;
    const answered = this.#since().some((each) => each.us < line.us && each.kind !== 'play');
    if (this.#current && !answered && line.number === this.#current.printed) {
      return line.likeness === 'exact' && !this.#current.isExact;
    }
    if (line.likeness === 'exact') return true;
    const hasExact = this.#view.lines.some(
      (each) => each.kind === 'play' && each.likeness === 'exact',
    );
    const previous = this.#view.lines[this.#view.lines.indexOf(line) - 1];
    return (
      !hasExact || (line.likeness === 'close' && previous !== undefined && this.#isAnswer(previous))
    );
  }
}
