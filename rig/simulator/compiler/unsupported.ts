import type { Core } from '../cores.ts';
import { type BuildFailure, OUT_OF_TIME } from './tool-runs.ts';

const MISSING_HEADER = /^'(.+)' file not found/;
const MISSING_NAME =
  /^(?:use of undeclared identifier|unknown type name|no (?:template|member) named|undefined symbol:) '?(\w+)/;

/** What the board's gcc may well accept and clang does not, by what clang says of it. */
const DIALECT: Record<string, RegExp> = {
  'inline assembly': /: error: .*(\basm\b|inline assembly|invalid instruction|invalid operand for)/,
  'auto as the type of a parameter': /error: 'auto' not allowed in function prototype/,
  'a maths function in a constant expression':
    /note: non-constexpr function '(__\w+|pow|sqrt|exp|log\d*|sin|cos|tan|floor|ceil|l?round|fabs|strlen)f?\b/,
  'a constant outside its enumeration': /note: integer value \S+ is outside the valid range/,
  'comparing a pointer with 0 by < or >': /error: ordered comparison between pointer and zero/,
  'arithmetic on a void pointer': /error: arithmetic on (a pointer|pointers) to void/,
  'a character outside ASCII in single quotes': /error: character too large for enclosing/,
  'an array of variable length with an initialiser': /error: variable-sized object may not be/,
  "a name that is also in the simulator's namespace std":
    /error: reference to '\w+' is ambiguous\n(?:.*note: .*\n){0,9}?.*note: candidate .* is 'std::/,
};

/**
 * What a failed build needed that the board may well have and the simulator lacks. Any header
 * counts, since a library that the student has installed looks just like a file that is missing.
 */
export function missingFor(failure: BuildFailure, core: Core): string[] {
  if (failure.message === OUT_OF_TIME) return ['a sketch that takes this long to compile'];
  const names = failure.errors.flatMap(({ message }) => {
    const name = MISSING_NAME.exec(message)?.[1];
    if (name !== undefined)
      return core.unsimulatedNames.some((pattern) => pattern.test(name)) ? [name] : [];
    return MISSING_HEADER.exec(message)?.[1] ?? [];
  });
  const dialect = Object.entries(DIALECT).filter(([, said]) => said.test(failure.message));
  return [...new Set(names), ...dialect.map(([name]) => name)];
}
