// A sensor's reading, or a count, that is used outside its range.
import { type Code, type Name, numberIn } from '../code.ts';
import { after, before, type Edit, logicEdit, replacing } from '../edit.ts';
import { argumentsOf, child, isBlock, isWritten, operatorOf, type Syntax } from '../syntax.ts';
import type { Hints } from './hints.ts';
import { following, inserting } from './statements.ts';

/** A value is seldom handed on more often than this. */
const MOST_STEPS = 4;
/** These give a result, and change nothing. */
const PURE = /^(constrain|map|f?abs|min|max|round)$/;

/** Tells whether a value is worked out from such a call, through any variables and functions. */
function comingFrom(code: Code, call: RegExp): (node: Syntax | undefined) => boolean {
  const known = new Set<Name>();
  const comes = (node: Syntax | undefined): boolean =>
    !!node &&
    (call.test(node.text) ||
      (known.size > 0 && code.namesIn(node).some((name) => known.has(name))));
  const sourcesOf = ({ role, declaration, value, uses }: Name): (Syntax | undefined)[] =>
    role === 'function'
      ? [declaration.text.startsWith('void') ? undefined : declaration]
      : [value, ...uses.filter(isWritten).map(({ parent }) => child(parent, 'right'))];
  for (let step = 0; step < MOST_STEPS; step++)
    for (const name of code.names) if (sourcesOf(name).some(comes)) known.add(name);
  return comes;
}

/** No echo reads as 0, which is far and not near. And the sound goes there and back. */
export function* echoes(code: Code): Iterable<Edit> {
  const isEcho = comingFrom(code, /\b(pulseIn(Long)?|ping\w*)\s*\(/);
  for (const node of code.ofType('binary_expression')) {
    const [left, operator] = [child(node, 'left'), operatorOf(node)];
    if (!left || child(node, 'right')?.text === '0' || !isEcho(left)) continue;
    if (/^<=?$/.test(operator)) yield logicEdit(25, before(node, `${left.text} > 0 && `));
    if (/^>=?$/.test(operator))
      yield logicEdit(25, replacing(node, `(${left.text} == 0 || ${node.text})`));
    if (/^[*/]$/.test(operator) && node.parent?.type !== 'binary_expression')
      for (const step of [' / 2', ' * 2'])
        yield { ...logicEdit(12, after(node, step)), kind: 'constant' };
  }
}

/** A new EEPROM holds 255. */
export function* blanks(code: Code): Iterable<Edit> {
  const isStored = comingFrom(code, /\bEEPROM\b/);
  for (const node of code.ofType('binary_expression')) {
    const right = child(node, 'right');
    if (right?.text === '0' && /^[=!]=$/.test(operatorOf(node)) && isStored(child(node, 'left')))
      yield logicEdit(40, replacing(right, '255'));
  }
}

/** `map()` has the assignment's ends, and goes on past them. Its result, like that of its kin, must be kept. */
export function* ranges(code: Code, { stated }: Hints): Iterable<Edit> {
  for (const call of code.ofType('call_expression')) {
    const [callee, [value, , , from, to]] = [
      child(call, 'function')?.text ?? '',
      argumentsOf(call),
    ];
    if (PURE.test(callee) && value && call.parent?.type === 'expression_statement')
      yield logicEdit(200, before(call, `${value.text} = `));
    if (callee !== 'map' || !from || !to) continue;
    const isFalling = (numberIn(from.text) ?? 0) > (numberIn(to.text) ?? Infinity);
    const [low, high] = isFalling ? [to, from] : [from, to];
    yield logicEdit(4, before(call, 'constrain('), after(call, `, ${low.text}, ${high.text})`));
    for (const [index, figure] of stated.slice(1).entries()) {
      const ends = [replacing(from, String(stated[index])), replacing(to, String(figure))];
      yield { ...logicEdit(index === 0 ? 20 : 5, ...ends), kind: 'constant' };
    }
  }
}

/** A tilt may have either sign, and a count goes on past its ends. */
export function* limits(code: Code, { stated }: Hints): Iterable<Edit> {
  for (const node of code.ofType('binary_expression')) {
    const left = child(node, 'left');
    if (left && code.resolve(left)?.family === 'float' && /^[<>]=?$/.test(operatorOf(node)))
      yield logicEdit(3, replacing(left, `fabs(${left.text})`));
  }
  // Only a check that names a range from 0 asks for one.
  const top = stated.includes(0) ? stated[stated.indexOf(0) + 1] : undefined;
  for (const count of top ? code.names : []) {
    for (const { parent: step } of count.family === 'int' ? count.uses.filter(isWritten) : []) {
      const statement = step?.parent;
      if (!step || !statement?.parent || !isBlock(statement.parent)) continue;
      const isStep = operatorOf(step) !== '=' || code.namesIn(step).lastIndexOf(count) > 0;
      const [next, text] = [
        following(statement),
        `${count.name} = constrain(${count.name}, 0, ${top});`,
      ];
      if (isStep && next)
        yield { splices: [inserting(code, next, text, true)], kind: 'missing-statement', odds: 6 };
    }
  }
}
