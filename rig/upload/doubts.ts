// Uploads that a compiler would mark wrongly, and a person understands at a glance.
import { decode } from './source-text.ts';
import type { ChosenSketch } from './sketch-files.ts';
import { type Contents, type SourceFile, TEXT } from './unpack.ts';

/** By how the file starts. */
const DISGUISES: [RegExp, string][] = [
  [/^\s*\{\\rtf/, 'rich text (RTF)'],
  [/^PK\p{Cc}/u, 'a zip or a Word document'],
  [/^%PDF/, 'a PDF'],
  [/^\s*<(!doctype|html|\?xml)/i, 'a web page'],
  [/^.{0,64}\0/s, 'a binary file'],
];
/** An archive that the rig does not open, or a sketch with a second extension. */
const MAY_HOLD_SKETCH = /\.(rar|7z|tar|tgz|gz|bz2|xz)$|\.(ino|pde)\.(txt|rtf|docx?|odt|html?)$/i;
/** Feedback that quotes this line puts its number first. */
const SETUP_LINE = /^[ \t]*void\s+setup\s*\(\s*(void\s*)?\)\s*(\{|\/[/*])/m;

/** What a file with a source file's name really is, if it is something else. */
export function disguiseOf({ content }: SourceFile): string | undefined {
  const start = decode(content.subarray(0, 256));
  return DISGUISES.find(([pattern]) => pattern.test(start))?.[1];
}

/** Whether a file that is not source code may be, or hold, a sketch. */
export const mayBeSketch = (name: string, content: Buffer): boolean =>
  MAY_HOLD_SKETCH.test(name) || (TEXT.test(name) && SETUP_LINE.test(decode(content)));

/** The names of the other files that may be the real work. A mere copy of the sketch is none. */
export function possibleSketches({ others, texts = [] }: Contents, sketch: ChosenSketch): string[] {
  const textOf = (content: Buffer): string => decode(content).trim();
  const own = new Set([...sketch.files.values()].map(textOf));
  const isDoubtful = (name: string): boolean => {
    const read = texts.filter((file) => file.name === name);
    const isRival = ({ content }: SourceFile): boolean =>
      !own.has(textOf(content)) && mayBeSketch(name, content);
    return read.length > 0 ? read.some(isRival) : MAY_HOLD_SKETCH.test(name);
  };
  return [...new Set(others)].filter(isDoubtful);
}
