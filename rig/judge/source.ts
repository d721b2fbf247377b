// Finds the lines of a student's source that a cause points at.
import type { Node } from 'web-tree-sitter';
import { withSyntax } from '../simulator/compiler/syntax.ts';
import type { TraceEvent } from '../trace/events.ts';
import { eventsOf } from '../trace/trace.ts';
import type { SourceLine } from './result.ts';

export interface CodeLine extends SourceLine {
  /** Without its comments, and with its strings emptied. */
  code: string;
  strings: string[];
  numbers: number[];
}

interface Token {
  type: string;
  text: string;
  start: number;
}

const MOST_LINES = 3;
const LONGEST_LINE = 400;
const TOKEN_TYPES = [
  'comment',
  'string_literal',
  'raw_string_literal',
  'number_literal',
  'preproc_arg',
];
const DEFINITION = /^\s*#\s*define\s+(\w+)|\b(\w+)\s*(?:\[[^\]]*\])?\s*=(?!=)/;

const escaped = (text: string): string => text.replace(/[^\w ]/g, '\\$&');

/** Comments, strings and numbers. The grammar leaves a macro's body as one piece, so that is parsed by itself. */
export async function tokensIn(text: string, offset = 0): Promise<Token[]> {
  const tokenOf = (node: Node): Token => ({
    type: node.type,
    text: node.text,
    start: offset + node.startIndex,
  });
  const tokens: Token[] = [];
  for (const token of await withSyntax(text, (root) =>
    root.descendantsOfType(TOKEN_TYPES).map(tokenOf),
  ))
    tokens.push(
      ...(token.type === 'preproc_arg' ? await tokensIn(token.text, token.start) : [token]),
    );
  return tokens;
}

async function linesIn(file: string, text: string): Promise<CodeLine[]> {
  const lines: CodeLine[] = [];
  const newLine = (): CodeLine => ({
    file,
    line: lines.length + 1,
    code: '',
    strings: [],
    numbers: [],
  });
  let [line, end] = [newLine(), 0];
  const add = (part: string, isCode: boolean): void => {
    for (const [index, piece] of part.split('\n').entries()) {
      if (index > 0) {
        lines.push(line);
        line = newLine();
      }
      if (isCode) line.code = (line.code + piece).slice(0, LONGEST_LINE);
    }
  };
  for (const token of await tokensIn(text)) {
    add(text.slice(end, token.start), true);
    if (token.type === 'number_literal') line.numbers.push(Math.abs(parseFloat(token.text)));
    if (token.type.endsWith('string_literal')) {
      line.strings.push(token.text.slice(token.text.indexOf('"') + 1, -1));
      add('""', true);
    }
    add(token.text, token.type === 'number_literal');
    end = token.start + token.text.length;
  }
  add(`${text.slice(end)}\n`, true);
  return lines.filter(({ code }) => code.trim());
}

/** The first three of these lines, each once. */
export function likeliest(places: (Partial<SourceLine> | undefined)[]): SourceLine[] {
  const lines = new Map<string, SourceLine>();
  for (const { file, line } of places.filter((place) => place !== undefined)) {
    if (file !== undefined && line !== undefined) lines.set(`${file}:${line}`, { file, line });
  }
  return [...lines.values()].slice(0, MOST_LINES);
}

/** A sketch's lines without their comments. It is empty where the trace does not hold the source. */
export class Source {
  readonly #lines: CodeLine[];

  private constructor(lines: CodeLine[]) {
    this.#lines = lines;
  }

  static async of(events: readonly TraceEvent[]): Promise<Source> {
    const files = eventsOf(events, 'source').flatMap((event) => Object.entries(event.files));
    return new Source((await Promise.all(files.map((file) => linesIn(...file)))).flat());
  }

  get strings(): string[] {
    return this.#lines.flatMap(({ strings }) => strings);
  }

  /** The lines whose code has all of these. */
  matching(...patterns: RegExp[]): CodeLine[] {
    return this.#lines.filter(({ code }) => patterns.every((pattern) => pattern.test(code)));
  }

  /** The lines that hold a number near one of these, those that speak of the topic first. */
  numbers(values: number[], topic?: RegExp, slack = 0): CodeLine[] {
    const rankOf = ({ code, numbers }: CodeLine): number => {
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
    const lengthIn = ({ strings }: CodeLine): number => {
      const parts = strings.flatMap((literal) => literal.split(/%\w+|\\[rn]/));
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
    const names = new Set(lines.flatMap(({ code }) => pattern.exec(code)?.[1] ?? []));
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
