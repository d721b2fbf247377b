// One of the sketch's own names for another, and a count that is out by one.
import { type Code, type Name, numberIn } from '../code.ts';
import { type Edit, replacing } from '../edit.ts';
import { above, child, isWritten, type Syntax, within } from '../syntax.ts';

const MOST_OTHERS = 8;

export const wordsIn = (name: string): string[] =>
  name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.map((word) => word.toLowerCase()) ?? [];

/** A name that is never read, or never set, is what a copied line has left out. */
function oddsOf(other: Name, own: Name, use: Syntax): number {
  const shared = wordsIn(own.name).filter((word) => wordsIn(other.name).includes(word)).length;
  const alike = other.uses.filter((each) => isWritten(each) === isWritten(use));
  const isNeglected =
    alike.length === 0 && !(other.role === 'function' && /^(setup|loop)$/.test(other.name));
  const isScarce = other.uses.length + 1 < own.uses.length && shared > 0;
  // A loop's counter that its body never uses was meant to be an index there.
  const body = other.scope?.type === 'for_statement' ? child(other.scope, 'body') : undefined;
  const isIdle =
    body && use.start > body.start && other.uses.every(({ start }) => start < body.start);
  return (shared > 0 ? 3 : 1.2) * (isNeglected || isIdle ? 10 : isScarce ? 2 : 1);
}

const isAssignedWith = ({ parent }: Syntax, { name }: Name): boolean =>
  parent?.type === 'assignment_expression' && parent.children.some(({ text }) => text === name);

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
        .filter((other) => code.isVisible(other, use) && !isAssignedWith(use, other))
        .map((other) => ({ other, odds: oddsOf(other, own, use) }))
        .sort((a, b) => b.odds - a.odds);
      for (const { other, odds } of others.slice(0, MOST_OTHERS))
        yield { splices: [replacing(use, other.name)], kind: 'logic', odds };
    }
  }
}

/** A variable for the call that gave it its value, and the reverse: one is read afresh, and one is not. */
export function* staleReads(code: Code): Iterable<Edit> {
  for (const name of code.names) {
    const stored = [
      name.value,
      ...name.uses.filter(isWritten).map(({ parent }) => child(parent, 'right')),
    ];
    const call = stored.find((each) => each?.type === 'call_expression');
    // What was worked out, and never used, was meant to take the place of one of its own parts.
    const parts =
      name.value && name.uses.length === 0 ? within(name.value).map(({ text }) => text) : [];
    for (const other of parts.length > 0 ? code.ofType('call_expression', 'identifier') : [])
      if (
        parts.includes(other.text) &&
        other.start > name.declaration.end &&
        other.field !== 'function' &&
        code.isVisible(name, other)
      )
        yield { splices: [replacing(other, name.name)], kind: 'logic', odds: 30 };
    if (name.role !== 'variable' || !call) continue;
    for (const other of code.ofType('call_expression'))
      if (other.text === call.text && !stored.includes(other) && code.isVisible(name, other))
        yield { splices: [replacing(other, name.name)], kind: 'logic', odds: 2 };
    for (const use of name.uses)
      if (!isWritten(use) && code.namesIn(call).every((each) => code.isVisible(each, use)))
        yield {
          splices: [replacing(use, call.text)],
          kind: 'logic',
          odds: use === name.uses.at(-1) ? 3 : 1,
        };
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
      const isEnd = child(use.parent, 'operator')?.text === '==';
      const odds = (role === 'variable' ? 2.5 : 1.2) * (/print/.test(callee) || isEnd ? 3 : 1);
      for (const step of ['+ 1', '- 1'])
        yield {
          splices: [replacing(use, `${use.text} ${step}`)],
          kind: /print/.test(callee) ? 'constant' : 'logic',
          odds,
        };
    }
  }
  // A loop goes over all that there is, where only the newest was meant.
  for (const loop of code.ofType('for_statement')) {
    const test = child(loop, 'condition');
    const start = child(child(child(loop, 'initializer'), 'declarator'), 'value');
    const less = { '<': ' - 1', '<=': '' }[child(test, 'operator')?.text ?? ''];
    const odds = /\brandom\s*\(/.test(child(loop, 'body')?.text ?? '') ? 20 : 1;
    if (start?.text === '0' && less !== undefined)
      yield { splices: [replacing(start, child(test, 'right')?.text + less)], kind: 'logic', odds };
  }
  for (const sum of code.ofType('binary_expression')) {
    const [left, right] = [child(sum, 'left'), child(sum, 'right')];
    if (left && /^[-+]$/.test(child(sum, 'operator')?.text ?? '') && numberIn(right?.text) === 1)
      yield { splices: [replacing(sum, left.text)], kind: 'logic', odds: 8 };
  }
}
