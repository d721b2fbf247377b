// A test that lacks a part, or is the wrong one. The right one is mostly like another that the sketch has.
import { type Code, type Name, numberIn } from '../code.ts';
import { after, before, type Edit, replacing, type Splice } from '../edit.ts';
import { child, isTested, isWritten, operatorOf, type Syntax } from '../syntax.ts';
import { SETTLING_TIMES } from './values.ts';

const OPPOSITES: Record<string, string> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};

/** The sketch's comparisons, each with its opposite, and its flags. One that calls a function may do something. */
function testsIn(code: Code): Map<string, Name[]> {
  const tests = new Map<string, Name[]>();
  for (const node of code.ofType('binary_expression')) {
    const [opposite, names] = [OPPOSITES[operatorOf(node)], code.namesIn(node)];
    if (
      !opposite ||
      node.text.includes('\n') ||
      names.some(({ role, scope }) => role === 'function' || scope?.type === 'for_statement')
    )
      continue;
    tests.set(node.text, names);
    tests.set(`${child(node, 'left')?.text} ${opposite} ${child(node, 'right')?.text}`, names);
  }
  for (const branch of code.ofType('case_statement')) {
    const [chosen, value] = [
      child(child(branch.parent?.parent, 'condition'), 'value'),
      child(branch, 'value'),
    ];
    if (chosen?.type === 'identifier' && value)
      tests.set(
        `${chosen.text} == ${value.text}`,
        [chosen, value].flatMap((each) => code.namesIn(each)),
      );
  }
  for (const name of code.names) {
    if (name.family === 'bool' && name.role === 'variable')
      for (const not of ['', '!']) tests.set(not + name.name, [name]);
  }
  return tests;
}

export function* conditions(code: Code): Iterable<Edit> {
  const tests = [...testsIn(code)];
  const visibleAt = (node: Syntax): typeof tests =>
    tests.filter(
      ([text, names]) =>
        !node.text.includes(text) && names.every((name) => code.isUsable(name, node)),
    );
  for (const statement of code.ofType('if_statement', 'for_statement', 'while_statement')) {
    const clause = child(statement, 'condition');
    const test = statement.type === 'for_statement' ? clause : child(clause, 'value');
    if (!test) continue;
    const isLoop = statement.type !== 'if_statement';
    const body = child(statement, 'consequence') ?? child(statement, 'body');
    const [own, set] = [code.namesIn(test), code.namesIn(body ?? test)];
    const next = child(child(statement, 'alternative')?.children.at(-1), 'condition');
    const cues = isLoop ? set : next ? code.namesIn(next) : [];
    for (const [text, names] of visibleAt(test)) {
      const isSet = names.some((name) => set.includes(name));
      // A flag that a loop sets, or that the `else` goes on to test, may have been meant to end it.
      const isCue = /^!?\w+$/.test(text) && names.some((name) => cues.includes(name));
      if (isLoop && !isCue) continue;
      if (names.some((name) => name.role === 'variable' && own.includes(name))) continue;
      const splice =
        operatorOf(test) === '||'
          ? replacing(test, `(${test.text}) && ${text}`)
          : after(test, ` && ${text}`);
      yield { splices: [splice], kind: 'logic', odds: isCue ? 4 : isSet ? 1.3 : 0.9 };
    }
  }
  for (const node of code.ofType('binary_expression')) {
    if (!/^[=!]=$/.test(operatorOf(node))) continue;
    const left = child(node, 'left')?.text;
    for (const [text] of visibleAt(node)) {
      if (text.startsWith(`${left} `) && isTested(node))
        yield { splices: [replacing(node, text)], kind: 'logic', odds: 1.3 };
      if (text.startsWith(`${left} == `) && operatorOf(node) === '==')
        yield { splices: [replacing(node, orAlso(node, text))], kind: 'logic', odds: 1.3 };
    }
  }
}

const orAlso = ({ text, parent }: Syntax, other: string): string =>
  parent && operatorOf(parent) === '&&' ? `(${text} || ${other})` : `${text} || ${other}`;

const isComparison = (node: Syntax): boolean =>
  node.type === 'binary_expression' && Object.hasOwn(OPPOSITES, operatorOf(node));

/** What reads well in mathematics or in words, and means something else here. */
export function* shorthands(code: Code): Iterable<Edit> {
  const change = (splice: Splice): Edit => ({ splices: [splice], kind: 'logic', odds: 200 });
  for (const node of code.ofType('binary_expression')) {
    const [left, right, operator] = [child(node, 'left'), child(node, 'right'), operatorOf(node)];
    if (!left || !right) continue;
    // `low < x < high`
    if (isComparison(node) && isComparison(left))
      yield change(after(left, ` && ${child(left, 'right')?.text}`));
    // `x == 1 || 2`
    const isFigure = /_literal$/.test(right.type) || code.resolve(right)?.role === 'constant';
    if (/^(\|\||&&)$/.test(operator) && isComparison(left) && isFigure)
      yield change(before(right, `${child(left, 'left')?.text} ${operatorOf(left)} `));
    // `buffer == "ON"` compares two addresses.
    if (
      /^[=!]=$/.test(operator) &&
      right.type === 'string_literal' &&
      /^char(\*|\[\])$/.test(code.resolve(left)?.family ?? '')
    )
      yield change(replacing(node, `strcmp(${left.text}, ${right.text}) ${operator} 0`));
  }
  // `sizeof` counts bytes.
  for (const node of code.ofType('sizeof_expression')) {
    const [array] = code.namesIn(node);
    if (
      array?.isArray &&
      array.family !== 'char[]' &&
      !/\[/.test(node.text) &&
      operatorOf(node.parent ?? node) !== '/' &&
      node.parent?.type !== 'argument_list'
    )
      yield { ...change(after(node, ` / sizeof(${array.name}[0])`)), odds: 50 };
  }
}

/** An `else` that takes every other case, where it was to begin only at a constant that nothing uses. */
export function* narrowings(code: Code): Iterable<Edit> {
  const unused = code.names.filter(
    ({ uses, value }) => numberIn(value?.text) !== undefined && uses.length === 0,
  );
  for (const statement of code.ofType('if_statement')) {
    const test = child(child(statement, 'condition'), 'value');
    const [keyword, body] = child(statement, 'alternative')?.children ?? [];
    const opposite = test && /^[<>]/.test(operatorOf(test)) && OPPOSITES[operatorOf(test)];
    if (!opposite || !keyword || body?.type === 'if_statement') continue;
    for (const { name } of unused) {
      const splices = [after(keyword, ` if (${child(test, 'left')?.text} ${opposite} ${name})`)];
      yield { splices, kind: 'logic', odds: 8 };
    }
  }
}

/** A time that is stored, and never read, was to be waited out before something. */
export function* waits(code: Code): Iterable<Edit> {
  const unread = code.names.filter(
    ({ role, family, uses }) =>
      role === 'variable' && family === 'long' && uses.length > 0 && uses.every(isWritten),
  );
  for (const statement of code.ofType('if_statement')) {
    const test = child(child(statement, 'condition'), 'value');
    if (!test || operatorOf(test) === '||') continue;
    for (const { name } of unread.filter((each) => code.isVisible(each, test)))
      for (const ms of SETTLING_TIMES)
        yield {
          splices: [after(test, ` && millis() - ${name} >= ${ms}`)],
          kind: 'logic',
          odds: 10,
        };
  }
}
