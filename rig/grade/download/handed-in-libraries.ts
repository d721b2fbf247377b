import { posix } from 'node:path';
import { decode, withoutComments } from '../../simulator/sketch-source.ts';
import type { SourceFile } from './unpack.ts';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)/gm;
/** Quotes usually mean the student's own header, unless it lies where a library's would. */
const LIKE_A_LIBRARY = /(^|\/)libraries\/[^/]+\/|\.zip\/.*\bsrc\/$/i;
const NOT_COMPILED = /^(examples?|extras|docs?|tests?)\//i;

/**
 * The libraries in a submission that the sketch's files include, at any depth. Their files are by
 * the paths at which the simulator looks for them, below `libraries` in the sketch's folder.
 */
export function handedInLibraries(
  main: SourceFile,
  own: Iterable<SourceFile>,
  sources: SourceFile[],
): Map<string, SourceFile> {
  const found = new Map<string, SourceFile>();
  const reached = new Set(own);
  const provided = new Set([...reached].map(({ name }) => name.toLowerCase()));
  const byName = new Map(sources.toReversed().map((file) => [file.name.toLowerCase(), file]));
  // A Set's iterator also visits what is added meanwhile.
  for (const { content } of reached) {
    for (const [, bracket, name = ''] of withoutComments(decode(content)).matchAll(INCLUDE)) {
      const header = provided.has(name.toLowerCase()) ? undefined : byName.get(name.toLowerCase());
      if (!header || (bracket === '"' && !LIKE_A_LIBRARY.test(header.folder))) continue;
      const root = header.folder.replace(/(?<=\/)src\/$/, '');
      // A folder that holds the sketch as well is no library.
      if (main.folder.startsWith(root)) continue;
      const library = posix.basename(root).replace(/\.zip$/i, '');
      for (const file of sources.filter(({ folder }) => folder.startsWith(root))) {
        const path = file.folder.slice(root.length) + file.name;
        if (NOT_COMPILED.test(path)) continue;
        found.set(`libraries/${library}/${path}`, file);
        reached.add(file);
        provided.add(file.name.toLowerCase());
      }
    }
  }
  return found;
}
