// A block that was pasted from the one beside it, with one word left as it was.
import { type Code, numberIn } from '../code.ts';
import { type Edit, replacing } from '../edit.ts';
import { child, isBlock, statementsOf, type Syntax, within } from '../syntax.ts';

const isWord = ({ type }: Syntax): boolean => /(identifier|_literal)$/.test(type);

/** The tokens of each branch of an `else if` chain, or of any other statement. */
function piecesOf(statement: Syntax): Syntax[][] {
  const otherwise = child(statement, 'alternative');
  const own = within(statement).filter(
    ({ children, start }) => children.length === 0 && start < (otherwise?.start ?? Infinity),
  );
  const next = otherwise?.children.at(-1);
  return next?.type === 'if_statement' ? [own, ...piecesOf(next)] : [own];
}

const isAlike = (one: Syntax[], other?: Syntax[]): other is Syntax[] =>
  one.length === other?.length &&
  one.every((token, at) =>
    isWord(token) ? token.type === other[at]?.type : token.text === other[at]?.text,
  );

const change = (token: Syntax, text: string): Edit => ({
  splices: [replacing(token, text)],
  kind: 'logic',
  odds: 40,
});

export function* pasted(code: Code): Iterable<Edit> {
  for (const block of code.nodes.filter(isBlock)) {
    const pieces = statementsOf(block).flatMap(piecesOf);
    for (const [index, piece] of pieces.entries()) {
      const [last, first] = [1, 2].map((back) => pieces[index - back]);
      if (!isAlike(piece, last)) continue;
      const renamed = new Map(
        last.flatMap(({ text }, at) =>
          piece[at]?.text === text ? [] : [[text, piece[at]?.text ?? ''] as const],
        ),
      );
      for (const [at, token] of piece.entries()) {
        const twin = last[at];
        // Or each has the word that the other was to have.
        if (
          twin &&
          twin.text !== token.text &&
          renamed.size === 2 &&
          piece.slice(0, at).some(({ text }) => text === '=')
        )
          yield {
            splices: [replacing(twin, token.text), replacing(token, twin.text)],
            kind: 'logic',
            odds: 4,
          };
        if (renamed.size === 0 || token.text !== last[at]?.text) continue;
        // The rest of the block has another word for it.
        if (renamed.has(token.text)) yield change(token, renamed.get(token.text) ?? '');
        // Or the two before it count up, and it does not.
        const [from, to] = [isAlike(piece, first) ? first[at] : undefined, token].map((each) =>
          numberIn(each?.text),
        );
        if (from !== undefined && to === from + 1) yield change(token, String(to + 1));
      }
    }
  }
}
