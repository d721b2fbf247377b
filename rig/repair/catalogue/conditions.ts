// A test that lacks a part, or is the wrong one. The right one is mostly like another that the sketch has.
import { type Code, type Name, numberIn } from '../code.ts';
import { after, type Edit, replacing } from '../edit.ts';
import { child, isTested, isWritten, type Syntax } from '../syntax.ts';
import { SETTLING_TIMES } from './values.ts';

const OPPOSITES: Record<string, string> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};

const operatorOf = (node: Syntax): string => child(node, 'operator')?.text ?? '';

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
  for (const statement of code.ofType('if_statement')) {
    const test = child(child(statement, 'condition'), 'value');
    if (!test) continue;
    const [own, set] = [code.namesIn(test), code.namesIn(child(statement, 'consequence') ?? test)];
    for (const [text, names] of visibleAt(test)) {
      if (names.some((name) => name.role === 'variable' && own.includes(name))) continue;
      const splice =
        operatorOf(test) === '||'
          ? replacing(test, `(${test.text}) && ${text}`)
          : after(test, ` && ${text}`);
      yield {
        splices: [splice],
        kind: 'logic',
        odds: names.some((name) => set.includes(name)) ? 1.3 : 0.9,
      };
    }
  }
  for (const node of code.ofType('binary_expression')) {
    if (!/^[=!]=$/.test(operatorOf(node)) || !isTested(node)) continue;
    const left = child(node, 'left')?.text;
    for (const [text] of visibleAt(node))
      if (text.startsWith(`${left} `))
        yield { splices: [replacing(node, text)], kind: 'logic', odds: 1.3 };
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
