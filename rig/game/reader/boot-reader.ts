import type { EventOf, TraceEvent } from '../../trace/events.ts';
import { colourOf, type GameProfile } from '../profile/profile.ts';
import { bootLineKind, isUnsure } from './boot-line.ts';
import { ConsoleLog, type GameLine } from './console-log.ts';
import { Lights } from './lights.ts';
import { Lookalikes } from './lookalikes.ts';
import { bestOf, type Heard, type Segment, Segments } from './segments.ts';

/**
 * The one reader of the game. It takes one boot's events, and at any time gives the rounds so far.
 * The player and the doctor follow it live, and the judge runs it again over the trace.
 */
export class BootReader implements Heard {
  readonly reset: EventOf<'reset'>;
  readonly lights = new Lights();
  readonly losses: EventOf<'loss'>[] = [];
  /** When each waveform was due to begin. */
  readonly pressesUs: number[] = [];
  /** While the game goes on, a guess stands until a later line disproves it. */
  readonly isLive: boolean;

  readonly #profile: GameProfile;
  readonly #log: ConsoleLog;
  readonly #lookalikes: Lookalikes;
  #read?: { key: string; lines: GameLine[]; segments: Segments };
  #lastLine?: GameLine;

  /** The boots of one run share their `lookalikes`. */
  constructor(
    profile: GameProfile,
    reset: EventOf<'reset'>,
    { isLive = true, lookalikes = new Lookalikes(profile) } = {},
  ) {
    this.#profile = profile;
    this.reset = reset;
    this.isLive = isLive;
    this.#log = new ConsoleLog(profile);
    this.#lookalikes = lookalikes;
  }

  /** Returns whether the event was an LED's edge or a line of the game. */
  hear(event: TraceEvent): boolean {
    if (event.type === 'loss') this.losses.push(event);
    if (event.type === 'gesture') this.pressesUs.push(event.edgesUs[0] ?? 0);
    if (event.type === 'output') {
      const colour = colourOf(event.signal);
      if (colour !== undefined) this.lights.add({ ...event, colour });
      return colour !== undefined;
    }
    if (event.type !== 'line') return false;
    const last = this.#log.lines.at(-1);
    this.#log.add(event);
    const line = this.#log.lines.at(-1);
    return line !== last && line !== undefined && !this.#lookalikes.has(line);
  }

  /** Whether the rig saw the board start. */
  get sawStart(): boolean {
    return this.reset.how === 'power' || this.reset.how === 'wire' || this.#firstAfterReset() >= 0;
  }

  /** The game's lines, near misses too, in the order of time. */
  get lines(): GameLine[] {
    return this.#update().lines;
  }

  /** Every other line. */
  get otherLines(): { us: number; errorUs?: number; text: string }[] {
    const lookalikes = this.#log.lines.filter((line) => this.#lookalikes.has(line));
    return [...this.#log.others, ...lookalikes];
  }

  /** The lines ahead of the first round. */
  get before(): GameLine[] {
    return this.#update().segments.before;
  }

  get segments(): Segment[] {
    return this.#update().segments.all;
  }

  /** Where only the board's first line shows that a reset came, that line's position. */
  #firstAfterReset(): number {
    const kind = bootLineKind(this.#profile);
    return isUnsure(this.reset) ? this.#log.lines.findIndex((line) => line.kind === kind) : -1;
  }

  #update(): { lines: GameLine[]; segments: Segments } {
    const [all, lookalikes] = [this.#log.lines, this.#lookalikes];
    const first = this.#firstAfterReset();
    const counts = `${first} ${lookalikes.count} ${this.losses.length}`;
    if (this.#read?.key.startsWith(`${counts} `) && this.#lastLine === all.at(-1))
      return this.#read;

    this.#lastLine = all.at(-1);
    const lines = all.slice(Math.max(0, first)).filter((line) => !lookalikes.has(line));
    const playLikeness = bestOf(lines, 'play')[0]?.likeness;
    // Earlier rounds stand, unless what they were read by has changed.
    const key = `${counts} ${playLikeness}`;
    const segments =
      this.#read?.key === key
        ? this.#read.segments
        : new Segments(this, this.#profile, playLikeness);
    this.#read = { key, lines, segments };
    const learnt = segments
      .read(lines)
      .filter((segment) => lookalikes.learnFrom(segment, this.pressesUs));
    return learnt.length > 0 ? this.#update() : this.#read;
  }
}
