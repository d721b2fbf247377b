// A sketch's syntax trees, as plain objects that outlast the parser's own.
import type { TreeCursor } from 'web-tree-sitter';
import { withSyntax } from '../simulator/compiler/syntax.ts';

export interface Syntax {
  file: string;
  type: string;
  /** The role that it has in its parent, such as `condition`. */
  field?: string;
  start: number;
  end: number;
  /** From 1. */
  line: number;
  text: string;
  parent?: Syntax;
  /** Its tokens too, and no comments. */
  children: Syntax[];
}

/** Deeper than anyone writes, and shallow enough for the stack. */
const DEEPEST = 200;

function copy(
  cursor: TreeCursor,
  file: string,
  source: string,
  depth: number,
  parent?: Syntax,
): Syntax {
  const { nodeType: type, startIndex: start, endIndex: end, currentFieldName } = cursor;
  const [line, text] = [cursor.startPosition.row + 1, source.slice(start, end)];
  const field = currentFieldName ?? undefined;
  const node: Syntax = { file, type, field, start, end, line, text, parent, children: [] };
  if (type === 'string_literal' || depth > DEEPEST || !cursor.gotoFirstChild()) return node;
  do {
    if (cursor.nodeType !== 'comment')
      node.children.push(copy(cursor, file, source, depth + 1, node));
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

export function parse(file: string, text: string): Promise<Syntax> {
  return withSyntax(text, (root) => {
    const cursor = root.walk();
    const tree = copy(cursor, file, text, 0);
    cursor.delete();
    return tree;
  });
}

/** The node and all below it, in the order of the text. */
export function within(node: Syntax, found: Syntax[] = []): Syntax[] {
  found.push(node);
  for (const each of node.children) within(each, found);
  return found;
}

export const child = (node: Syntax | undefined, field: string): Syntax | undefined =>
  node?.children.find((each) => each.field === field);

export const operatorOf = (node: Syntax | undefined): string => child(node, 'operator')?.text ?? '';

export function above(node: Syntax, ...types: string[]): Syntax | undefined {
  let at = node.parent;
  while (at && !types.includes(at.type)) at = at.parent;
  return at;
}

export const isInSetup = (node: Syntax): boolean =>
  /^\w+\s+setup\b/.test(above(node, 'function_definition')?.text ?? '');

export const isStatement = ({ type }: Syntax): boolean =>
  type.endsWith('_statement') || type === 'declaration' || type === 'for_range_loop';

/** The statements of a block, or of a `case`. */
export const statementsOf = (block: Syntax): Syntax[] => block.children.filter(isStatement);

export const isBlock = ({ type }: Syntax): boolean =>
  type === 'compound_statement' || type === 'case_statement';

/** Whether the node is, or is a logical part of, what an `if` or a loop tests. */
export function isTested(node: Syntax): boolean {
  const { parent, field } = node;
  if (!parent || parent.type === 'switch_statement') return false;
  if (field === 'condition') return true;
  const isLogic = /^(&&|\|\||!|and|or|not)$/.test(child(parent, 'operator')?.text ?? '');
  const isPassedOn = ['parenthesized_expression', 'condition_clause'].includes(parent.type);
  return (
    (isLogic || isPassedOn) &&
    node.children.length + Number(node.type === 'identifier') > 0 &&
    isTested(parent)
  );
}

export const argumentsOf = (call: Syntax): Syntax[] =>
  child(call, 'arguments')?.children.filter(({ type }) => !/^[(),]$/.test(type)) ?? [];

export const isWritten = ({ parent, field }: Syntax): boolean =>
  (parent?.type === 'assignment_expression' && field === 'left') ||
  parent?.type === 'update_expression';
