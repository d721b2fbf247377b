// Finds the lines of a student's source that a cause points at.
import type { TraceEvent } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { SourceLine } from '../result.ts';

export interface CodeLine extends SourceLine {
  code: string;
}

const MOST_LINES = 3;
const LONGEST_LINE = 400;
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n]){0,4000}"?|'\\?.'/g;
const STRING = /"((?:\\.|[^"\\])*)"/g;
const NUMBER = /(?<![\w.])\d+(?:\.\d+)?(?=[uUlLf]*\b)/g;
const DEFINITION = /^\s*#\s*define\s+(\w+)|\b(\w+)\s*(?:\[[^\]]*\])?\s*=(?!=)/;

export const escaped = (text: string): string => text.replace(/[^\w ]/g, '\\$&');
const withoutStrings = (code: string): string => code.replace(STRING, '""');

/** The first three of these lines, each once. */
export function likeliest(...lists: (Partial<SourceLine> | undefined)[][]): SourceLine[] {
  const lines = new Map<string, SourceLine>();
  for (const { file, line } of lists.flat().filter((place) => place !== undefined)) {
    if (file !== undefined && line !== undefined) lines.set(`${file}:${line}`, { file, line });
  }
  return [...lines.values()].slice(0, MOST_LINES);
}

/** A sketch's lines without their comments. It is empty where the trace does not hold the source. */
export class Source {
  readonly #lines: CodeLine[];

  constructor(events: readonly TraceEvent[]) {
    const files = eventsOf(events, 'source').flatMap((event) => Object.entries(event.files));
    this.#lines = files.flatMap(([file, text]) =>
      text
        .replace(COMMENT_OR_STRING, (match) =>
          match.startsWith('/') ? match.replace(/[^\n]/g, '') : match,
        )
        .split('\n')
        .flatMap((code, index) =>
          code.trim() ? { file, line: index + 1, code: code.slice(0, LONGEST_LINE) } : [],
        ),
    );
  }

  /** The lines whose code, apart from its strings, has all of these. */
  matching(...patterns: RegExp[]): CodeLine[] {
    return this.#lines.filter(({ code }) =>
      patterns.every((pattern) => pattern.test(withoutStrings(code))),
    );
  }

  /** The lines that hold a number near one of these, those that speak of the topic first. */
  numbers(values: number[], topic?: RegExp, slack = 0): CodeLine[] {
    const rankOf = ({ code }: CodeLine): number => {
      const numbers = (withoutStrings(code).match(NUMBER) ?? []).map(Number);
      const at = values.findIndex((value) =>
        numbers.some((number) => Math.abs(number - value) <= slack),
      );
      return at < 0 ? Infinity : at + (topic?.test(code) ? 0 : values.length);
    };
    const ranked = this.#lines.map((line) => ({ line, rank: rankOf(line) }));
    return ranked
      .filter(({ rank }) => rank < Infinity)
      .sort((a, b) => a.rank - b.rank)
      .map(({ line }) => line);
  }

  /** The lines with a string that makes up a part of this console line, the longest part first. */
  printing(text: string): CodeLine[] {
    const lengthIn = ({ code }: CodeLine): number => {
      const parts = [...code.matchAll(STRING)].flatMap(([, literal = '']) =>
        literal.split(/%\w+|\\[rn]/),
      );
      return Math.max(
        0,
        ...parts.map((part) => part.trim()).map((part) => (text.includes(part) ? part.length : 0)),
      );
    };
    const found = this.#lines.filter((line) => lengthIn(line) >= 2);
    return found.sort((a, b) => lengthIn(b) - lengthIn(a));
  }

  /** The lines that use what these lines define, or these themselves where they define nothing. */
  uses(lines: CodeLine[]): CodeLine[] {
    return lines.flatMap((line) => {
      const [, macro, name = macro] = /\b(if|while|return)\b/.test(line.code)
        ? []
        : (DEFINITION.exec(line.code) ?? []);
      return name
        ? this.matching(new RegExp(`\\b${name}\\b`)).filter((other) => other !== line)
        : line;
    });
  }

  /** The lines that give a value to a name which this pattern's first group finds in these lines. */
  assignments(lines: CodeLine[], pattern: RegExp): CodeLine[] {
    const names = new Set(
      lines.flatMap(({ code }) => pattern.exec(withoutStrings(code))?.[1] ?? []),
    );
    return [...names].flatMap((name) =>
      this.matching(
        new RegExp(
          `\\b${escaped(name)}\\s*(\\[[^\\]]*\\])?\\s*([-+]?=(?!=)|\\+\\+)|\\+\\+${escaped(name)}\\b`,
        ),
      ),
    );
  }

  /** The lines of code at these distances from each of the given ones. */
  beside(lines: (Partial<SourceLine> | undefined)[], ...steps: number[]): CodeLine[] {
    return lines.flatMap((place) => {
      const at = this.#lines.findIndex(
        ({ file, line }) => file === place?.file && line === place.line,
      );
      return steps.flatMap((step) => (at >= 0 && this.#lines[at + step]) || []);
    });
  }
}
