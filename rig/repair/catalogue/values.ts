// One number, or one text, for another.
import { type Code, numberIn, type Token } from '../code.ts';
import { type Edit, replacing } from '../edit.ts';
import { above, argumentsOf, child } from '../syntax.ts';
import type { Hints } from './hints.ts';
import { grouped } from './tokens.ts';

/** Figures of the core's and of the boards', which get taken for each other. */
const FAMILIES = [
  [255, 256, 1023, 1024, 4095, 4096],
  [100, 255],
  [3.3, 5],
  [3300, 5000],
  [90, 180, 360],
  [29, 58, 74, 148],
  [32, 64, 128],
];
/** In ms. A debounce has no figure to be read off a failure. */
export const SETTLING_TIMES = [20, 50];
export const LARGEST_PIN = 48;
const MOST_MISSED = 8;

/** Two significant figures, where that is within what a measurement may be off by. */
function tidy(value: number, slack: number): number {
  const round = [1, 2, 3].map((figures) => Number(value.toPrecision(figures)));
  return round.find((each) => Math.abs(each - value) <= slack) ?? Math.round(value);
}

/** What a constant would have to be, if it were the cause of a missed time. */
function* fromTimes(value: number, { missed, figures }: Hints): Iterable<[number, number]> {
  for (const {
    value: found,
    limits: { min, max },
  } of missed.slice(0, MOST_MISSED)) {
    const due = min === undefined || max === undefined ? (min ?? (max ?? 0) / 2) : (min + max) / 2;
    const slack =
      min === undefined || max === undefined ? due / 5 : Math.min((max - min) / 2, 2 + due / 100);
    // A wait that is longer than a deadline can be missed by any amount.
    if (min === undefined && max && value > max) yield [tidy(max / 10, max / 100), 20];
    // In ms, in µs or in seconds.
    for (const unit of [1, 1000, 0.001]) {
      const isNear = Math.abs(value - found * unit) <= (3 + found / 50) * unit;
      // Any small number is near a time of next to nothing.
      const isIt =
        isNear &&
        (found >= 5 || (value >= 2 && Math.abs(value - found * unit) < unit / 2 && found >= 1));
      if (unit !== 1 && !isIt) continue;
      const shifted = tidy(value + (due - found) * unit, slack * unit);
      // It may be one part of the time, and then becomes one of the assignment's figures.
      const odds = isIt ? 120 : value > 20 ? (figures.includes(shifted) ? 20 : 6) : Number(isNear);
      yield [shifted, odds];
      // The assignment's own figure, where the limits lie unevenly round it.
      for (const figure of isIt ? figures : [])
        if (figure >= (min ?? due / 2) && figure <= (max ?? due)) yield [figure * unit, 110];
      const scaled = (value * due) / found;
      if (!isIt) yield [tidy(scaled, scaled / 50), value > 20 ? 6 : 1];
    }
  }
}

export const calleeOf = ({ node }: Pick<Token, 'node'>): string =>
  child(node.parent?.parent, 'function')?.text ?? '';

function* othersFor(
  literal: Token,
  value: number,
  hints: Hints,
  lacking: number[],
): Iterable<[number, number]> {
  const isWhole = !literal.text.includes('.');
  const isLimit =
    /^[<>]/.test(child(literal.node.parent, 'operator')?.text ?? '') &&
    literal.node.parent?.field !== 'condition';
  const isKnown = hints.figures.includes(value);
  yield* fromTimes(value, hints);
  const { field, parent } = literal.node;
  // A time is as much too long as its divisor is too small.
  if (field === 'right' && child(parent, 'operator')?.text === '/')
    for (const {
      value: found,
      limits: { min = NaN, max = NaN },
    } of hints.missed.slice(0, MOST_MISSED)) {
      const scaled = (2 * value * found) / (min + max);
      yield [tidy(scaled, scaled / 50), 20];
    }
  if (isWhole && Math.abs(value) <= 100)
    for (const step of [1, -1]) yield [value + step, value + step < 0 ? 1 : 6];
  for (const family of FAMILIES)
    if (family.includes(value)) for (const other of family) yield [other, 6];
  if (isWhole && value >= 0 && value <= 1000)
    for (const ms of SETTLING_TIMES) yield [ms, isLimit && value > 0 ? 2.5 : 0.9];
  // A threshold is mostly a round figure, and out by a round step.
  const half = isWhole ? 500 : 0.5;
  if (!isKnown && value > 0 && value <= 10 * half && value % half === 0)
    for (const step of [1, -1, 2, -2]) yield [value + step * half, 2];
  // A figure that a failed check names, and the sketch lacks.
  for (const figure of isKnown || hints.stated.includes(value) ? [] : lacking)
    if (figure < 5 * value && value < 5 * figure) yield [figure, 4];
  if (!isWhole && value < 2) for (const factor of [2, 0.5, 10, 0.1]) yield [value * factor, 2];
  if (value < 2) return;
  if (isWhole && value <= 12) for (const step of [2, -2, 3, -3]) yield [value + step, 1];
  for (const figure of hints.figures) {
    const isRate = (each: number): boolean => each >= 9600 && each % 1200 === 0;
    const isBegun = isRate(value) || /^Serial1?\.begin$/.test(calleeOf(literal));
    if (isRate(figure) || isBegun) yield [figure, isRate(figure) && isBegun ? 100 : 0];
    else if (
      value > LARGEST_PIN / 10 ||
      (isNamed(literal) && value < figure && SETTLING_TIMES.includes(figure))
    )
      yield [figure, isKnown ? 0.5 : 3];
  }
  for (const factor of [10, 0.1, 2, 0.5, 4, 1000]) yield [value * factor, value > 20 ? 2 : 0.7];
}

export const isNamed = ({ node }: Token): boolean => !above(node, 'function_definition');

/** `random()` gives its lower bound and never its upper one, which few beginners expect. */
const isBound = (literal: Token): boolean => calleeOf(literal) === 'random';

const isLoopStart = ({ node }: Token): boolean => node.parent?.parent?.field === 'initializer';

export function* numbers(code: Code, hints: Hints): Iterable<Edit> {
  const literals = code.tokens('number_literal');
  const lacking = hints.stated.filter(
    (figure) => !literals.some(({ text }) => numberIn(text) === figure),
  );
  for (const literal of literals) {
    const value = numberIn(literal.text);
    if (value === undefined || literal.node.field === 'size') continue;
    const isWhole = !literal.text.includes('.');
    const suffix = /^0x/i.test(literal.text) ? '' : (/[ulf]*$/i.exec(literal.text)?.[0] ?? '');
    const best = new Map<number, number>();
    for (const [other, odds] of othersFor(literal, value, hints, lacking)) {
      const isUsable =
        Number.isFinite(other) && other !== value && (other >= -1 || value < 0) && other < 2 ** 31;
      if (isUsable && (!isWhole || Number.isInteger(other) || value === 5))
        best.set(other, Math.max(odds, best.get(other) ?? 0));
    }
    for (const [other, odds] of best) {
      const digits = String(Number(other.toPrecision(9)));
      const text = isWhole || digits.includes('.') ? digits : `${digits}.0`;
      const isStep = isWhole && Math.abs(other - value) === 1;
      const isUsualStep = isBound(literal) || (other === 0 && isLoopStart(literal));
      if (odds > 0) {
        const splices = [replacing(literal, text + (isWhole && text.includes('.') ? '' : suffix))];
        yield {
          splices,
          kind: isStep && !isNamed(literal) ? 'logic' : 'constant',
          odds: odds * (isStep ? (isUsualStep ? 4 : 1) : isNamed(literal) ? 1.5 : 1),
        };
      }
    }
  }
}

/** `analogRead()` gives 10 bits, and `analogWrite()` takes 8. */
export function* scalings(code: Code): Iterable<Edit> {
  for (const call of code.ofType('call_expression')) {
    const [, value] = child(call, 'function')?.text === 'analogWrite' ? argumentsOf(call) : [];
    if (value && numberIn(value.text) === undefined)
      yield { splices: [replacing(value, `${grouped(value)} / 4`)], kind: 'constant', odds: 12 };
  }
}

/** How alike two texts are, from 0 to 1, by the pairs of letters that they share. */
function likeness(first: string, second: string): number {
  const pairs = (text: string): string[] => {
    const plain = ` ${text.toLowerCase().replace(/[^\p{L}\d]+/gu, '')} `;
    return [...plain.slice(1)].map((letter, index) => plain[index] + letter);
  };
  const [one, other] = [pairs(first), pairs(second)];
  return (2 * one.filter((pair) => other.includes(pair)).length) / (one.length + other.length);
}

/** A text for a line of the lab's, or for the part of one that lies between its numbers. */
export function* texts(code: Code, hints: Hints): Iterable<Edit> {
  const pieces = [...new Set(hints.texts.flatMap((text) => [text, ...text.split(/\{\w+\}|\d+/)]))];
  const isThere = (text: string): boolean =>
    Object.values(code.files).some((source) => source.includes(text));
  for (const literal of code.tokens('string_literal')) {
    const [, own, ending = ''] = /^"(.*?)((?:\\[rn])*)"$/.exec(literal.text) ?? [];
    if (own === undefined) continue;
    // A format of printf() is right if its words are.
    const isRight = own.split(/%\w+/).every((piece) => pieces.includes(piece));
    const spaced = [`${own} `, ` ${own}`, own.trim()].filter(
      (text) => own !== '' && !pieces.includes(text),
    );
    for (const other of [
      ...pieces.filter((piece) => piece !== '' && !/[{}]/.test(piece)),
      ...spaced,
    ]) {
      const odds = spaced.includes(other)
        ? isRight
          ? 0
          : 2
        : likeness(own, other) ** 2 * (isRight ? 2 : 80) + (isRight || isThere(other) ? 0 : 4);
      const text = `${JSON.stringify(other).slice(0, -1)}${ending}"`;
      if (other !== own && odds > 0.5)
        yield { splices: [replacing(literal, text)], kind: 'text', odds };
    }
  }
  // The sketch's own words, as for its states, must be spelt alike.
  const literals = code.ofType('string_literal');
  const spellings = new Set(literals.map(({ text }) => text));
  for (const literal of literals) {
    for (const other of spellings)
      if (other !== literal.text && other.toLowerCase() === literal.text.toLowerCase())
        yield { splices: [replacing(literal, other)], kind: 'logic', odds: 30 };
  }
  for (const literal of code.ofType('char_literal')) {
    const other =
      { "'\\r'": "'\\n'", "'\\n'": "'\\r'", "'/n'": "'\\n'" }[literal.text] ??
      /^'(\d)'$/.exec(literal.text)?.[1];
    if (other) yield { splices: [replacing(literal, other)], kind: 'constant', odds: 4 };
  }
}
