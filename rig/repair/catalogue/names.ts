// One of the sketch's own names for another, and a count that is out by one.
import { type Code, type Name, numberIn } from '../code.ts';
import { type Edit, replacing } from '../edit.ts';
import { above, child, type Syntax } from '../syntax.ts';

const MOST_OTHERS = 8;

const wordsIn = (name: string): string[] =>
  name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.map((word) => word.toLowerCase()) ?? [];

export const isWritten = ({ parent, field }: Syntax): boolean =>
  (parent?.type === 'assignment_expression' && field === 'left') ||
  parent?.type === 'update_expression';

/** A name that is never read, or never set, is what a copied line has left out. */
function oddsOf(other: Name, own: Name, use: Syntax): number {
  const shared = wordsIn(own.name).filter((word) => wordsIn(other.name).includes(word)).length;
  const alike = other.uses.filter((each) => isWritten(each) === isWritten(use));
  const isNeglected =
    alike.length === 0 && !(other.role === 'function' && /^(setup|loop)$/.test(other.name));
  const isScarce = other.uses.length + 1 < own.uses.length && shared > 0;
  return (shared > 0 ? 3 : 1.2) * (isNeglected ? 10 : isScarce ? 2 : 1);
}

export function* otherNames(code: Code): Iterable<Edit> {
  for (const own of code.names) {
    const family = code.names.filter(
      ({ family, role, name }) =>
        name !== own.name &&
        family === own.family &&
        role === own.role &&
        !/^(setup|loop)$/.test(name),
    );
    for (const use of own.uses) {
      if (!above(use, 'function_definition') || use.parent?.type === 'case_statement') continue;
      const others = family
        .filter((other) => code.isVisible(other, use))
        .map((other) => ({ other, odds: oddsOf(other, own, use) }))
        .sort((a, b) => b.odds - a.odds);
      for (const { other, odds } of others.slice(0, MOST_OTHERS))
        yield { splices: [replacing(use, other.name)], kind: 'logic', odds };
    }
  }
}

/** The places where a count is used as a value: printed, compared, passed on or stored. */
function isCounted({ parent, field }: Syntax): boolean {
  const operator = child(parent, 'operator')?.text ?? '';
  if (parent?.type === 'binary_expression') return /^[<>=!]=?$/.test(operator) && field === 'right';
  if (parent?.type === 'assignment_expression') return field === 'right';
  return /^(argument_list|subscript_argument_list|return_statement)$/.test(parent?.type ?? '');
}

export function* offByOne(code: Code): Iterable<Edit> {
  for (const { family, uses, role } of code.names) {
    if (!['int', 'small'].includes(family)) continue;
    for (const use of uses.filter(isCounted)) {
      const callee = child(use.parent?.parent, 'function')?.text ?? '';
      if (
        /^(pinMode|digital(Read|Write)|analogRead)$/.test(callee) ||
        !above(use, 'function_definition')
      )
        continue;
      const odds = (role === 'variable' ? 2.5 : 1.2) * (/print/.test(callee) ? 3 : 1);
      for (const step of ['+ 1', '- 1'])
        yield {
          splices: [replacing(use, `${use.text} ${step}`)],
          kind: /print/.test(callee) ? 'constant' : 'logic',
          odds,
        };
    }
  }
  for (const sum of code.ofType('binary_expression')) {
    const [left, right] = [child(sum, 'left'), child(sum, 'right')];
    if (left && /^[-+]$/.test(child(sum, 'operator')?.text ?? '') && numberIn(right?.text) === 1)
      yield { splices: [replacing(sum, left.text)], kind: 'logic', odds: 8 };
  }
}
