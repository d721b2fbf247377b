// A statement too many, or in the wrong place.
import type { Code } from '../code.ts';
import { after, before, type Edit, NEW_LINE, replacing, type Splice } from '../edit.ts';
import {
  above,
  child,
  isBlock,
  isInSetup,
  isStatement,
  statementsOf,
  type Syntax,
  within,
} from '../syntax.ts';

const LEAVES = ['break_statement', 'return_statement', 'continue_statement'];
const SIMPLE = ['expression_statement', ...LEAVES];

/**
 * A new statement, as a line of its own where the one that it comes before starts a line. At a block's
 * end it goes with the last statement's line, which says more than a brace's.
 */
export function inserting(
  code: Code,
  next: Syntax,
  text: string,
  isEnd = ['}', 'case_statement', ...LEAVES].includes(next.type),
): Splice {
  const indent = code.indentOf(next);
  const source = code.files[next.file] ?? '';
  const siblings = next.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(next) - 1];
  const last = previous?.type === 'case_statement' ? previous.children.at(-1) : previous;
  if (isEnd && last && isStatement(last) && /^[ \t\r]*\n/.test(source.slice(last.end, next.start)))
    return after(last, `${NEW_LINE}${code.indentOf(last)}${text}`);
  const startsLine = source.lastIndexOf('\n', next.start - 1) + 1 + indent.length === next.start;
  const isOutdented = next.type === '}' || next.type === 'case_statement';
  return before(
    next,
    startsLine ? `${isOutdented ? '  ' : ''}${text}${NEW_LINE}${indent}` : `${text} `,
  );
}

/** What follows a block's last statement: its brace, or the next `case`. */
export function endOf(block: Syntax): Syntax | undefined {
  if (block.type === 'compound_statement') return block.children.at(-1);
  const siblings = block.parent?.children ?? [];
  return siblings[siblings.indexOf(block) + 1];
}

export function following(statement: Syntax | undefined): Syntax | undefined {
  const block = statement?.parent;
  return block && (block.children[block.children.indexOf(statement) + 1] ?? endOf(block));
}

const bodyOf = (node: Syntax): Syntax | undefined =>
  node.type === 'else_clause'
    ? node.children.at(-1)
    : (child(node, 'consequence') ?? child(node, 'body'));

function leaves(statement: Syntax | undefined): boolean {
  if (statement?.type === 'compound_statement') return leaves(statementsOf(statement).at(-1));
  return LEAVES.includes(statement?.type ?? '');
}

export function* punctuation(code: Code): Iterable<Edit> {
  for (const node of code.ofType(
    'if_statement',
    'while_statement',
    'for_statement',
    'else_clause',
  )) {
    const body = bodyOf(node);
    let whole = node;
    while (whole.parent && !isBlock(whole.parent)) whole = whole.parent;
    const later = whole.parent
      ? statementsOf(whole.parent).filter(({ start }) => start >= whole.end)
      : [];
    if (!body || body.type === 'compound_statement' || body.end !== whole.end) continue;
    if (body.text === ';') {
      const isMeant = node.type === 'while_statement' && later[0]?.type !== 'compound_statement';
      yield { splices: [replacing(body, '')], kind: 'stray-semicolon', odds: isMeant ? 3 : 200 };
      continue;
    }
    // On one line with its block's own start, what follows an `if` is not meant to belong to it.
    const isIndented = (each: Syntax): boolean =>
      each.line === body.line
        ? whole.parent?.line !== whole.line
        : code.indentOf(each).length > code.indentOf(node).length;
    const outside = later.findIndex((each) => !isIndented(each));
    const last = later[(outside < 0 ? later.length : outside) - 1];
    if (last)
      yield { splices: [after(last, ' }'), before(body, '{ ')], kind: 'missing-braces', odds: 200 };
  }
  for (const branch of code.ofType('case_statement')) {
    const [last, next] = [statementsOf(branch).at(-1), endOf(branch)];
    if (!last || leaves(last) || next?.type !== 'case_statement') continue;
    yield { splices: [inserting(code, next, 'break;')], kind: 'missing-break', odds: 200 };
  }
  for (const statement of code.ofType('expression_statement')) {
    const [only] = statement.children;
    if (only?.type === 'identifier' && code.resolve(only)?.role === 'function')
      yield { splices: [after(only, '()')], kind: 'logic', odds: 200 };
  }
}

export function* branches(code: Code): Iterable<Edit> {
  for (const node of code.ofType('if_statement', 'while_statement')) {
    const [keyword] = node.children;
    const siblings = node.parent && isBlock(node.parent) ? statementsOf(node.parent) : [];
    const previous = siblings[siblings.indexOf(node) - 1];
    if (!keyword) continue;
    if (keyword.text === 'while')
      yield { splices: [replacing(keyword, 'if')], kind: 'logic', odds: 5 };
    else if (
      previous?.type === 'if_statement' &&
      !/\belse\s*\{[^]*\}$/.test(child(previous, 'alternative')?.text ?? '')
    )
      yield { splices: [before(node, 'else ')], kind: 'logic', odds: 3 };
    const [word] = node.parent?.type === 'else_clause' ? node.parent.children : [];
    if (word)
      yield { splices: [replacing({ ...word, end: node.start }, '')], kind: 'logic', odds: 1 };
  }
}

/** The call with the other level, if it writes one to a pin. */
export function withOtherLevel(text: string): string {
  return text.replace(
    /^(digitalWrite.*, *)(HIGH|LOW)\b/,
    (_, call: string, level: string) => call + (level === 'HIGH' ? 'LOW' : 'HIGH'),
  );
}

/** An `if` that switches an output one way, where nothing switches it back. */
export function* otherwise(code: Code): Iterable<Edit> {
  for (const node of code.ofType('if_statement')) {
    const body = child(node, 'consequence');
    const [only, second] = body && isBlock(body) ? statementsOf(body) : [body];
    const opposite = withOtherLevel(only?.text ?? '');
    if (!body || second || opposite === only?.text || !opposite || child(node, 'alternative'))
      continue;
    const odds = code.files[node.file]?.includes(opposite) ? 10 : 200;
    yield { splices: [after(node, ` else { ${opposite} }`)], kind: 'missing-statement', odds };
  }
}

export function* removals(code: Code): Iterable<Edit> {
  for (const statement of code.ofType(...SIMPLE, 'while_statement')) {
    const { parent, text } = statement;
    if (!parent || text === ';' || (parent.type === 'case_statement' && text === 'break;'))
      continue;
    const isWait = /^(delay\w*|while)\s*\(/.test(text);
    const splices = [replacing(statement, isBlock(parent) ? '' : '{}')];
    // To take a delay out is to make its time 0.
    const kind = text.startsWith('delay') && isWait ? 'constant' : 'extra-statement';
    // The same seed before each draw gives the same draw.
    const isReseeded = /^(randomSeed|srand)\s*\(\d+\)/.test(text) && !isInSetup(statement);
    yield { splices, kind, odds: isReseeded ? 100 : isWait ? 25 : 3, removes: true };
  }
}

/** A loop that ends in a `return` never goes round. */
export function* earlyReturns(code: Code): Iterable<Edit> {
  for (const loop of code.ofType('for_statement', 'while_statement')) {
    const body = child(loop, 'body');
    const last = body && statementsOf(body).at(-1);
    if (!last) continue;
    const otherwise = child(last, 'alternative');
    const [only, second] = otherwise
      ? within(otherwise).filter(({ type }) => SIMPLE.includes(type))
      : [last];
    if (!only || second || only.type !== 'return_statement') continue;
    const splices = [
      replacing(otherwise ?? last, ''),
      after(loop, `${NEW_LINE}${code.indentOf(loop)}${only.text}`),
    ];
    yield { splices, kind: 'logic', odds: otherwise ? 30 : 200 };
  }
}

/** A statement goes past its neighbour, into the block before it, or out of its own. */
export function* moves(code: Code): Iterable<Edit> {
  for (const statement of code.ofType('expression_statement')) {
    const block = statement.parent;
    if (!block || !isBlock(block) || statement.text.includes('\n')) continue;
    const siblings = statementsOf(block);
    const at = siblings.indexOf(statement);
    const [previous, next] = [siblings[at - 1], siblings[at + 1]];
    const inner = [previous, next].map((each) => each && bodyOf(each));
    const outer =
      block.parent && !child(block.parent, 'declarator')
        ? above(block, 'compound_statement', 'case_statement')
        : undefined;
    const around = outer ? statementsOf(outer) : [];
    const own = around.findIndex(({ start, end }) => start <= block.start && block.end <= end);
    const names = code.namesIn(statement);
    const targets = [
      previous?.type === 'declaration' ? undefined : previous,
      next && !leaves(next) && next.type !== 'expression_statement'
        ? (siblings[at + 2] ?? endOf(block))
        : undefined,
      ...inner.map((body) => (body?.type === 'compound_statement' ? endOf(body) : undefined)),
      at === 0 ? around[own] : undefined,
      !next && outer ? (around[own + 1] ?? endOf(outer)) : undefined,
    ];
    // A value that is stored too soon goes after the first or the last statement that reads the one before it.
    const set = child(statement.children[0], 'left') ?? child(statement.children[0], 'argument');
    const stored = set && code.resolve(set);
    const readers = siblings
      .slice(at + 1)
      .filter((each) => stored && !leaves(each) && code.namesIn(each).includes(stored));
    const later = [readers[0], readers.at(-1)].map(
      (reader) => reader && (siblings[siblings.indexOf(reader) + 1] ?? endOf(block)),
    );
    const last =
      /^(digital|analog)Write\b/.test(statement.text) && next && !leaves(siblings.at(-1))
        ? endOf(block)
        : undefined;
    for (const target of [...later, ...targets, last]) {
      if (target && names.every((name) => code.isVisible(name, target)))
        yield {
          splices: [replacing(statement, ''), inserting(code, target, statement.text)],
          kind: 'logic',
          odds: later.includes(target) ? 5 : 1.8,
        };
    }
  }
}
