import type { Board } from '../../profile/board.ts';
import { foreignIncludes } from '../../upload/source-text.ts';
import { headersOf, type Library } from './library.ts';

type Texts = Record<string, string>;

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '_');

/** From the best down: the header's name, GitHub's name for its zip, then looser likenesses. */
function likeness(folder: string, header: string): number {
  const [name, stem] = [plain(folder), plain(header.replace(/\.\w+$/, ''))];
  const tests = [
    name === stem,
    name === `${stem}_main` || name === `${stem}_master`,
    name.startsWith(stem),
    name.endsWith(stem),
    name.includes(stem),
  ];
  return tests.includes(true) ? tests.length - tests.indexOf(true) : 0;
}

/** The IDE's order of merit, after one rule of the rig's: the student tested with their own copy. */
function merits(library: Library, header: string, board: Board): number[] {
  const { handedIn, architectures, folder, name } = library;
  const isMadeFor = architectures.includes(board.fqbn.split(':')[1] ?? '');
  return [
    Number(handedIn),
    Number(isMadeFor || architectures.includes('*')),
    Math.max(likeness(folder, header), likeness(name, header)),
    Number(isMadeFor),
  ];
}

function provides({ files }: Library, header: string): boolean {
  return headersOf(Object.keys(files)).some((name) => name.toLowerCase() === header.toLowerCase());
}

function bestFor(header: string, libraries: readonly Library[], board: Board): Library | undefined {
  const rank = (library: Library): number =>
    merits(library, header, board).reduce((sum, merit) => sum * 10 + merit);
  return libraries
    .filter((library) => provides(library, header))
    .sort((a, b) => rank(b) - rank(a))[0];
}

/**
 * One library for each header that these files include from outside themselves and the core, and so
 * on for what those include. It reads every #include, also one that an #if leaves out.
 */
export function resolveLibraries(
  files: Texts,
  libraries: readonly Library[],
  board: Board,
  isInCore: (header: string) => boolean,
): Library[] {
  const chosen: Library[] = [];
  const wanted = new Set(libraries.length > 0 ? foreignIncludes(files) : []);
  for (const header of wanted) {
    if (isInCore(header) || chosen.some((library) => provides(library, header))) continue;
    const rivals = libraries.filter((one) => chosen.every(({ folder }) => folder !== one.folder));
    const best = bestFor(header, rivals, board);
    if (!best) continue;
    chosen.push(best);
    for (const more of foreignIncludes(best.files)) wanted.add(more);
  }
  return chosen;
}
