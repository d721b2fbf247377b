import type { Node } from 'web-tree-sitter';
import type { Diagnostic } from './diagnostics.ts';
import { withSyntax } from './syntax.ts';

const REFUSAL = 'variable-sized object may not be initialized';

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** `int a[n] = {1, 2};` becomes `int a[n]; __sim::fill(a, sizeof a, {1, 2});`. */
function editFor(declarator: Node): Edit | undefined {
  const [array, value] = ['declarator', 'value'].map((name) => declarator.childForFieldName(name));
  const isLast = declarator.nextSibling?.type === ';';
  if (!isLast || !array || !value || !array.text.endsWith(']')) return undefined;
  const name = array.descendantsOfType('identifier')[0]?.text;
  const between = '\n'.repeat(value.startPosition.row - array.endPosition.row);
  const text = `;${between} __sim::fill(${name}, sizeof ${name}, ${value.text})`;
  return { start: array.endIndex, end: value.endIndex, text };
}

/**
 * gcc lets an array of variable length have an initialiser, and clang does not. Returns the files
 * with those that clang refused rewritten, or undefined if there are none.
 */
export async function withArraysFilled(
  files: Record<string, string>,
  errors: readonly Diagnostic[],
): Promise<Record<string, string> | undefined> {
  const refused = errors.filter(({ message }) => message.startsWith(REFUSAL));
  let changed: Record<string, string> | undefined;
  for (const [path, original] of Object.entries(files)) {
    const lines = refused.filter(({ file }) => file === path).map(({ line }) => line);
    if (lines.length === 0) continue;
    const edits = await withSyntax(original, (root) =>
      root
        .descendantsOfType('init_declarator')
        .filter((node) => lines.includes(node.startPosition.row + 1))
        .flatMap((node) => editFor(node) ?? []),
    );
    const text = edits.reduceRight(
      (whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end),
      original,
    );
    if (text !== original) changed = { ...files, ...changed, [path]: text };
  }
  return changed;
}
