import type { Profile } from '../profile/profile.ts';
import type { EventOf } from '../trace/events.ts';
import type { Moment } from './moment.ts';
import { type Reading, Wording } from './wording.ts';

/** A console line that is, or resembles, one of the game's. */
export interface GameLine extends Reading, Moment {
  /** Without its line ending. */
  text: string;
  /** Whether it had a line ending. */
  ended: boolean;
  /** Other text came before it on the same line. */
  afterJunk?: boolean;
}

/** Ten bits go on the wire for each byte. */
const BITS_PER_BYTE = 10;

/** Sorts one boot's console into the game's lines and the others. */
export class ConsoleLog {
  readonly lines: GameLine[] = [];
  readonly others: EventOf<'line'>[] = [];
  readonly #profile: Profile;
  readonly #wording: Wording;
  /** A piece with no line ending yet, which the next piece may complete. */
  #open?: { piece: EventOf<'line'>; line?: GameLine };

  constructor(profile: Profile) {
    this.#profile = profile;
    this.#wording = new Wording(profile);
  }

  add(piece: EventOf<'line'>): void {
    const open = this.#open;
    const joined = open && {
      ...open.piece,
      endUs: piece.endUs,
      text: open.piece.text + piece.text,
    };
    const completes = joined && this.#wording.read(`${joined.text}\n`)?.likeness === 'exact';
    if (open && completes) (open.line ? this.lines : this.others).pop();

    const whole = completes ? joined : piece;
    const line = this.#firstLineAfterJunk(whole) ?? this.#read(whole);
    if (line) this.lines.push(line);
    else this.others.push(whole);
    this.#open = whole.text.endsWith('\n') ? undefined : { piece: whole, line };
  }

  #read({ us, errorUs = 0, text }: EventOf<'line'>): GameLine | undefined {
    const reading = this.#wording.read(text);
    return reading && { ...reading, us, errorUs, text: text.trim(), ended: text.endsWith('\n') };
  }

  /** A reset cuts the current line and may add a junk byte, so the first line is timed from its end. */
  #firstLineAfterJunk(event: EventOf<'line'>): GameLine | undefined {
    const { ready, start } = this.#profile.lines;
    const at = event.text.lastIndexOf(ready ?? start ?? '');
    const begun = this.lines.some((line) => line.kind === 'play' && line.likeness === 'exact');
    if (at <= 0 || begun) return undefined;
    const text = event.text.slice(at);
    const us = event.endUs - (text.length * BITS_PER_BYTE * 1e6) / this.#profile.console.baud;
    const line = this.#read({ ...event, text, us: Math.max(event.us, Math.round(us)) });
    return line?.likeness === 'exact' ? { ...line, afterJunk: true } : undefined;
  }
}
