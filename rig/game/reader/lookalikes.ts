import { atRound, type GameProfile } from '../profile/profile.ts';
import type { GameLine } from './console-log.ts';
import type { Stroke } from './echoes.ts';
import { flashDueUs } from './playback.ts';
import { ENDINGS, type Segment } from './segments.ts';

/** No timeout, however wrong, is over sooner after the start of a turn. */
const SOONEST_TIMEOUT_US = 250e3;
const MOST_SHAPES = 100;

export const shapeOf = ({ text }: { text: string }): string => text.replace(/\d+/g, '#');

/**
 * Lines that look like a misspelt one of the game's, such as `gameOver=0`, and have shown themselves
 * to be none: they came where no such line was due, or beside the exact line.
 */
export class Lookalikes {
  readonly #profile: GameProfile;
  readonly #shapes = new Set<string>();

  constructor(profile: GameProfile) {
    this.#profile = profile;
  }

  get count(): number {
    return this.#shapes.size;
  }

  has(line: GameLine): boolean {
    return line.likeness !== 'exact' && this.#shapes.size > 0 && this.#shapes.has(shapeOf(line));
  }

  /** Returns whether this round showed up a new one. */
  learnFrom({ start, index, lines }: Segment, strokes: Stroke[]): boolean {
    const known = this.#shapes.size;
    const exact = lines.filter(({ likeness }) => likeness === 'exact');
    if (exact.length === lines.length) return false;
    const pressUs = strokes.find(({ fromUs }) => fromUs >= start.us)?.fromUs ?? Infinity;
    const turnUs =
      lines.find(({ kind }) => kind === 'turn')?.us ??
      start.us + flashDueUs(atRound(this.#profile, index), index);
    const dueUs = Math.min(pressUs, turnUs + SOONEST_TIMEOUT_US);
    const ending = exact.findLast(({ kind }) => ENDINGS.includes(kind));
    const kinds = new Set(exact.map(({ kind }) => kind));
    for (const line of lines) {
      // A piece with no line ending may yet be completed.
      if (line.likeness === 'exact' || !line.ended || this.#shapes.size >= MOST_SHAPES) continue;
      const isUndue =
        ENDINGS.includes(line.kind) &&
        (line.us + line.errorUs < dueUs || line.us < (ending?.us ?? 0));
      if (isUndue || (kinds.has(line.kind) && line.kind !== 'play'))
        this.#shapes.add(shapeOf(line));
    }
    return this.#shapes.size > known;
  }
}
