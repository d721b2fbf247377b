import { Language, type Node, Parser } from 'web-tree-sitter';
import { host } from '../../common/host.ts';

let parser: Promise<Parser> | undefined;

async function loadParser(): Promise<Parser> {
  await Parser.init();
  const grammar = host.locate('tree-sitter-cpp/tree-sitter-cpp.wasm');
  return new Parser().setLanguage(await Language.load(grammar));
}

/** Gets the parser ready, as while the compiler starts. */
export function startParser(): Promise<Parser> {
  return (parser ??= loadParser());
}

/** Lends out the syntax tree of a C++ text. Its nodes are valid only during the call. */
export async function withSyntax<Result>(
  text: string,
  use: (root: Node) => Result,
): Promise<Result> {
  const tree = (await startParser()).parse(text);
  if (!tree) throw new Error('tree-sitter has no language');
  try {
    return use(tree.rootNode);
  } finally {
    tree.delete();
  }
}
