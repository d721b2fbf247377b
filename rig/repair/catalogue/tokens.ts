// One operator, or one of the core's words, for another.
import type { Code } from '../code.ts';
import { type Edit, replacing, type Splice } from '../edit.ts';
import { above, argumentsOf, child, isTested, type Syntax } from '../syntax.ts';
import type { Hints } from './hints.ts';

/** For each operator, those that people mean when they write it, with the odds of each. */
const OPERATORS: Record<string, Record<string, number>> = {
  '<': { '<=': 9, '>': 5, '>=': 5, '==': 1, '!=': 1 },
  '<=': { '<': 12, '>=': 5, '>': 4, '==': 1 },
  '>': { '>=': 9, '<': 5, '<=': 4, '==': 2, '!=': 1 },
  '>=': { '>': 8, '<=': 4, '<': 4, '==': 2.5 },
  '==': { '!=': 6, '>=': 5, '<=': 1, '>': 1, '<': 1 },
  '!=': { '==': 6, '<': 1, '>': 1 },
  '&&': { '||': 8 },
  '||': { '&&': 12 },
  and: { or: 8 },
  or: { and: 12 },
  '&': { '&&': 4, '|': 2 },
  '|': { '||': 2, '&': 2 },
  '^': { '*': 1 },
  '+': { '-': 3, '*': 1 },
  '-': { '+': 3 },
  '*': { '/': 2, '+': 1 },
  '/': { '*': 2, '%': 2 },
  '%': { '/': 2 },
  '<<': { '>>': 2 },
  '>>': { '<<': 2 },
  '+=': { '=': 4, '-=': 2 },
  '-=': { '=': 2, '+=': 2 },
  '++': { '--': 1 },
  '--': { '++': 2 },
};

const WORDS: Record<string, Record<string, number>> = {
  HIGH: { LOW: 6 },
  LOW: { HIGH: 6 },
  true: { false: 6 },
  false: { true: 6 },
  INPUT: { INPUT_PULLUP: 30, OUTPUT: 20 },
  INPUT_PULLUP: { INPUT: 2, OUTPUT: 2 },
  INPUT_PULLDOWN: { INPUT_PULLUP: 30 },
  OUTPUT: { INPUT_PULLUP: 2 },
  RISING: { FALLING: 12, CHANGE: 4 },
  FALLING: { RISING: 4, CHANGE: 4 },
  CHANGE: { FALLING: 8, RISING: 4 },
  millis: { micros: 1 },
  micros: { millis: 20 },
  delay: { delayMicroseconds: 1 },
  delayMicroseconds: { delay: 8 },
  digitalRead: { analogRead: 2 },
  analogRead: { digitalRead: 2 },
  digitalWrite: { analogWrite: 2 },
  analogWrite: { digitalWrite: 2 },
  print: { println: 5 },
  println: { print: 4 },
  write: { print: 6, writeMicroseconds: 1, put: 1 },
  writeMicroseconds: { write: 12 },
  MSBFIRST: { LSBFIRST: 20 },
  LSBFIRST: { MSBFIRST: 20 },
  min: { max: 4 },
  max: { min: 4 },
  Serial: { Serial1: 20 },
  Serial1: { Serial: 2 },
};
/** A sketch that has one of these wrong has it wrong everywhere. */
const THROUGHOUT = ['INPUT', 'INPUT_PULLDOWN', 'Serial', 'Serial1', 'micros'];

const change = (
  node: Pick<Syntax, 'file' | 'start' | 'end'>,
  text: string,
  odds: number,
): Edit => ({
  splices: [replacing(node, text)],
  kind: 'logic',
  odds,
});

const choicesIn = (table: typeof WORDS, text: string): [string, number][] =>
  Object.entries(Object.hasOwn(table, text) ? (table[text] ?? {}) : {});

export function* operators(code: Code): Iterable<Edit> {
  for (const node of code.ofType(
    'binary_expression',
    'assignment_expression',
    'update_expression',
  )) {
    const [operator, left, right] = ['operator', 'left', 'right'].map((field) =>
      child(node, field),
    );
    const isText =
      node.text.includes('"') || code.namesIn(node).some(({ family }) => family === 'String');
    if (!operator || (isText && /^\+=?$/.test(operator.text))) continue;
    // To turn `now - since >= WAIT` round only takes the wait away.
    const isWait = operator.text.startsWith('>') && child(left, 'operator')?.text === '-';
    for (const [other, odds] of choicesIn(OPERATORS, operator.text))
      yield change(operator, other, isWait && other.startsWith('<') ? odds / 10 : odds);
    if (!left || !right) continue;
    if (operator.text === '=' && /^(int|long|float|String)$/.test(code.resolve(left)?.family ?? ''))
      yield change(operator, '+=', 1);
    if (operator.text === '=' && isTested(node))
      yield { ...change(operator, '==', 200), kind: 'assignment-as-test' };
    if (operator.text === '==' && node.parent?.type === 'expression_statement')
      yield { ...change(operator, '=', 200), kind: 'test-as-assignment' };
    if (operator.text === '=' && /^[-+]/.test(right.text) && right.start === operator.end)
      yield change({ ...operator, end: right.start + 1 }, `${right.text[0]}=`, 100);
    if (['-', '/', '%'].includes(operator.text))
      yield {
        splices: [replacing(left, right.text), replacing(right, left.text)],
        kind: 'logic',
        odds: 2,
      };
    // `a / b * c` has lost its fraction before it is multiplied.
    if (
      operator.text === '/' &&
      !/[.]/.test(node.text) &&
      !above(node, 'subscript_argument_list') &&
      child(node.parent, 'operator')?.text !== '%'
    )
      yield change(left, `(float)${grouped(left)}`, 5);
    if (['&&', '||'].includes(operator.text)) {
      for (const kept of [left, right]) yield { ...change(node, kept.text, 1.5), removes: true };
    }
  }
}

const SIMPLE = /^(identifier|number_literal|(call|subscript|field|parenthesized)_expression)$/;
export const grouped = ({ type, text }: Syntax): string => (SIMPLE.test(type) ? text : `(${text})`);

export function* negations(code: Code): Iterable<Edit> {
  for (const node of code.ofType('unary_expression')) {
    const argument = child(node, 'argument');
    if (argument && /^(!|not\b)/.test(node.text)) yield change(node, argument.text, 5);
  }
  for (const node of code.ofType('identifier', 'call_expression', 'subscript_expression')) {
    if (isTested(node) && node.parent?.type !== 'unary_expression')
      yield change(node, `!${node.text}`, 4);
    const isRead =
      node.type === 'call_expression' && child(node, 'function')?.text === 'digitalRead';
    if (isRead && !isTested(node) && !above(node, 'binary_expression'))
      yield change(node, `!${node.text}`, 5);
  }
}

export function* words(code: Code): Iterable<Edit> {
  const nodes = code
    .tokens('identifier', 'field_identifier', 'true', 'false')
    .filter((node) => Object.hasOwn(WORDS, node.text) && !code.resolve(node.node));
  for (const node of nodes) {
    const alike = nodes.filter(({ text }) => text === node.text);
    const isThroughout = THROUGHOUT.includes(node.text);
    const kind = /^(INPUT|OUTPUT|Serial)/.test(node.text) ? 'set-up' : 'logic';
    for (const [other, odds] of choicesIn(WORDS, node.text)) {
      yield { ...change(node, other, isThroughout && alike.length > 1 ? odds / 3 : odds), kind };
      if (isThroughout && alike.length > 1 && alike[0] === node)
        yield { splices: alike.map((each) => replacing(each, other)), kind, odds: odds * 2 };
    }
  }
}

/** HIGH for LOW and LOW for HIGH: at one place, wherever one pin is used, and for all such pins. */
export function* levels(code: Code, { inverted }: Hints): Iterable<Edit> {
  const flipped = (node: Syntax): Splice => replacing(node, node.text === 'HIGH' ? 'LOW' : 'HIGH');
  const all = code.ofType('identifier').filter(({ text }) => text === 'HIGH' || text === 'LOW');
  const isWritten = (node: Syntax): boolean =>
    node.parent?.type === 'initializer_list' ||
    child(above(node, 'call_expression'), 'function')?.text === 'digitalWrite';
  for (const call of inverted.includes('output') ? code.ofType('call_expression') : []) {
    const [, level] = child(call, 'function')?.text === 'digitalWrite' ? argumentsOf(call) : [];
    if (!level || /HIGH|LOW/.test(level.text)) continue;
    const opposite = level.type === 'unary_expression' ? level.text.slice(1) : `!${grouped(level)}`;
    yield { splices: [replacing(level, opposite)], kind: 'set-up', odds: 100 };
  }
  for (const kind of new Set(inverted)) {
    const own = all.filter((node) => isWritten(node) === (kind === 'output'));
    const pinOf = (node: Syntax): string | undefined =>
      node.parent?.children[node.parent.children.indexOf(node) - 2]?.text;
    for (const node of own) {
      const alike = own.filter((other) => pinOf(other) === pinOf(node));
      for (const [nodes, odds] of [
        [own, 150],
        [alike, 100],
        [[node], 20],
      ] as const)
        yield { splices: nodes.map(flipped), kind: 'set-up', odds };
    }
  }
}

/** The two values of a `? :` change places. */
export function* choices(code: Code, { inverted }: Hints): Iterable<Edit> {
  for (const node of code.ofType('conditional_expression')) {
    const [one, other] = [child(node, 'consequence'), child(node, 'alternative')];
    const isLevel = inverted.length > 0 && /\b(HIGH|LOW|digitalRead)\b/.test(node.text);
    if (one && other)
      yield {
        splices: [replacing(one, other.text), replacing(other, one.text)],
        kind: isLevel ? 'set-up' : 'logic',
        odds: isLevel ? 100 : 6,
      };
  }
}

/** Two neighbouring arguments change places, as in `setCursor(row, column)`. */
export function* argumentOrder(code: Code): Iterable<Edit> {
  const isNumber = (node: Syntax): boolean =>
    !node.text.includes('"') &&
    /^(int|long|float|bool|small|large)$/.test(code.resolve(node)?.family ?? 'int');
  for (const call of code.ofType('call_expression')) {
    const values = argumentsOf(call);
    if (
      /^(pinMode|digitalWrite)$/.test(child(call, 'function')?.text ?? '') &&
      !/^[A-Z_]+$/.test(values[0]?.text ?? '')
    )
      continue;
    for (const [index, first] of values.entries()) {
      const second = values[index + 1];
      if (second && second.text !== first.text && isNumber(first) && isNumber(second))
        yield {
          splices: [replacing(first, second.text), replacing(second, first.text)],
          kind: 'logic',
          // The more there are, the easier they are to mix up.
          odds:
            values.length > 3 || /\.setCursor$|^tone$/.test(child(call, 'function')?.text ?? '')
              ? 6
              : 1.5,
        };
    }
  }
}
