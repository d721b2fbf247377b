import { oneSlipApart, wordsOf } from '../../lab/checks.ts';
import type { GameProfile } from '../profile/profile.ts';

export type LineKind = keyof GameProfile['lines'];

/** `close` has the same letters (`Play 1`); `loose` has a typo, more words or fewer. */
export type Likeness = 'exact' | 'close' | 'loose';

export interface LineMeaning {
  kind: LineKind;
  likeness: Likeness;
  /** The round, score or colour that the line holds. */
  number?: number;
}

interface Template {
  kind: LineKind;
  exact: RegExp;
  words: string[];
}

const PLACEHOLDER = /\{\w+\}/;
const REMEMBERED_SHAPES = 1000;

const escaped = (text: string): string => text.replace(/[^\w ]/g, '\\$&');

function likenessOf(words: string[], wanted: string[]): Likeness | undefined {
  if (words.length === 0 || wanted.length === 0) return undefined;
  if (words.join('') === wanted.join('')) return 'close';
  const hasMore = wanted.every((word) => words.includes(word));
  const hasFewer =
    words.length * 2 >= wanted.length && words.every((word) => wanted.includes(word));
  return hasMore || hasFewer || oneSlipApart(words.join(''), wanted.join('')) ? 'loose' : undefined;
}

/** The line as the profile wants it, with its number filled in. */
export function wantedLine(
  profile: GameProfile,
  kind: LineKind,
  number: number | string = 'n',
): string {
  return (profile.lines[kind] ?? '').replace(PLACEHOLDER, String(number));
}

/** Tells which of a game's lines a console line is, or was meant to be. */
export class Wording {
  readonly #templates: Template[];
  readonly #nearMisses = new Map<string, LineMeaning | undefined>();

  constructor(profile: GameProfile) {
    this.#templates = Object.entries(profile.lines).map(([kind, text]) => ({
      kind: kind as LineKind,
      exact: new RegExp(`^${text.split(PLACEHOLDER).map(escaped).join('(0|-?[1-9]\\d{0,9})')}$`),
      words: wordsOf(text.replace(PLACEHOLDER, ' ')),
    }));
  }

  /** `text` includes its line ending; without one it is a near miss at best. */
  read(text: string): LineMeaning | undefined {
    const line = text.trim();
    for (const { kind, exact } of this.#templates) {
      const match = exact.exec(line);
      if (!match) continue;
      const likeness = text.endsWith('\n') ? 'exact' : 'close';
      return { kind, likeness, number: match[1] === undefined ? undefined : Number(match[1]) };
    }
    const nearMiss = this.#nearMiss(line.replace(/[^a-z]+/gi, ' '));
    const digits = nearMiss && /\d{1,9}/.exec(line);
    return nearMiss && { ...nearMiss, number: digits ? Number(digits[0]) : undefined };
  }

  /** A flood repeats a few shapes of line, which differ only in their numbers. */
  #nearMiss(shape: string): LineMeaning | undefined {
    if (!this.#nearMisses.has(shape)) {
      if (this.#nearMisses.size === REMEMBERED_SHAPES) this.#nearMisses.clear();
      const words = wordsOf(shape);
      const readings = this.#templates.flatMap(({ kind, words: wanted }) => {
        const likeness = likenessOf(words, wanted);
        return likeness ? [{ kind, likeness }] : [];
      });
      this.#nearMisses.set(
        shape,
        readings.find(({ likeness }) => likeness === 'close') ?? readings[0],
      );
    }
    return this.#nearMisses.get(shape);
  }
}
