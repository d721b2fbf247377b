// A statement that was left out. It is nearly always like one that the sketch has elsewhere.
import { type Code, isMember, type Name } from '../code.ts';
import type { Edit } from '../edit.ts';
import { above, argumentsOf, child, isBlock, statementsOf, type Syntax } from '../syntax.ts';
import { isWritten } from './names.ts';
import { endOf, inserting } from './statements.ts';

interface Statement {
  text: string;
  /** The sketch's own names that it needs. */
  names: Name[];
  /** The variable that it sets. */
  sets?: Name;
  odds: number;
}

const callsOf = (code: Code, callee: RegExp): Syntax[] =>
  code.ofType('call_expression').filter((call) => callee.test(child(call, 'function')?.text ?? ''));

/** Variables that the sketch reads, each with the values that it is likely to want. */
function* settings(code: Code): Iterable<Statement> {
  for (const name of code.names) {
    const { role, isArray, scope, family, value, uses, declaration } = name;
    if (
      role !== 'variable' ||
      isArray ||
      (scope && !isMember(name) && !/^static\b/.test(declaration.text))
    )
      continue;
    const others = code.names.filter(
      (other) =>
        other.role === 'variable' &&
        other !== name &&
        other.family === family &&
        other.name.length > 2,
    );
    const compared = others.filter((other) =>
      uses.some(
        ({ parent }) =>
          parent?.type === 'binary_expression' && other.uses.some((use) => use.parent === parent),
      ),
    );
    const values: string[] = {
      long: ['millis()'],
      bool: ['true', 'false'],
      int: [value?.text ?? '0', '0'],
      String: ['""'],
    }[family] ?? [value?.text ?? ''];
    const states = code.names.filter(
      (other) =>
        other.family.startsWith('enum') &&
        above(other.node, 'enum_specifier')?.text.includes(value?.text ?? '\0'),
    );
    const texts = [...values, ...states.map((state) => state.name)]
      .filter(Boolean)
      .map((text) => `${name.name} = ${text};`);
    const odds = uses.some(isWritten) ? 1.5 : 25;
    for (const text of [...texts, ...(family === 'int' ? [`${name.name}++;`] : [])])
      yield { text, names: [name], sets: name, odds };
    for (const other of compared)
      yield { text: `${name.name} = ${other.name};`, names: [name, other], sets: name, odds };
  }
}

function* copies(code: Code): Iterable<Statement> {
  for (const statement of code.ofType('expression_statement')) {
    const [expression] = statement.children;
    if (
      !expression ||
      statement.text.includes('\n') ||
      /^(pinMode|delay\w*|randomSeed|\w+\.(begin|print|write))\s*\(/.test(statement.text)
    )
      continue;
    const target = child(expression, 'left') ?? child(expression, 'argument');
    const names = code.namesIn(statement);
    yield { text: statement.text, names, sets: target && code.resolve(target), odds: 1 };
    // An output that is turned on and never off, or the reverse.
    const opposite = statement.text.replace(
      /^(digitalWrite.*, *)(HIGH|LOW)\b/,
      (_, call: string, level: string) => call + (level === 'HIGH' ? 'LOW' : 'HIGH'),
    );
    const isLacking = !code.files[statement.file]?.includes(opposite);
    if (isLacking) yield { text: opposite, names, odds: 8 };
  }
  for (const name of code.names) {
    const isIdle =
      name.family === 'void(0)' && name.uses.length === 0 && !/^(setup|loop)$/.test(name.name);
    if (isIdle) yield { text: `${name.name}();`, names: [name], odds: 25 };
  }
}

/** Where a statement can go: at the end of each block, but ahead of its `break` or `return`. */
function lastPlaceIn(block: Syntax): Syntax | undefined {
  const last = statementsOf(block).at(-1);
  if (last?.type === 'case_statement' || (block.type === 'case_statement' && !last))
    return undefined;
  return last && /^(break|return|continue)_/.test(last.type) ? last : endOf(block);
}

export function* insertions(code: Code): Iterable<Edit> {
  const pool = new Map<string, Statement>();
  for (const each of [...settings(code), ...copies(code)])
    if (each.odds > (pool.get(each.text)?.odds ?? 0)) pool.set(each.text, each);
  for (const block of code.nodes.filter(isBlock)) {
    const [place, own] = [lastPlaceIn(block), statementsOf(block)];
    if (!place || !above(block, 'function_definition')) continue;
    const tested = block.parent && child(block.parent, 'condition');
    const guards = tested ? code.namesIn(tested) : [];
    const simple = own.filter(({ type }) => type === 'expression_statement');
    // A block that sets some variables is where another is forgotten.
    const weight = simple.some(({ text }) => text.includes('=')) ? 1 : 0.4;
    for (const { text, names, sets, odds } of pool.values()) {
      if (
        simple.some((each) => each.text === text) ||
        !names.every((name) => code.isVisible(name, place))
      )
        continue;
      const isGuard = sets !== undefined && guards.includes(sets);
      yield {
        splices: [inserting(code, place, text)],
        kind: 'missing-statement',
        odds: odds * weight * (isGuard ? 4 : 1),
      };
    }
    if (
      block.parent?.type === 'if_statement' &&
      place.type === '}' &&
      /^void\b/.test(above(block, 'function_definition')?.text ?? '')
    )
      yield { splices: [inserting(code, place, 'return;')], kind: 'missing-statement', odds: 2.5 };
  }
}

/** A loop that tests a counter, and never moves it. */
export function* counters(code: Code): Iterable<Edit> {
  for (const loop of code.ofType('while_statement')) {
    const [test, body] = [child(loop, 'condition'), child(loop, 'body')];
    const place = body?.type === 'compound_statement' ? endOf(body) : undefined;
    if (!test || !place) continue;
    for (const { name, role, family, uses } of code.namesIn(test)) {
      const isMoved = uses.some(
        (use) =>
          isWritten(use) && use.file === loop.file && use.start > loop.start && use.end < loop.end,
      );
      if (
        role !== 'variable' ||
        !['int', 'long'].includes(family) ||
        isMoved ||
        test.text.includes('millis')
      )
        continue;
      for (const step of ['++', '--'])
        yield {
          splices: [inserting(code, place, `${name}${step};`)],
          kind: 'missing-statement',
          odds: test.text.includes(step === '++' ? '<' : '>') ? 100 : 10,
        };
    }
  }
}

/** A pin that is used with no mode, and a port that is printed on and never begun. */
export function* setUp(code: Code, { figures }: { figures: number[] }): Iterable<Edit> {
  const body = child(code.names.find(({ name }) => name === 'setup')?.declaration, 'body');
  const first = body?.children[1];
  if (!first) return;
  const moded = callsOf(code, /^pinMode$/).map((call) => argumentsOf(call)[0]?.text);
  const lacking = (callee: RegExp, mode: string): string[] =>
    callsOf(code, callee).flatMap((call) => {
      const [pin] = argumentsOf(call);
      const isGlobal = pin && code.namesIn(pin).every(({ scope }) => !scope);
      return isGlobal && !moded.includes(pin.text) ? `pinMode(${pin.text}, ${mode});` : [];
    });
  const ports = callsOf(code, /^Serial1?\.print/).map(({ text }) => text.split('.')[0]);
  const begun = callsOf(code, /^Serial1?\.begin$/).map(({ text }) => text.split('.')[0]);
  const rates = figures.filter((figure) => figure >= 9600 && figure % 1200 === 0);
  const groups = [
    lacking(/^digitalWrite$/, 'OUTPUT'),
    lacking(/^digitalRead$/, 'INPUT_PULLUP'),
    ports.flatMap((port) =>
      begun.includes(port) ? [] : rates.map((rate) => `${port}.begin(${rate});`),
    ),
  ].map((texts) => [...new Set(texts)]);
  for (const text of new Set(groups.flatMap((texts) => [...texts, texts.join(' ')]))) {
    if (text) yield { splices: [inserting(code, first, text)], kind: 'set-up', odds: 30 };
  }
}
