import type { GameProfile } from '../profile/profile.ts';
import type { EventOf, Moment } from '../../lab/checks.ts';
import { type LineMeaning, Wording } from './wording.ts';

/** A console line that is, or resembles, one of the game's. */
export interface GameLine extends LineMeaning, Moment {
  /** Without its line ending. */
  text: string;
  /** Whether it had a line ending. */
  ended: boolean;
  /** Other text came before it on the same line. */
  afterJunk?: boolean;
}

/** Ten bits go on the wire for each byte. */
const BITS_PER_BYTE = 10;
const MOST_PIECES = 16;

/** Sorts one boot's console into the game's lines and the others. */
export class ConsoleLog {
  readonly lines: GameLine[] = [];
  readonly others: EventOf<'line'>[] = [];
  readonly #profile: GameProfile;
  readonly #wording: Wording;
  /** The last pieces with no line ending, which the next piece may complete. */
  #open: { piece: EventOf<'line'>; line?: GameLine }[] = [];

  constructor(profile: GameProfile) {
    this.#profile = profile;
    this.#wording = new Wording(profile);
  }

  add(piece: EventOf<'line'>): void {
    const joinedFrom = (index: number): EventOf<'line'> => {
      const pieces = [...this.#open.slice(index).map((open) => open.piece), piece];
      return {
        ...(pieces[0] ?? piece),
        endUs: piece.endUs,
        text: pieces.map(({ text }) => text).join(''),
      };
    };
    const from = this.#open.findIndex(
      (_, index) => this.#wording.read(`${joinedFrom(index).text}\n`)?.likeness === 'exact',
    );
    const whole = from < 0 ? piece : joinedFrom(from);
    for (const { line } of from < 0 ? [] : this.#open.splice(from))
      (line ? this.lines : this.others).pop();

    const line = this.#firstLineAfterJunk(whole) ?? this.#read(whole);
    if (line) this.lines.push(line);
    else this.others.push(whole);
    this.#open = whole.text.endsWith('\n')
      ? []
      : [...this.#open.slice(1 - MOST_PIECES), { piece: whole, line }];
  }

  #read({ us, errorUs = 0, text }: EventOf<'line'>): GameLine | undefined {
    const reading = this.#wording.read(text);
    return reading && { ...reading, us, errorUs, text: text.trim(), ended: text.endsWith('\n') };
  }

  /** A reset cuts the current line and may add a junk byte, so the first line is timed from its end. */
  #firstLineAfterJunk(event: EventOf<'line'>): GameLine | undefined {
    const { ready, start } = this.#profile.lines;
    const first = ready ?? start;
    const at = first === undefined ? -1 : event.text.lastIndexOf(first);
    if (at <= 0 || this.lines.some((line) => line.kind === 'play' && line.likeness === 'exact'))
      return undefined;
    const text = event.text.slice(at);
    const us =
      event.endUs - (text.length * BITS_PER_BYTE * 1e6) / (this.#profile.console?.baud ?? Infinity);
    const line = this.#read({ ...event, text, us: Math.max(event.us, Math.round(us)) });
    return line?.likeness === 'exact' ? { ...line, afterJunk: true } : undefined;
  }
}
