// A call on a library's object that was left out, or is the wrong one. Libraries agree on their names.
import type { Code } from '../code.ts';
import { type Edit, replacing } from '../edit.ts';
import { argumentsOf, child, isBlock, isInSetup, type Syntax } from '../syntax.ts';
import type { Hints } from './hints.ts';
import { wordsIn } from './names.ts';
import { following, inserting } from './statements.ts';

/** What is called once, before each use, and after it. */
const OPENING = ['begin()', 'init()', 'backlight()', 'setTextColor(1)'];
const PREPARING = ['clear()', 'clearDisplay()', 'setCursor(0, 0)', 'update()', 'tick()'];
const FINISHING = ['display()', 'show()', 'commit()'];
const CORE_METHODS = new Map([
  ['EEPROM', ['begin', 'commit']],
  ['Wire', ['begin']],
  ['SPI', ['begin']],
]);
const MOST_OTHERS = 4;
/** Each is looked for in every header. */
const MOST_OBJECTS = 20;

interface LibraryObject {
  name: string;
  /** The sketch's calls on it. */
  calls: Syntax[];
  /** The functions in the headers of its type and of that type's base. */
  methods: string[];
}

const fieldOf = (call: Syntax): Syntax | undefined => child(child(call, 'function'), 'field');
const methodOf = (call: Syntax): string => fieldOf(call)?.text ?? '';

function objectsIn(code: Code, { headers }: Hints): LibraryObject[] {
  const receiverOf = (call: Syntax): string => /^(\w+)\.\w+\s*\(/.exec(call.text)?.[1] ?? '';
  const calls = code.ofType('call_expression').filter(receiverOf);
  return [...new Set(calls.map(receiverOf))].slice(0, MOST_OBJECTS).map((name) => {
    // With names for its arguments, an object's declaration parses as a function's.
    const declarator = new RegExp(`^${name}\\b`);
    const declaration = code
      .ofType('declaration')
      .find((each) => declarator.test(child(each, 'declarator')?.text ?? ''));
    const type = child(declaration, 'type')?.text ?? name;
    const [, base = type] =
      new RegExp(`class ${/\w+/.exec(type)?.[0]} *: *public (\\w+)`).exec(headers.join()) ?? [];
    const own = /^(Serial\d?|String)$/.test(type)
      ? []
      : headers.filter((text) => text.includes(type) || text.includes(`class ${base} `));
    const declared = own.flatMap((text) => text.match(/\b[a-z]\w*(?= ?\()/g) ?? []);
    return {
      name,
      calls: calls.filter((call) => receiverOf(call) === name),
      methods: CORE_METHODS.get(name) ?? [...new Set(declared)],
    };
  });
}

/** The statements that hold a node, from the innermost out. */
function statementsAround(node: Syntax): Syntax[] {
  const { parent } = node;
  return parent ? [...(isBlock(parent) ? [node] : []), ...statementsAround(parent)] : [];
}

const adding = (code: Code, next: Syntax, text: string, odds: number, follows?: boolean): Edit => ({
  splices: [inserting(code, next, text, follows)],
  kind: 'missing-statement',
  odds,
});

const offered = ({ methods }: LibraryObject, texts: string[]): [method: string, text: string][] =>
  texts.flatMap((text) =>
    methods.flatMap((method): [string, string][] =>
      text.startsWith(`${method}(`) ? [[method, text]] : [],
    ),
  );

export function* openings(code: Code, hints: Hints): Iterable<Edit> {
  const setup = code.ofType('compound_statement').find(isInSetup);
  const texts = [
    ...OPENING,
    ...hints.sizes.map((size) => `begin(${size.join(', ')})`),
    ...hints.pins.map(({ number }) => `attach(${number})`),
  ];
  for (const object of objectsIn(code, hints)) {
    const first = object.calls.find(isInSetup);
    const holder = first && statementsAround(first).at(-1);
    const isBegun = first && /^(begin|init)$/.test(methodOf(first));
    const next = (isBegun ? following(holder) : holder) ?? setup?.children[1];
    for (const [method, text] of offered(object, object.name === 'EEPROM' ? ['begin(512)'] : texts))
      if (next && !object.calls.some((call) => methodOf(call) === method))
        yield adding(code, next, `${object.name}.${text};`, 30);
  }
}

/** Before the first of a block's calls on an object, and after the last. */
export function* framings(code: Code, hints: Hints): Iterable<Edit> {
  for (const object of objectsIn(code, hints)) {
    const calls = object.calls.filter((call) => !isInSetup(call));
    const holders = calls.flatMap(statementsAround);
    for (const block of new Set(holders.map(({ parent }) => parent))) {
      const own = holders.filter(({ parent }) => parent === block);
      const places = [
        [PREPARING, own[0]],
        [FINISHING, following(own.at(-1))],
      ] as const;
      const isBeside = own.some(({ type }) => type === 'expression_statement');
      for (const [texts, next] of places) {
        for (const [method, text] of offered(object, texts)) {
          const odds =
            (calls.some((call) => methodOf(call) === method) ? 4 : 30) * (isBeside ? 1 : 0.6);
          if (next) yield adding(code, next, `${object.name}.${text};`, odds, texts === FINISHING);
        }
      }
    }
  }
}

/** A display of text has no lines to end, and keeps the last digits of a longer number. */
export function* displayTexts(code: Code, hints: Hints): Iterable<Edit> {
  for (const { name, calls, methods } of objectsIn(code, hints)) {
    for (const call of methods.includes('setCursor') ? calls : []) {
      const [field, next] = [fieldOf(call), following(statementsAround(call)[0])];
      if (field?.text === 'println' && hints.sizes.length > 0)
        yield { splices: [replacing(field, 'print')], kind: 'text', odds: 100 };
      const isNumber = argumentsOf(call)[0]?.type !== 'string_literal';
      if (
        field?.text === 'print' &&
        next &&
        !isInSetup(call) &&
        !next.text.startsWith(`${name}.print`)
      )
        yield adding(code, next, `${name}.print("    ");`, isNumber ? 40 : 12, true);
    }
  }
}

/** Another of the library's methods, whose name differs in one word: `ping_cm` for `ping_in`. */
export function* otherMethods(code: Code, hints: Hints): Iterable<Edit> {
  for (const { calls, methods } of objectsIn(code, hints)) {
    for (const field of calls.flatMap((call) => fieldOf(call) ?? [])) {
      const own = wordsIn(field.text);
      const isNear = (other: string[]): boolean =>
        own.length > 1 &&
        other.length === own.length &&
        other.filter((word, at) => word !== own[at]).length === 1;
      const near = methods.filter((method) => isNear(wordsIn(method)));
      // Those that do another thing to the same object are fewer, and likelier.
      const isSameObject = (method: string): number =>
        Number(wordsIn(method).at(-1) === own.at(-1));
      for (const other of near
        .sort((a, b) => isSameObject(b) - isSameObject(a))
        .slice(0, MOST_OTHERS))
        yield { splices: [replacing(field, other)], kind: 'logic', odds: 5 };
    }
  }
}
