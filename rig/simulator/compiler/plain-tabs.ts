// Most sketches' functions can be found without running the preprocessor, which is a sixth of a build.
import { withoutComments } from '../../upload/source-text.ts';
import { withoutBodies } from './prototypes.ts';

const DIRECTIVE = /^[ \t]*#.*/gm;
const DEFINED = /^[ \t]*#[ \t]*define[ \t]+(\w+)/gm;
/** The rig's own marks, the core's main header, and a name for a number or for another name. */
const HARMLESS =
  /^#line \d+ "|^\s*#\s*(include\s*[<"]Arduino\.h[>"]|define\s+\w+\s+[\w\s.+*/()-]+)\s*$/;
/** A raw string, whose lines may look like directives, and anything but ASCII. */
const UNUSUAL = /R"|[^\t\n -~]/;

export const macrosIn = (text: string): string[] =>
  [...text.matchAll(DEFINED)].map(([, name = '']) => name);

/**
 * The joined tabs without comments and directives, if the preprocessor would leave what lies outside
 * braces the same but for values. `coreMacros` are the names that it knows before the first line.
 */
export function asIfPreprocessed(
  tabs: string,
  coreMacros: ReadonlySet<string>,
): string | undefined {
  const code = withoutComments(tabs);
  // A backslash joins two lines even in a comment.
  if (/\\\s*$/m.test(tabs) || UNUSUAL.test(code)) return undefined;
  if (!(code.match(DIRECTIVE) ?? []).every((line) => HARMLESS.test(line))) return undefined;
  const plain = code.replace(DIRECTIVE, (line) => (line.startsWith('#line ') ? line : ''));
  const own = new Set(macrosIn(code));
  // Only a statement with a parenthesis can be a function's head.
  const statements = withoutBodies(plain.replace(DIRECTIVE, '')).split(';');
  const heads = statements
    .map((text) => (text.includes('(') ? text : text.replace(/[=[][^]*/, '')))
    .join(';');
  const isMacro = (word: string): boolean =>
    own.has(word) || coreMacros.has(word) || word.startsWith('_') || word.startsWith('ARDUINO');
  return (heads.match(/\w+/g) ?? []).some(isMacro) ? undefined : plain;
}
