import type { Board } from '../../profile/board.ts';
import type { EventOf } from '../../trace/events.ts';
import { ASSEMBLY } from '../../upload/source-text.ts';
import type { Library } from '../libraries/library.ts';
import { firstErrorPath } from './diagnostics.ts';
import { hintFor } from './hints.ts';
import { verdictOnHeader } from './missing-headers.ts';
import { libraryAt } from './paths.ts';
import { MBED_CLASSES, REAL_NAMES } from './real-names.ts';
import { type BuildFailure, OUT_OF_TIME } from './tool-runs.ts';

export type BuildVerdict = Pick<
  EventOf<'build'>,
  'status' | 'missing' | 'missingLibraries' | 'missingOwn' | 'hint'
>;

const MISSING_HEADER = /^'(.+)' file not found/;
const MISSING_NAME =
  /^(?:use of undeclared identifier|unknown type name|no (?:template|member|type) named|undefined symbol:|.* incomplete (?:result |return )?type) '?(?:arduino::)?(\w+)/;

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

/** The simulator has the everyday part of these, so an error that involves one proves nothing. */
const IN_PART: Record<string, RegExp> = {
  'more of Mbed OS':
    /error: (?!unknown type name|use of undeclared).*(namespace |')(mbed|rtos)\b|^\/core\/mbed\/(drivers\/|mbed\.h).*: (error|note: candidate)/m,
  'a function of Mbed OS': /undefined symbol: (error|debug|poll|sleep\(\))$/m,
  'more of Wire, SPI, EEPROM or Preferences':
    /error: no member .* in '(TwoWire|SPI\w+|EEPROMClass|Preferences)'|^\/core\/\w+\/(Wire|SPI|EEPROM|Preferences)\.h.*: (error|note: candidate)/m,
};

/** What these files need that only a compiler for the board's own processor has. */
export const assemblyIn = (files: Record<string, string>): string[] =>
  Object.keys(files).flatMap((path) => (ASSEMBLY.test(path) ? `the assembly in ${path}` : []));

/** What a failed build needed that the board may well have and the simulator lacks. */
function missingFor(failure: BuildFailure, files: Record<string, string>, board: Board): string[] {
  if (failure.message === OUT_OF_TIME) return ['a sketch that takes this long to compile'];
  const isReal = (name = ''): boolean =>
    REAL_NAMES[board.core].unsimulated.some((pattern) => pattern.test(name));
  const names = failure.errors.map(({ message }) => MISSING_NAME.exec(message)?.[1]).filter(isReal);
  const said = (table: Record<string, RegExp>): string[] =>
    Object.keys(table).filter((what) => table[what]?.test(failure.message));
  const usesMbed = Object.values(files).some((text) =>
    /\busing\s+namespace\s+(mbed|rtos)\b/.test(text),
  );
  const inMbed = failure.errors
    .map(({ message }) => MISSING_NAME.exec(message)?.[1] ?? '')
    .filter((name) => usesMbed && MBED_CLASSES.test(name));
  const named = [...new Set([...names, ...inMbed])] as string[];
  return [...named, ...said(DIALECT), ...(named.length > 0 ? [] : said(IN_PART))];
}

/** Whether a build that failed here fails on the board too. `files` are the student's. */
export function verdictOn(
  failure: BuildFailure,
  files: Record<string, string>,
  board: Board,
  used: readonly Library[],
): BuildVerdict {
  const header = failure.errors.flatMap(
    ({ message }) => MISSING_HEADER.exec(message)?.[1] ?? [],
  )[0];
  if (header !== undefined) return verdictOnHeader(header, files, board);
  const library = libraryAt(firstErrorPath(failure.message), used);
  const missing = missingFor(failure, files, board);
  // A library is code that builds for others, so the two compilers may well differ on it.
  if (library && missing.length === 0)
    missing.push(`a compiler that takes the library ${library.name}`);
  if (failure.message.includes('undefined symbol'))
    missing.push(...used.flatMap((one) => assemblyIn(one.files)));
  if (missing.length > 0) return { status: 'unsupported', missing };
  const hint = hintFor(failure.message, board);
  return { status: 'failed', ...(hint !== undefined && { hint }) };
}
