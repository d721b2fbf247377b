import type { EventOf, Moment } from '../../lab/checks.ts';
import type { GameProfile } from '../profile/profile.ts';
import type { GameLine } from './console-log.ts';
import type { Stroke } from './echoes.ts';
import type { SeenPlayback } from './flashes.ts';
import type { Lights } from './lights.ts';
import { startByLights } from './playback.ts';
import type { Likeness, LineKind } from './wording.ts';

/** A playback, and its place in its game. */
export interface Lit extends SeenPlayback {
  index: number;
  /** How many flashes it should have, after the round before it. */
  length: number;
  /** The game had begun before any press asked it to. */
  wasUnasked: boolean;
  /** The press before it, or else the start of the turn before it. */
  fromUs: number;
  /** It has the colour of the press that started its game, and came as an echo of that would. */
  mayBeEcho: boolean;
}

export type MarkedPlayback = Lit & { markUs: number };

/** The console from the start of one round to the start of the next. */
export interface Segment {
  /** Its place in its game, from 1, whatever number the sketch printed for it. */
  index: number;
  start: Moment;
  /** What showed it to be a round: its own line, its turn's, or else the player's mark. */
  opener: { us: number };
  /** Absent where the sketch printed none. */
  play?: GameLine;
  lines: GameLine[];
  /** The last of them that ends a turn. */
  answer?: GameLine;
  /** Its playback, where the game is followed by its LEDs. */
  lit?: MarkedPlayback;
}

/** What has been heard of one boot, beside its lines. */
export interface Heard {
  reset: EventOf<'reset'>;
  sawStart: boolean;
  isLive: boolean;
  lights: Lights;
  losses: EventOf<'loss'>[];
  strokes: Stroke[];
  /** When the player, going by the LEDs, took each playback to be over. */
  turnsUs: number[];
}

const LIKENESSES: Likeness[] = ['exact', 'close', 'loose'];
export const ENDINGS: LineKind[] = ['roundOk', 'gameOver', 'win'];

export const isAnswer = ({ kind, likeness }: GameLine): boolean =>
  ENDINGS.includes(kind) && likeness !== 'loose';

/**
 * The lines of these kinds that are most like the profile's. Beside an exact line, a near miss is
 * just another line, as a debugging aid would print.
 */
export function bestOf(lines: GameLine[], ...kinds: LineKind[]): GameLine[] {
  const candidates = lines.filter(({ kind }) => kinds.includes(kind));
  const best = LIKENESSES.find((likeness) => candidates.some((line) => line.likeness === likeness));
  return candidates.filter(({ likeness }) => likeness === best);
}

export function lossDuring(
  { losses }: Pick<Heard, 'losses'>,
  fromUs: number,
  toUs: number,
  ...kinds: EventOf<'loss'>['what'][]
): EventOf<'loss'> | undefined {
  return losses.find(
    ({ us, endUs = Infinity, what }) => kinds.includes(what) && us <= toUs && endUs >= fromUs,
  );
}

/** Cuts a boot's console into rounds, through wrong lines and missing ones. */
export class Segments {
  readonly all: Segment[] = [];
  /** The lines ahead of the first. */
  before: GameLine[] = [];

  readonly #heard: Heard;
  readonly #profile: GameProfile;
  readonly #playLikeness?: Likeness;

  /** `playLikeness` is that of the best of the boot's lines that open a round. */
  constructor(heard: Heard, profile: GameProfile, playLikeness?: Likeness) {
    this.#heard = heard;
    this.#profile = profile;
    this.#playLikeness = playLikeness;
  }

  /** Takes all lines so far. A new one can change only the last two rounds, so it returns those from there on. */
  read(lines: GameLine[]): Segment[] {
    const kept = this.all.length > 2 ? this.all.length - 2 : 0;
    const [reopened] = this.all.splice(kept);
    if (kept === 0) this.before = [];
    for (
      let at = kept > 0 && reopened ? lines.findLastIndex((line) => line === reopened.opener) : 0;
      at < lines.length;
      at++
    ) {
      this.#take(lines, at);
    }
    return this.all.slice(kept);
  }

  #take(lines: GameLine[], at: number): void {
    const line = lines[at] as GameLine;
    const current = this.all.at(-1);
    const isBetween = ({ fromUs }: Stroke): boolean =>
      fromUs > (current?.start.us ?? 0) && fromUs <= line.us + line.errorUs;
    const isRepeat =
      current?.play &&
      current.play.number === line.number &&
      (line.number !== undefined || !this.#heard.strokes.some(isBetween)) &&
      current.lines.every(({ kind }) => kind === 'play');
    if (line.kind === 'play' && !isRepeat && this.#opensRound(lines, at)) {
      return this.#open({ start: line, opener: line, play: line, lines: [] });
    }
    if (
      line.kind === 'turn' &&
      line.likeness === 'exact' &&
      (current ? current.answer : this.#heard.sawStart || this.before.some(isAnswer))
    ) {
      const afterUs = current?.answer?.us ?? this.before.at(-1)?.us ?? this.#heard.reset.us;
      const start = startByLights(this.#profile, this.#heard.lights, afterUs, line.us);
      if (start.us + this.#profile.timing.leadInUs < line.us)
        return this.#open({ start, opener: line, lines: [line] });
    }
    (current?.lines ?? this.before).push(line);
    if (current && isAnswer(line)) current.answer = line;
  }

  /** A sketch may print the round's line in two places, and get only one of them wrong. */
  #opensRound(lines: GameLine[], at: number): boolean {
    const { likeness } = lines[at] as GameLine;
    if (likeness === this.#playLikeness) return true;
    if (likeness !== 'close') return false;
    const nearestExact = (step: number): GameLine | undefined => {
      let position = at + step;
      while (lines[position] && lines[position]?.likeness !== 'exact') position += step;
      return lines[position];
    };
    const after = nearestExact(1);
    const isUnrefuted = after ? after.kind !== 'play' : this.#heard.isLive;
    return isUnrefuted && !['play', 'turn', 'press'].includes(nearestExact(-1)?.kind ?? '');
  }

  #open(segment: Omit<Segment, 'index'>): void {
    this.all.push({ ...segment, index: this.#indexOf(segment) });
  }

  #indexOf({ start, play }: Omit<Segment, 'index'>): number {
    const [heard, earlier, printed] = [this.#heard, this.all.at(-1), play?.number];
    const isKnown = !lossDuring(heard, earlier?.start.us ?? heard.reset.us, start.us, 'console');
    if (!earlier || !isKnown) return heard.sawStart && isKnown ? 1 : Math.max(printed ?? 1, 1);
    const said = bestOf(earlier.lines, ...ENDINGS)
      .filter(isAnswer)
      .map(({ kind }) => kind);
    if (said.includes('gameOver') || said.includes('win')) return 1;
    if (said.includes('roundOk') || printed === undefined) return earlier.index + 1;
    return printed <= (earlier.play?.number ?? 0) ? 1 : earlier.index + 1;
  }
}
