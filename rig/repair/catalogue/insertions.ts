// Where a statement that was left out belongs.
import type { Code } from '../code.ts';
import type { Edit } from '../edit.ts';
import {
  above,
  argumentsOf,
  child,
  isBlock,
  isWritten,
  statementsOf,
  type Syntax,
} from '../syntax.ts';
import type { Hints } from './hints.ts';
import { missingStatements, type Statement, targetOf } from './missing-statements.ts';
import { endOf, inserting } from './statements.ts';

const callsOf = (code: Code, callee: RegExp): Syntax[] =>
  code.ofType('call_expression').filter((call) => callee.test(child(call, 'function')?.text ?? ''));

/** The end of a block, but ahead of its `break` or `return`. */
function lastPlaceIn(block: Syntax): Syntax | undefined {
  const last = statementsOf(block).at(-1);
  if (last?.type === 'case_statement' || (block.type === 'case_statement' && !last))
    return undefined;
  return last && /^(break|return|continue)_/.test(last.type) ? last : endOf(block);
}

/** Whether its block has more to do after it. */
const isGoneOnFrom = (statement: Syntax): boolean =>
  !child(statement, 'alternative') &&
  statementsOf(statement.parent ?? statement).some(({ start }) => start >= statement.end);

const waits = (statement?: Syntax): boolean =>
  /^(while|do)_statement$/.test(statement?.type ?? '') ||
  /\bdelay\s*\(/.test(statement?.text ?? '');

const mentions = (text: string, target = '\0'): boolean =>
  text.split(/[^\w.]+/).includes(target.replace('pin ', ''));

const RESET = /(=\s*(0|-1|false|"")|\.clear\(\))\s*;$/;

interface Block {
  node: Syntax;
  statements: Syntax[];
  /** The targets of its statements. */
  deeds: string[];
}

/** Of the other blocks that do one of the things that this one does, the largest share that have the statement. */
function companyOf(text: string, own: Block, blocks: Block[]): number {
  const shares = own.deeds.map((deed) => {
    const alike = blocks.filter((other) => other !== own && other.deeds.includes(deed));
    const having = alike.filter(({ statements }) => statements.some((each) => each.text === text));
    return having.length / (alike.length + 0.5);
  });
  return Math.max(0, ...shares);
}

/** How much likelier than elsewhere the statement is missing from this block. */
function fitOf({ text, sets }: Statement, block: Block, blocks: Block[], starts: string): number {
  const { node, statements, deeds } = block;
  const within = above(node, 'function_definition');
  const name = child(child(within, 'declarator'), 'declarator')?.text;
  const resets = statements.filter((each) => RESET.test(each.text)).length;
  const factors = [
    // A block that changes things is where another change is forgotten.
    deeds.length > 0 ? 1 : 0.4,
    mentions(child(node.parent, 'condition')?.text ?? '', sets) ? 3 : 1,
    mentions(within?.text ?? '', sets) ? 1.2 : 0.8,
    deeds.includes(sets ?? '') ? 0.7 : 1 + 4 * companyOf(text, block, blocks),
    // An output's level at the start is easily forgotten.
    name === 'setup' && node.parent === within && sets?.startsWith('pin ') ? 5 : 1,
    // Things are put back together, and where a start is made.
    RESET.test(text) ? 1 + Math.min(resets, 2) / 2 : 1,
    RESET.test(text) && node.parent === within && mentions(starts, name) ? 2 : 1,
  ];
  return factors.reduce((product, factor) => product * factor);
}

/** The places among a block's statements where it may go: each before `next`, or with the line that it `follows`. */
function* placesFor(
  { text, sets, names }: Statement,
  own: Syntax[],
  end: Syntax,
  code: Code,
): Iterable<{ next: Syntax; share: number; follows?: boolean }> {
  const afterWaits = own.filter((next, at) => next !== end && waits(own[at - 1]));
  for (const next of afterWaits) {
    // What was read before a wait is stale where it is used after it.
    const isStale =
      /= *\w+\(/.test(text) &&
      own.some((one) => one.start >= next.start && mentions(one.text, sets));
    yield { next, share: isStale ? 4 : 1 };
  }
  if (own.some((one) => one.text === text)) {
    if (afterWaits.length > 0) yield { next: end, share: 1 };
    return;
  }
  // People write it beside its like.
  const simple = own.filter(({ type }) => type === 'expression_statement');
  const like = simple.findLast((one) => RESET.test(text) && RESET.test(one.text)) ?? simple.at(-1);
  const beside = (like && own[own.indexOf(like) + 1]) ?? end;
  yield { next: beside, share: 1, follows: true };
  if (beside !== end) yield { next: end, share: 0.5 };
  const reader =
    own.find(
      (one) => mentions(one.text, sets) && names.every((name) => code.isUsable(name, one)),
    ) ?? own.find((one) => code.namesIn(one).some(({ role }) => role === 'function'));
  if (reader && reader.start < beside.start) yield { next: reader, share: 0.5 };
}

export function* insertions(code: Code, hints: Hints): Iterable<Edit> {
  const pool = missingStatements(code, hints);
  const starts = child(code.names.find(({ name }) => name === 'setup')?.declaration, 'body')?.text;
  const blocks = code.nodes
    .filter((node) => isBlock(node) && above(node, 'function_definition'))
    .map((node): Block => {
      const statements = statementsOf(node);
      return { node, statements, deeds: statements.flatMap((each) => targetOf(each) ?? []) };
    });
  for (const each of blocks) {
    const { node: block, statements: own } = each;
    const end = lastPlaceIn(block);
    if (!end) continue;
    for (const statement of pool) {
      const { text, names, odds, kind = 'missing-statement' } = statement;
      const fit = odds * fitOf(statement, each, blocks, starts ?? '');
      for (const { next, share, follows } of placesFor(statement, own, end, code)) {
        if (!names.every((name) => code.isUsable(name, next))) continue;
        const splices = [inserting(code, next, text, follows)];
        yield { splices, kind, odds: fit * share };
      }
    }
    if (
      block.parent?.type === 'if_statement' &&
      end.type === '}' &&
      /^void\b/.test(above(block, 'function_definition')?.text ?? '')
    )
      yield {
        splices: [inserting(code, end, 'return;')],
        kind: 'missing-statement',
        odds: isGoneOnFrom(block.parent) ? 6 : 1,
      };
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
