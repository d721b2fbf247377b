import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const TAB = /^[^/]+\.(ino|pde)$/i;
export const UNIT = /\.(c|cpp|cc|cxx)$/i;
/** The IDE takes only the capital letter. */
export const ASSEMBLY = /\.S$/;
export const HEADER = /\.(h|hpp|hh|tpp|ipp|inc)$/i;
/** A sketch as the IDE exports it. */
export const BINARY = /\.(hex|elf)$/i;
export const PROPERTIES_FILE = 'library.properties';

export const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]/gm;
/** Where a header is sought, after the folder of the file that includes it. */
export const INCLUDE_FOLDERS = ['.', 'include', 'src'];
/** For whole uploads and expanded macros, whose syntax trees could take 90 times their size. */
const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|R"(\w*)\([^]*?(?:\)\1"|$)|"(?:\\.|[^"\\\n]+){0,100000}"?|'\\?.'/g;

export const blank = (text: string): string => text.replace(/.+/g, (it) => ' '.repeat(it.length));

/** Whether a file is compiled by itself. */
export const isUnit = (name: string): boolean => UNIT.test(name) || ASSEMBLY.test(name);

export function isSourceFile(name: string): boolean {
  return [TAB, UNIT, ASSEMBLY, HEADER].some((kind) => kind.test(name));
}

/** A source file's text, with LF for its line endings. It is UTF-8, unless a byte order mark says otherwise. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
}

export const withoutComments = (text: string): string =>
  text.replace(COMMENT_OR_LITERAL, (match) => (match.startsWith('/') ? blank(match) : match));

/** With its comments, strings and characters blanked, and all else in its place. */
export const bareCode = (text: string): string => text.replace(COMMENT_OR_LITERAL, blank);

export function definesSetup(text: string): boolean {
  return /\bvoid\s+setup\s*\(\s*(void\s*)?\)\s*\{/.test(bareCode(text));
}

export function includesIn(text: string): { name: string; isQuoted: boolean }[] {
  return [...withoutComments(text).matchAll(INCLUDE)].map(([line, name = '']) => ({
    name,
    isQuoted: line.endsWith('"'),
  }));
}

export const includedNames = (text: string): string[] => includesIn(text).map(({ name }) => name);

/** What these files include that is none of them. A namesake in a folder that is not searched does not count. */
export function foreignIncludes(files: Record<string, string>): string[] {
  const own = new Set(Object.keys(files).map((path) => path.toLowerCase()));
  const names = Object.entries(files).flatMap(([path, text]) => {
    const folders = [posix.dirname(path), ...INCLUDE_FOLDERS, 'utility'];
    return includedNames(text).filter(
      (name) => !folders.some((folder) => own.has(posix.join(folder, name).toLowerCase())),
    );
  });
  return [...new Set(names)];
}
