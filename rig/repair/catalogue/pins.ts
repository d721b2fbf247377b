// A pin that is the wrong one, or is never read.
import { hex } from '../../parts/fields.ts';
import { type Code, numberIn, type Token } from '../code.ts';
import { type Edit, replacing } from '../edit.ts';
import { above, argumentsOf, child } from '../syntax.ts';
import type { Hints } from './hints.ts';
import { calleeOf, isNamed, LARGEST_PIN } from './values.ts';

const TAKES_PIN = /^(pinMode|(digital|analog)(Read|Write)|tone|noTone|pulseIn|shiftOut)$|\.attach$/;

/** An input's pin that is never read, and is used as if it were its level. */
export function* unreadPins(code: Code): Iterable<Edit> {
  for (const { uses } of code.names) {
    const isInput = uses.some(
      (use) => calleeOf({ node: use }) === 'pinMode' && /INPUT/.test(use.parent?.text ?? ''),
    );
    if (!isInput || uses.some((use) => /Read$/.test(calleeOf({ node: use })))) continue;
    for (const use of uses.filter(
      ({ parent }) => !/^(argument_list|subscript_\w+)$/.test(parent?.type ?? ''),
    ))
      for (const read of ['digitalRead', 'analogRead'])
        yield { splices: [replacing(use, `${read}(${use.text})`)], kind: 'logic', odds: 100 };
  }
}

/** A pin for another of the lab's, and two pins for each other. */
export function* pins(code: Code, { pins: wired, moves }: Hints): Iterable<Edit> {
  const pinOf = ({ text }: Token): number | undefined =>
    wired.find(({ name }) => name === text)?.number ??
    (/^[AD]\d+$/.test(text) ? -1 : numberIn(text));
  const isPinArgument = ({ node }: Token): boolean => {
    const call = node.parent?.parent;
    return (
      TAKES_PIN.test(child(call, 'function')?.text ?? '') && !!call && argumentsOf(call)[0] === node
    );
  };
  const all = code.tokens('number_literal', 'identifier').filter(
    (value) =>
      (pinOf(value) ?? Infinity) <= LARGEST_PIN &&
      // Most variables start at 0 or 1, and few parts are wired there.
      (isPinArgument(value) ||
        !/^[01]$/.test(value.text) ||
        /\[|^(const|#)/.test(above(value.node, 'declaration', 'preproc_def')?.text ?? '')) &&
      (isNamed(value) || isPinArgument(value) || /^[AD]\d/.test(value.text)) &&
      value.node.field !== 'size' &&
      (isPinArgument(value) || value.node.parent?.type !== 'binary_expression'),
  );
  const named = all.filter(isNamed);
  const lacking = wired.filter(({ number }) => !all.some((value) => pinOf(value) === number));
  const spelt = (value: Token, { number, name }: Hints['pins'][number]): string =>
    /^\d/.test(value.text) && !name.startsWith('A') ? String(number) : name;
  const isWired = (value: Token): boolean => wired.some(({ number }) => number === pinOf(value));
  for (const value of all) {
    const alike = isNamed(value)
      ? [value]
      : all.filter((each) => !isNamed(each) && each.text === value.text);
    // Only an analog pin can be read as one.
    const isLike = ({ name }: Hints['pins'][number]): boolean =>
      calleeOf(value) !== 'analogRead' || name.startsWith('A');
    for (const pin of alike[0] === value ? lacking.filter(isLike) : []) {
      const splices = alike.map((each) => replacing(each, spelt(each, pin)));
      yield { splices, kind: 'set-up', odds: isWired(value) ? 10 : 40 };
    }
    for (const pin of isNamed(value) ? [] : wired.filter(isLike)) {
      if (pin.number !== pinOf(value))
        yield {
          splices: [replacing(value, spelt(value, pin))],
          kind: 'logic',
          odds: lacking.includes(pin) ? 20 : 2,
        };
    }
  }
  for (const [index, first] of named.entries()) {
    for (const second of named.slice(index + 1, index + 5)) {
      if (isWired(first) && isWired(second) && first.text !== second.text)
        yield {
          splices: [replacing(first, second.text), replacing(second, first.text)],
          kind: 'set-up',
          odds: moves.length > 0 ? 40 : 5.5,
        };
    }
  }
}

/** The virtual bench's own move of its wires, made the other way in the sketch. */
export function* rewirings(code: Code, { moves, pins: wired }: Hints): Iterable<Edit> {
  const spelt = ({ text }: Token, to: number): string =>
    wired.find(({ number, name }) => number === to && name !== `D${to}`)?.name ??
    text.replace(/\d+/, String(to));
  const tokens = code.tokens('number_literal', 'identifier');
  const choices = moves.map(({ from, to, isAddress }) =>
    tokens
      .filter(
        (token) => numberIn(token.text.replace(/^D/, '')) === from && token.node.field !== 'size',
      )
      .filter((token) => isAddress || isNamed(token) || TAKES_PIN.test(calleeOf(token)))
      .map((token) => replacing(token, isAddress ? hex(to) : spelt(token, to))),
  );
  // A count or a size may have the same number as a pin.
  const picks = [
    choices.flat(),
    ...[0, -1].map((at) => choices.flatMap((each) => each.at(at) ?? [])),
  ];
  for (const splices of picks)
    if (splices.length > 0)
      yield { splices: splices.toSorted((a, b) => a.start - b.start), kind: 'set-up', odds: 150 };
}
