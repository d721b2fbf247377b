import { type Library, sourceFolderOf, unitsOf } from '../libraries/library.ts';
import { resolveLibraries } from '../libraries/resolve.ts';
import { withExactIncludes } from './includes.ts';
import type { Kit } from './kit.ts';
import { folderOf, placed } from './paths.ts';
import { ToolRuns } from './tool-runs.ts';
import { type Layout, Workspace } from './workspace.ts';

/** Processor time for one of the instructor's libraries, which is no part of a sketch's. */
const ALLOWANCE_MS = 120_000;

/** The libraries' files and include folders, as the compiler sees them. */
export function layoutOf(libraries: readonly Library[], kit: Kit): Layout {
  const files = libraries.flatMap((one) => Object.entries(placed(folderOf(one), one.files)));
  const includeFolders = libraries.map((one) =>
    `${folderOf(one)}/${sourceFolderOf(Object.keys(one.files))}`.slice(0, -1),
  );
  return { files: withExactIncludes(Object.fromEntries(files), kit.files), includeFolders };
}

/**
 * Compiles the libraries of one sketch. Each sees only itself and those that it includes, so the
 * cache has its objects for the whole class.
 */
export class LibraryUnits {
  /** The libraries that the preprocessor has been seen to enter, in that order. */
  readonly used = new Set<Library>();
  readonly #offered: readonly Library[];
  readonly #kit: Kit;
  readonly #sketchRuns: ToolRuns;

  constructor(offered: readonly Library[], kit: Kit, sketchRuns: ToolRuns) {
    this.#offered = offered;
    this.#kit = kit;
    this.#sketchRuns = sketchRuns;
  }

  /** Adds what these units include to `used`: a library that an #if leaves out is not compiled. */
  async discover(units: AsyncIterable<string>, among = this.#offered): Promise<void> {
    const isSettled = (): boolean => among.every((library) => this.used.has(library));
    if (isSettled()) return;
    for await (const text of units) {
      for (const library of among) {
        if (text.includes(`"/${folderOf(library)}/`)) this.used.add(library);
      }
      if (isSettled()) return;
    }
  }

  async compile(): Promise<Uint8Array[]> {
    const objects: Uint8Array[] = [];
    // A Set's iterator also visits what is added meanwhile.
    for (const library of this.used) {
      const needed = this.#neededBy(library);
      const workspace = this.#workspaceOf(library, needed);
      const paths = unitsOf(library).map((path) => `${folderOf(library)}/${path}`);
      await this.discover(preprocessed(workspace, paths), needed);
      for (const path of paths) objects.push(await workspace.compileFile(path));
    }
    return objects;
  }

  #neededBy(library: Library): Library[] {
    const others = this.#offered.filter((other) => other !== library);
    return resolveLibraries(library.files, others, this.#kit.board, this.#kit.hasHeader);
  }

  #workspaceOf(library: Library, needed: Library[]): Workspace {
    const { files, includeFolders } = layoutOf([library, ...needed], this.#kit);
    const layout = { files, includeFolders: [...includeFolders, `${folderOf(library)}/utility`] };
    const runs = library.handedIn ? this.#sketchRuns : new ToolRuns({}, ALLOWANCE_MS, 'library');
    return new Workspace(layout, this.#kit, runs);
  }
}

async function* preprocessed(workspace: Workspace, paths: string[]): AsyncIterable<string> {
  for (const path of paths) yield await workspace.preprocess(path);
}
