// A board is marked together with its source only while the two agree.
import type { Draft } from '../draft.ts';
import type { Cause } from '../result.ts';
import { differsFromSource } from './doubts.ts';

/**
 * What the board passed and its source fails is left open, and what only the board fails stands, with
 * a cause that leaves the mark to a person.
 */
export function besideSource(
  board: Draft[],
  source: Draft[],
): { checks: Draft[]; causes: Cause[] } {
  const twinOf = ({ id }: Draft): Draft | undefined => source.find((twin) => twin.id === id);
  const where = (own: Draft['status'], other: Draft['status']): Draft[] =>
    board.filter(
      (check) => !check.bench && check.status === own && twinOf(check)?.status === other,
    );
  const [unseen, unshared] = [where('pass', 'fail'), where('fail', 'pass')];
  const said = (check: Draft): string =>
    unseen.includes(check)
      ? `The board passed ${check.id}, and its source fails it: ${twinOf(check)?.message}`
      : `The board failed ${check.id}, and its source passes it.`;
  const differing = [...unshared, ...unseen];
  const [first] = differing;
  return {
    checks: board.map((check) =>
      unseen.includes(check) ? { ...check, status: 'inconclusive', message: said(check) } : check,
    ),
    causes: first
      ? [{ ...differsFromSource(said(first)), checks: differing.map(({ id }) => id) }]
      : [],
  };
}

/** A source that had to be worked round is marked in the board's place, so the board must show something amiss. */
export function unlessShown([mistake]: Pick<Cause, 'title'>[], board: Draft[]): Cause[] {
  const isAmiss = board.some(
    ({ status, bench }) => !bench && !['pass', 'skipped'].includes(status),
  );
  if (!mistake || isAmiss) return [];
  const said = `The board passed all that it could show, and its source has a mistake: ${mistake.title}.`;
  return [{ ...differsFromSource(said), checks: [] }];
}
