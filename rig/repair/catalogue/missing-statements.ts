// The statements that a sketch may have left out. Each is like one that it has elsewhere, or undoes one.
import type { RepairKind } from '../../trace/repair.ts';
import { bareValue, type Code, isMember, type Name, numberIn } from '../code.ts';
import { above, child, isInSetup, isWritten, type Syntax } from '../syntax.ts';
import type { Hints } from './hints.ts';
import { withOtherLevel } from './statements.ts';

export interface Statement {
  text: string;
  /** The sketch's own names that it needs. */
  names: Name[];
  /** What it sets, as `targetOf` spells it. */
  sets?: string;
  odds: number;
  kind?: RepairKind;
}

/** What a statement changes: a variable, a field or a pin; or else the function that it calls. */
export function targetOf({ type, children: [expression] }: Syntax): string | undefined {
  if (type !== 'expression_statement' || !expression) return undefined;
  if (/^Serial1?\./.test(expression.text)) return undefined;
  const target = child(expression, 'left') ?? child(expression, 'argument');
  const pin = /^(?:digital|analog)Write\s*\(([^,]+),/.exec(expression.text)?.[1];
  return target?.text ?? (pin ? `pin ${pin}` : child(expression, 'function')?.text);
}

/** Each variable that outlasts a call, each flag in a table, and each field, as it is written. */
function* lasting(code: Code): Iterable<{ text: string; name: Name; names: Name[] }> {
  for (const name of code.names) {
    const { role, isArray, scope, declaration } = name;
    if (role !== 'variable' || isArray) continue;
    if (!scope || isMember(name) || /^static\b/.test(declaration.text))
      yield { text: name.name, name, names: [name] };
  }
  for (const node of code.ofType('subscript_expression').filter(isWritten)) {
    const [array, ...indices] = code.namesIn(node);
    if (array?.family === 'bool[]' && !array.scope)
      yield {
        text: node.text,
        name: { ...array, family: 'bool', value: undefined },
        names: [array, ...indices],
      };
  }
  for (const node of code.ofType('field_expression')) {
    const name = code.names.find(
      (each) => isMember(each) && each.name === child(node, 'field')?.text,
    );
    if (name?.role === 'variable' && !name.isArray)
      yield { text: node.text, name, names: code.namesIn(node) };
  }
}

const EMPTY: Record<string, string> = { int: '0', long: '0', bool: 'false', String: '""' };

function* settings(code: Code): Iterable<Statement> {
  const writes = code
    .ofType('assignment_expression', 'update_expression')
    .filter((node) => !isInSetup(node));
  for (const { text: sets, name, names } of lasting(code)) {
    const { family, value, uses } = name;
    const own = writes.filter(
      (node) => (child(node, 'left') ?? child(node, 'argument'))?.text === sets,
    );
    const stored = own.flatMap((node) =>
      child(node, 'operator')?.text === '=' ? (child(node, 'right')?.text ?? []) : [],
    );
    const first = value?.text ?? EMPTY[family];
    const setting = (text: string, odds: number): Statement => ({
      text: `${sets} = ${text};`,
      names,
      sets,
      odds: own.length === 0 ? odds * 16 : odds,
    });
    // What is only ever counted up, or set to one value, was meant to be put back.
    const isOneWay = stored.every(
      (text) => text !== first && text === stored[0] && /^\w+$/.test(text),
    );
    if (first && own.length > 0) yield setting(first, isOneWay ? 8 : family === 'long' ? 0.5 : 1.5);
    if (
      /\b(vector|deque|list)\b/.test(family) &&
      !code.ofType('call_expression').some(({ text }) => text === `${sets}.clear()`)
    )
      yield { text: `${sets}.clear();`, names, sets, odds: 8 };
    const states = code.names.filter(
      (other) =>
        other.family.startsWith('enum') &&
        above(other.node, 'enum_specifier')?.text.includes(value?.text ?? '\0'),
    );
    const compared = code.names.filter(
      (other) =>
        other.role === 'variable' &&
        other !== name &&
        other.family === family &&
        uses.some(
          ({ parent }) =>
            /^[=!]=$/.test(child(parent, 'operator')?.text ?? '') &&
            other.uses.some((use) => use.parent === parent),
        ),
    );
    const isNeverSet =
      family === 'bool' && own.length > 0 && stored.every((text) => text === first);
    const values =
      { long: own.length === 0 ? ['millis()'] : [], bool: ['true', 'false'], int: ['0'] }[family] ??
      [];
    for (const text of [...values, ...states.map((state) => state.name)])
      if (text !== first) yield setting(text, isNeverSet ? 8 : 1.5);
    for (const other of compared) yield { ...setting(other.name, 1.5), names: [...names, other] };
    if (family === 'int') yield { ...setting('', 0.7), text: `${sets}++;` };
  }
}

const IS_CLOCK = /^(millis|micros)\s*\(\)$/;

/** The names in each comparison with a time that a check missed. One of them is that time's start. */
function timersIn(code: Code, { missed }: Hints): Set<Name> {
  const isMissed = (ms = NaN): boolean =>
    missed.some(({ limits: { min = NaN, max = NaN } }) => min <= ms && ms <= max);
  const tests = code.ofType('binary_expression').filter((node) => {
    const limit = child(node, 'right');
    const ms = limit && numberIn(bareValue(code.resolve(limit)?.value) ?? limit.text);
    return /^[<>]=?$/.test(child(node, 'operator')?.text ?? '') && isMissed(ms);
  });
  return new Set(tests.flatMap((node) => code.namesIn(node)));
}

function* copies(code: Code, hints: Hints): Iterable<Statement> {
  const timers = timersIn(code, hints);
  const clocks = code.names.filter(({ value }) => IS_CLOCK.test(value?.text ?? ''));
  for (const statement of code.ofType('expression_statement')) {
    const { text, file, children } = statement;
    const isOnce = /^(pinMode|delay\w*|randomSeed|\w+\.(begin|print|write))\s*\(/.test(text);
    if (isOnce || text === ';' || text.includes('\n')) continue;
    const [names, sets] = [code.namesIn(statement), targetOf(statement)];
    const right = child(children[0], 'right')?.text ?? '';
    const isStamp = IS_CLOCK.test(right) || clocks.some(({ name }) => name === right);
    const stampOdds = names[0] && timers.has(names[0]) ? 8 : 2;
    yield { text, names, sets, odds: isStamp ? stampOdds : 1 };
    if (isStamp && !IS_CLOCK.test(right))
      yield { text: `${sets} = millis();`, names: names.slice(0, 1), sets, odds: 0.45 * stampOdds };
    const sounded = /^tone\s*\(([^,]+),/.exec(text)?.[1];
    if (sounded) yield { text: `noTone(${sounded});`, names: names.slice(0, 1), sets, odds: 4 };
    // An output that is turned on and never off, or the reverse.
    const opposite = withOtherLevel(text);
    if (!code.files[file]?.includes(opposite)) yield { text: opposite, names, sets, odds: 8 };
  }
  for (const name of code.names) {
    const { family, uses, value } = name;
    if (family === 'void(0)' && uses.length === 0 && !/^(setup|loop)$/.test(name.name))
      yield { text: `${name.name}();`, names: [name], odds: 25 };
    // What was read once may have to be read again.
    if (
      name.role === 'variable' &&
      name.scope &&
      value?.type === 'call_expression' &&
      !IS_CLOCK.test(value.text)
    )
      yield {
        text: `${name.name} = ${value.text};`,
        names: [name, ...code.namesIn(value)],
        sets: name.name,
        odds: 1,
      };
  }
}

/** A text that is built one character at a time, and never ended. */
function* terminators(code: Code): Iterable<Statement> {
  for (const name of code.names.filter(({ family }) => family === 'char[]')) {
    const elements = name.uses.flatMap(({ parent }) =>
      parent?.type === 'subscript_expression' && isWritten(parent) ? parent : [],
    );
    const isEnded = elements.some(({ parent }) =>
      /^('\\0'|0)$/.test(child(parent, 'right')?.text ?? ''),
    );
    for (const count of isEnded ? [] : elements.flatMap((each) => code.namesIn(each).slice(1)))
      yield {
        text: `${name.name}[${count.name}] = '\\0';`,
        names: [name, count],
        sets: name.name,
        odds: 30,
      };
  }
}

/** A line that was typed may end in CR LF. */
function* carriageReturns(code: Code): Iterable<Statement> {
  const source = Object.values(code.files).join('\n');
  if (!/Serial1?\.read/.test(source) || /'\\r'|\.trim\b/.test(source)) return;
  for (const name of code.names.filter(({ role }) => role === 'variable')) {
    const own = { names: [name], sets: name.name, odds: 6 };
    if (name.family === 'String') yield { ...own, text: `${name.name}.trim();` };
    if (!/^Serial1?\.read\(/.test(name.value?.text ?? '')) continue;
    const leave = above(name.node, 'while_statement') ? 'continue' : 'return';
    yield { ...own, text: `if (${name.name} == '\\r') ${leave};` };
  }
}

/** The assignment's lines of which the sketch has no trace. */
function* lines(code: Code, { texts }: Hints): Iterable<Statement> {
  const source = Object.values(code.files).join('\n');
  const ports = new Set(source.match(/\bSerial1?(?=\.(print|begin))/g));
  for (const text of new Set(texts)) {
    if (/[{}]/.test(text) || source.toLowerCase().includes(`"${text.toLowerCase()}`)) continue;
    for (const port of ports)
      yield {
        text: `${port}.println(${JSON.stringify(text)});`,
        names: [],
        odds: 8,
        kind: 'missing-line',
      };
  }
}

export function missingStatements(code: Code, hints: Hints): Statement[] {
  const pool = new Map<string, Statement>();
  for (const each of [
    ...settings(code),
    ...copies(code, hints),
    ...terminators(code),
    ...carriageReturns(code),
    ...lines(code, hints),
  ])
    if (each.odds > (pool.get(each.text)?.odds ?? 0)) pool.set(each.text, each);
  return [...pool.values()];
}
