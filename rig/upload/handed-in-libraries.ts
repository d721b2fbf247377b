import { posix } from 'node:path';
import { decode, includesIn } from './source-text.ts';
import type { SourceFile } from './unpack.ts';

/** Where a sketch keeps libraries of its own: the IDE's name, and PlatformIO's. */
export const IN_A_LIBRARY = /(^|\/)(libraries|lib)\/[^/]+\//i;
const ON_OWN_SHELF = /^(libraries|lib)\/[^/]+(?<!\.zip)\/$/;
const ZIPPED_LIBRARY = /\.zip\/.*\bsrc\/$/i;
const NOT_COMPILED = /^(examples?|extras|docs?|tests?)\//i;

/**
 * The libraries in a submission that the sketch's files include, at any depth. Their files are by
 * their paths from the sketch's folder, `home`. One that lay elsewhere comes below `libraries`.
 */
export function handedInLibraries(
  home: string,
  own: Iterable<SourceFile>,
  sources: SourceFile[],
): Map<string, SourceFile> {
  const found = new Map<string, SourceFile>();
  const reached = new Set(own);
  const provided = new Set([...reached].map(({ name }) => name.toLowerCase()));
  const byName = new Map(sources.toReversed().map((file) => [file.name.toLowerCase(), file]));
  // A Set's iterator also visits what is added meanwhile.
  for (const { content } of reached) {
    for (const { name, isQuoted } of includesIn(decode(content))) {
      const header = provided.has(name.toLowerCase()) ? undefined : byName.get(name.toLowerCase());
      if (!header) continue;
      // Quotes usually mean the student's own header, unless it lies where a library's would.
      if (isQuoted && !IN_A_LIBRARY.test(header.folder) && !ZIPPED_LIBRARY.test(header.folder))
        continue;
      const root = header.folder.replace(/(?<=\/)src\/$/, '');
      // A folder that holds the sketch as well is no library.
      if (home.startsWith(root)) continue;
      const fromHome = root.startsWith(home) ? root.slice(home.length) : '';
      const shelved = ON_OWN_SHELF.test(fromHome)
        ? fromHome
        : `libraries/${posix.basename(root).replace(/\.zip$/i, '')}/`;
      for (const file of sources.filter(({ folder }) => folder.startsWith(root))) {
        const path = file.folder.slice(root.length) + file.name;
        if (NOT_COMPILED.test(path)) continue;
        found.set(shelved + path, file);
        reached.add(file);
        provided.add(file.name.toLowerCase());
      }
    }
  }
  return found;
}
