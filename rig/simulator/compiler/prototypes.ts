import type { Node } from 'web-tree-sitter';
import { bareCode, blank } from '../../upload/source-text.ts';
import { withSyntax } from './syntax.ts';

export interface Prototypes {
  /** They go before this row of the text, counted from 0. */
  beforeRow: number;
  list: { text: string; row: number }[];
}

/** The `name(parameters)` of a free function, inside any `*` or `&` of its result. */
function signatureOf(node: Node): { name: string; parameters: Node } | undefined {
  let declarator = node.childForFieldName('declarator');
  while (declarator && /^(pointer|reference)_declarator$/.test(declarator.type)) {
    declarator = declarator.lastNamedChild;
  }
  if (declarator?.type !== 'function_declarator') return undefined;
  const name = declarator.childForFieldName('declarator');
  const parameters = declarator.childForFieldName('parameters');
  const isFree = name?.type === 'identifier' || name?.type === 'operator_name';
  return isFree && parameters ? { name: name.text, parameters } : undefined;
}

/** What lies inside `template <...>` or `extern "C"`. */
function unwrapped(node: Node): Node {
  const wraps = node.type === 'template_declaration' || node.type === 'linkage_specification';
  return wraps && node.lastNamedChild ? unwrapped(node.lastNamedChild) : node;
}

function find(root: Node, text: string): Prototypes | undefined {
  const nodes = root.namedChildren;
  const declared = new Set<string>();
  const defined: { node: Node; name: string; key: string; head: string }[] = [];
  for (const node of nodes) {
    const inner = unwrapped(node);
    const signature = inner.childForFieldName('type') && signatureOf(inner);
    if (!signature) continue;
    const key = signature.name + signature.parameters.text.replace(/\s/g, '');
    const body = inner.type === 'function_definition' && inner.childForFieldName('body');
    if (body) {
      const head = node.text.slice(0, body.startIndex - node.startIndex).trim();
      defined.push({ node, name: signature.name, key, head });
    } else {
      declared.add(key);
    }
  }
  const first = defined[0]?.node;
  if (!first) return undefined;

  // A global such as `Task task(blink)` or `{&blink}` needs the prototypes before it.
  const names = new Set(defined.map(({ name }) => name));
  const pointsToFunction = (node: Node): boolean =>
    /^(declaration|expression_statement)$/.test(node.type) &&
    [...text.slice(node.startIndex, node.endIndex).matchAll(/&(\w+)|\((\w+)\)/g)].some(([, a, b]) =>
      names.has(a ?? b ?? ''),
    );
  const anchor = nodes.find((node) => node.startIndex < first.startIndex && pointsToFunction(node));
  return {
    beforeRow: (anchor ?? first).startPosition.row,
    list: defined
      // A default argument may be stated only once.
      .filter(({ key, head }) => !declared.has(key) && !head.includes('='))
      .map(({ node, head }) => ({ text: `${head};`, row: node.startPosition.row })),
  };
}

/** Blanks all that is inside braces, so that no mistake or oddity there can hide a function. */
export function withoutBodies(text: string): string {
  let depth = 0;
  return bareCode(text).replace(/[{}]|[^{}]+/g, (part, at: number) => {
    if (part === '}') depth = Math.max(0, depth - 1);
    const kept = depth === 0 ? text.slice(at, at + part.length) : blank(part);
    if (part === '{') depth++;
    return kept;
  });
}

/** The prototypes that arduino-cli would generate for preprocessed tabs, and where. */
export function findPrototypes(text: string): Promise<Prototypes | undefined> {
  return withSyntax(withoutBodies(text), (root) => find(root, text));
}
