import type { Node } from 'web-tree-sitter';
import { withSyntax } from '../simulator/compiler/syntax.ts';
import type { TraceEvent } from '../trace/events.ts';
import { eventsOf } from '../trace/trace.ts';

interface Token {
  type: string;
  text: string;
  start: number;
}

const TOKEN_TYPES = [
  'comment',
  'string_literal',
  'raw_string_literal',
  'number_literal',
  'preproc_arg',
];

/** Comments, strings and numbers. The grammar leaves a macro's body as one piece, so that is parsed by itself. */
export async function tokensIn(text: string, offset = 0): Promise<Token[]> {
  const tokenOf = (node: Node): Token => ({
    type: node.type,
    text: node.text,
    start: offset + node.startIndex,
  });
  const tokens: Token[] = [];
  for (const token of await withSyntax(text, (root) =>
    root.descendantsOfType(TOKEN_TYPES).map(tokenOf),
  ))
    tokens.push(
      ...(token.type === 'preproc_arg' ? await tokensIn(token.text, token.start) : [token]),
    );
  return tokens;
}

/** The texts in a sketch that did not build, which is all that shows what it would have printed. */
export async function stringsIn(events: readonly TraceEvent[]): Promise<string[]> {
  if (eventsOf(events, 'build').every(({ status }) => status === 'built')) return [];
  const texts = eventsOf(events, 'source').flatMap(({ files }) => Object.values(files));
  const tokens = (await Promise.all(texts.map((text) => tokensIn(text)))).flat();
  return tokens.flatMap(({ type, text }) =>
    type.endsWith('string_literal') ? text.slice(text.indexOf('"') + 1, -1) : [],
  );
}
