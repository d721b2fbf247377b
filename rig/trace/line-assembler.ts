import { asText } from './bytes.ts';
import type { EventOf } from './events.ts';

/** Text with no line ending is given out after this much silence, so that the player sees it. */
export const LINE_SILENCE_US = 100_000;
/** Bytes that are no text may never have a line ending, nor a silence, so they are given out after this. */
const LONGEST_BINARY_US = 250_000;
const PAUSE_US = 2000;
const LONGEST_LINE_BYTES = 256;
const LONGEST_JOINED = 16_384;
const [TAB, LF, CR, SPACE, TILDE] = [0x09, 0x0a, 0x0d, 0x20, 0x7e];

/** Turns console bytes, which a sketch may print in any pieces, into `line` events. */
export class LineAssembler {
  readonly #emit: (line: EventOf<'line'>) => void;
  readonly #bytes = Buffer.alloc(LONGEST_LINE_BYTES);
  #length = 0;
  #startUs = 0;
  #endUs = 0;
  #errorUs = 0;
  #isBinary = false;
  #resumes?: [number, number][];
  #by?: Pick<EventOf<'line'>, 'file' | 'line'>;

  constructor(emit: (line: EventOf<'line'>) => void) {
    this.#emit = emit;
  }

  /** When the unfinished line will be given out, unless more of it comes. */
  get flushDueUs(): number {
    if (this.#length === 0) return Infinity;
    const oldUs = this.#isBinary && this.#resumes ? this.#startUs + LONGEST_BINARY_US : Infinity;
    return Math.min(this.#endUs + LINE_SILENCE_US, oldUs);
  }

  /** Bytes sent back to back, `byteUs` apart, of which the first began at `startUs`. */
  push(
    bytes: Uint8Array,
    startUs: number,
    byteUs: number,
    errorUs = 0,
    by?: Pick<EventOf<'line'>, 'file' | 'line'>,
  ): void {
    this.silentUntil(startUs);
    if (this.#length > 0 && bytes.length > 0 && startUs - this.#endUs > PAUSE_US)
      (this.#resumes ??= []).push([this.#length, Math.round(startUs)]);
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index] ?? 0;
      if (this.#length === 0) {
        this.#startUs = startUs + index * byteUs;
        this.#errorUs = errorUs;
        this.#by = by;
      }
      this.#bytes[this.#length++] = byte;
      this.#isBinary ||= byte > TILDE || (byte < SPACE && byte !== TAB && byte !== CR);
      this.#endUs = startUs + (index + 1) * byteUs;
      if (byte === LF || this.#length === LONGEST_LINE_BYTES) this.flush();
    }
  }

  silentUntil(us: number): void {
    if (us >= this.flushDueUs) this.flush();
  }

  flush(): void {
    if (this.#length === 0) return;
    const { text, bytes } = asText(this.#bytes.subarray(0, this.#length));
    const [us, endUs] = [Math.round(this.#startUs), Math.round(this.#endUs)];
    // Field by field, since a flood has a million lines, and a spread takes ten times as long.
    const event: EventOf<'line'> = { type: 'line', us, endUs, text };
    if (bytes !== undefined) event.bytes = bytes;
    if (this.#resumes) event.resumes = this.#resumes;
    if (this.#errorUs > 0) event.errorUs = this.#errorUs;
    if (this.#by?.file !== undefined) [event.file, event.line] = [this.#by.file, this.#by.line];
    [this.#length, this.#isBinary, this.#resumes] = [0, false, undefined];
    this.#emit(event);
  }
}

/** A sketch may print one line in pieces, with pauses between them. */
export function joinLine(lines: EventOf<'line'>[], piece: EventOf<'line'>): void {
  const open = lines.at(-1);
  if (!open || open.text.endsWith('\n') || open.text.length >= LONGEST_JOINED)
    lines.push({ ...piece });
  else Object.assign(open, { endUs: piece.endUs, text: open.text + piece.text });
}

export function wholeLines(pieces: EventOf<'line'>[]): EventOf<'line'>[] {
  const lines: EventOf<'line'>[] = [];
  for (const piece of pieces) joinLine(lines, piece);
  return lines;
}
