// A variable of the wrong type, size or lifetime.
import { type Code, numberIn } from '../code.ts';
import { before, type Edit, replacing } from '../edit.ts';
import { child, isInSetup, isWritten, type Syntax, within } from '../syntax.ts';
import type { Hints } from './hints.ts';

const NARROW = /^(byte|char|short|word|unsigned (char|short)|u?int(8|16)_t)$/;
const CLOCK = /\b(millis|micros)\s*\(/;

/** All that is stored in a variable. */
const storedIn = (uses: Syntax[], first?: Syntax): Syntax[] =>
  [first, ...uses.filter(isWritten).map(({ parent }) => child(parent, 'right'))].filter(
    (each) => each !== undefined,
  );

export function* declarations(code: Code, { isAvr }: Hints): Iterable<Edit> {
  const times = code.names.filter(({ uses, value }) =>
    storedIn(uses, value).some(({ text }) => CLOCK.test(text)),
  );
  const holdsTime = (node: Syntax): boolean =>
    CLOCK.test(node.text) ||
    within(node).some((each) => times.some(({ uses }) => uses.includes(each)));

  for (const name of code.names) {
    const { type, role, value, declaration, scope, uses, node, isArray } = name;
    if (!type || role === 'function') continue;
    const stored = storedIn(uses, value);
    const retyped = (text: string, odds: number): Edit => ({
      splices: [replacing(type, text)],
      kind: 'narrow-type',
      odds,
    });
    const isNarrow =
      NARROW.test(type.text) || name.family === 'bool' || (isAvr && name.family === 'int');
    const largest = Math.max(0, ...stored.map(({ text }) => numberIn(text) ?? 0));
    if (stored.some(holdsTime) && name.family !== 'long' && name.family !== 'bool')
      yield retyped('unsigned long', isNarrow ? 100 : 5);
    else if (
      isNarrow &&
      largest > (/16|short|word|\bint$/.test(type.text) ? 32767 : name.family === 'bool' ? 1 : 127)
    )
      yield retyped(largest > 32767 ? 'unsigned long' : 'int', 100);
    else if (NARROW.test(type.text) && !isArray && role === 'variable')
      yield retyped('int', stored.some(({ text }) => /analogRead|^-/.test(text)) ? 100 : 3);
    if (
      ['int', 'long', 'small'].includes(name.family) &&
      stored.some(
        (each) =>
          /\d\.\d/.test(each.text) ||
          code.namesIn(each).some(({ type: own }) => /^(float|double)$/.test(own?.text ?? '')),
      )
    )
      yield retyped('float', 60);

    const size = node.parent && child(node.parent, 'size');
    const length = numberIn(size?.text);
    if (size && length !== undefined && role === 'variable' && (value?.children.length ?? 0) <= 3)
      yield {
        splices: [replacing(size, String(Math.max(100, 2 * length)))],
        kind: 'constant',
        odds: 4,
      };

    // A copy whose fields are changed, or a parameter that is, was meant to be the thing itself.
    const isChanged = uses.some(
      ({ parent }) => parent?.type === 'field_expression' && isWritten(parent),
    );
    const isCopy =
      declaration.type === 'parameter_declaration' || declaration.type === 'for_range_loop'
        ? node.parent === declaration
        : value?.type === 'subscript_expression' && node.parent?.type === 'init_declarator';
    if (isCopy && (isChanged || (!value && uses.some(isWritten))))
      yield { splices: [before(node, '&')], kind: 'logic', odds: isChanged ? 100 : 60 };

    if (!scope || declaration.type !== 'declaration' || scope.type === 'for_statement') continue;
    const isAlone = declaration.children.filter(({ field }) => field === 'declarator').length === 1;
    const hidden = code.resolve(node, name);
    if (hidden?.role === 'variable' && isAlone) {
      const splice = value
        ? replacing({ ...declaration, end: node.start }, '')
        : replacing(declaration, '');
      yield { splices: [splice], kind: 'shadowed-variable', odds: 200 };
    }
    const isStatic = declaration.children.some(({ text }) => /^(static|const)$/.test(text));
    const writes = uses.filter(isWritten);
    // What is stored last, and not read after that, was meant for the next call.
    const isKept = writes.length > 0 && uses.at(-1) === writes.at(-1);
    if (!isStatic && !isInSetup(node) && (writes.length > 0 || (value && CLOCK.test(value.text))))
      yield {
        splices: [before(declaration, 'static ')],
        kind: 'forgetful-variable',
        odds: isKept ? 100 : 3,
      };
    if (!value && isAlone && !isArray)
      yield { splices: [replacing(node, `${node.text} = 0`)], kind: 'logic', odds: 20 };
  }
}
