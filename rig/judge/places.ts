// The lines that a cause may name. Each is the place of a call that the sketch was seen to make.
import type { TraceEvent } from '../trace/events.ts';
import { shapeOf } from '../trace/spelling.ts';
import type { SourceLine } from './result.ts';

const MOST_LINES = 3;

/** The first three of these lines, each once. */
export function likeliest(places: (Partial<SourceLine> | undefined)[]): SourceLine[] {
  const lines = new Map<string, SourceLine>();
  for (const { file, line } of places.filter((place) => place !== undefined)) {
    if (file !== undefined && line !== undefined) lines.set(`${file}:${line}`, { file, line });
  }
  return [...lines.values()].slice(0, MOST_LINES);
}

/** The calls that print this line. One that prints others too is a helper's, and tells nothing. */
export function printing(
  events: readonly TraceEvent[],
  text: string | undefined,
): Partial<SourceLine>[] {
  const lines = events.filter((event) => event.type === 'line' || event.type === 'unheard');
  const isIt = (each: { text: string }): boolean =>
    text !== undefined && shapeOf(each.text) === shapeOf(text);
  return likeliest(lines.filter(isIt)).filter(({ file, line }) =>
    lines.every((each) => each.file !== file || each.line !== line || isIt(each)),
  );
}
