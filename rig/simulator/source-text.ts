import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';

export const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]/gm;
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n]){0,4000}"?|'\\?.'/g;

/** A source file's text, with LF for its line endings. */
export function decode(bytes: Buffer): string {
  const byteOrderMark = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  const encoding = byteOrderMark ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  // Unless it streams, Node 20 takes Windows-1252 for Latin-1, which has no curly quotes.
  const decoder = new TextDecoder(encoding);
  const text = (decoder.decode(bytes, { stream: true }) + decoder.decode()).replace(/\r\n?/g, '\n');
  // A UTF-8 mark may head a file that an editor has since saved in Windows-1252.
  return text.replace(/^ï»¿/, '');
}

export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (match) => (match.startsWith('/') ? ' ' : match));
}

export function definesSetup(text: string): boolean {
  return /\bvoid\s+setup\s*\(\s*(void\s*)?\)\s*\{/.test(text.replace(COMMENT_OR_STRING, ' '));
}

export function includedNames(text: string): string[] {
  return [...withoutComments(text).matchAll(INCLUDE)].map(([, name = '']) => name);
}

/** What these files include that is none of them. */
export function foreignIncludes(files: Record<string, string>): string[] {
  const own = new Set(Object.keys(files).map((path) => posix.basename(path).toLowerCase()));
  const names = Object.values(files).flatMap(includedNames);
  return [...new Set(names)].filter((name) => !own.has(posix.basename(name).toLowerCase()));
}

/** These paths, and those of the files that they include at any depth, where `read` finds one. */
export async function withIncluded(
  paths: readonly string[],
  read: (path: string) => Promise<string | undefined> | string | undefined,
): Promise<string[]> {
  const candidates = new Set(paths);
  const found: string[] = [];
  for (const path of candidates) {
    const text = await read(path);
    if (text === undefined) continue;
    found.push(path);
    for (const name of includedNames(text)) {
      for (const folder of [posix.dirname(path), '.', 'include', 'src']) {
        candidates.add(posix.join(folder, name.replaceAll('\\', '/')));
      }
    }
  }
  return found;
}
