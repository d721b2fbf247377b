import type { EventOf, TraceEvent } from '../../lab/checks.ts';
import { colourOf, type GameProfile } from '../profile/profile.ts';
import { bootLineKind, isUnsure } from './boot-line.ts';
import { ConsoleLog, type GameLine } from './console-log.ts';
import type { Stroke } from './echoes.ts';
import type { Lit } from './segments.ts';
import { LightSegments } from './light-segments.ts';
import { Lights } from './lights.ts';
import { Lookalikes } from './lookalikes.ts';
import { bestOf, type Heard, type Segment, Segments } from './segments.ts';

interface Read {
  /** What it was read by. */
  key: string;
  lines: GameLine[];
  segments: Pick<Segments, 'all' | 'before'>;
}

/**
 * The one reader of the game. It takes one boot's events, and at any time gives the rounds so far.
 * The player and the doctor follow it live, and the judge runs it again over the trace.
 */
export class BootReader implements Heard {
  readonly reset: EventOf<'reset'>;
  readonly lights = new Lights();
  readonly losses: EventOf<'loss'>[] = [];
  readonly strokes: Stroke[] = [];
  readonly turnsUs: number[] = [];
  /** While the game goes on, a guess stands until a later line disproves it. */
  readonly isLive: boolean;

  readonly #profile: GameProfile;
  readonly #log: ConsoleLog;
  readonly #lookalikes: Lookalikes;
  #byLights?: LightSegments;
  #read?: Read;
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
    if (event.type === 'turn') this.turnsUs.push(event.us);
    if (event.type === 'gesture') {
      const { kind, signal, edgesUs } = event;
      const [fromUs = 0, toUs = 0] = [edgesUs[0], edgesUs.at(-1)];
      this.strokes.push({ kind, colour: colourOf(signal), fromUs, toUs });
    }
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

  /** In a game that is followed by its LEDs: the playback with which they end at this time. */
  sighting(nowUs: number): Lit | undefined {
    const { lines } = this;
    return this.#byLights?.sighting(nowUs, lines);
  }

  /** Where only the board's first line shows that a reset came, that line's position. */
  #firstAfterReset(): number {
    const kind = bootLineKind(this.#profile);
    return isUnsure(this.reset) ? this.#log.lines.findIndex((line) => line.kind === kind) : -1;
  }

  #update(): Read {
    const [all, lookalikes] = [this.#log.lines, this.#lookalikes];
    const first = this.#firstAfterReset();
    const counts = `${first} ${lookalikes.count} ${this.losses.length} ${this.turnsUs.length}`;
    if (this.#read?.key.startsWith(`${counts} `) && this.#lastLine === all.at(-1))
      return this.#read;

    this.#lastLine = all.at(-1);
    const lines = all.slice(Math.max(0, first)).filter((line) => !lookalikes.has(line));
    if (!this.#profile.byLines) {
      // With the LEDs to go by, a line that is only somewhat like one of the game's is taken for none.
      const sure = lines.filter(({ likeness }) => likeness !== 'loose');
      this.#byLights ??= new LightSegments(this, this.#profile);
      return (this.#read = { key: `${counts} `, lines: sure, segments: this.#byLights.read(sure) });
    }
    const playLikeness = bestOf(lines, 'play')[0]?.likeness;
    // Earlier rounds stand, unless what they were read by has changed.
    const key = `${counts} ${playLikeness}`;
    const segments =
      this.#read?.key === key && this.#read.segments instanceof Segments
        ? this.#read.segments
        : new Segments(this, this.#profile, playLikeness);
    this.#read = { key, lines, segments };
    const learnt = segments
      .read(lines)
      .filter((segment) => lookalikes.learnFrom(segment, this.strokes));
    return learnt.length > 0 ? this.#update() : this.#read;
  }
}
