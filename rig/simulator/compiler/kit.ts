import { RigError } from '../../common/errors.ts';
import { host } from '../../common/host.ts';
import type { Board } from '../../profile/board.ts';
import { coreFiles } from './core-files.ts';
import { compilerArguments, coreMacros, TRACKING, WITH_STD } from './flags.ts';
import { macrosIn } from './plain-tabs.ts';
import { type ToolFiles, keyOf, runTool } from './toolchain.ts';

const CPU_LIMIT_MS = 300_000;

/** A file that is the same for every sketch, with its path in the compiler's file system. */
export interface KitFile {
  path: string;
  keep: ToolFiles;
}

const kits = new Map<string, Kit>();

/** What all builds for one board share. Each part is made once, and then comes from the cache. */
export class Kit {
  readonly board: Board;
  /** The core's headers, which every request to the compiler carries. */
  readonly files: Record<string, string>;
  readonly #withSources: Record<string, string>;
  /** The names that the core's headers and the board define as macros. */
  readonly macros: ReadonlySet<string>;
  readonly #parts = new Map<string, Promise<KitFile>>();

  private constructor(board: Board) {
    this.board = board;
    this.#withSources = coreFiles(board);
    const all = Object.entries(this.#withSources);
    this.files = Object.fromEntries(all.filter(([path]) => !path.startsWith('core/src/')));
    const flagged = compilerArguments(board, 'c++').flatMap(
      (flag) => /^-D(\w+)/.exec(flag)?.[1] ?? [],
    );
    this.macros = new Set([...flagged, ...Object.values(this.files).flatMap(macrosIn)]);
  }

  static for(board: Board): Kit {
    const key = JSON.stringify(board);
    const kit = kits.get(key) ?? new Kit(board);
    kits.set(key, kit);
    return kit;
  }

  /** A library cannot take the place of these, in any letter case. */
  readonly hasHeader = (name: string): boolean =>
    Object.keys(this.files).some(
      (path) => path.replace(/^core\/\w+\//, '').toLowerCase() === name.toLowerCase(),
    );

  coreObject(): Promise<KitFile> {
    return this.#part('core.o', [...coreMacros(this.board), '-emit-obj', '/core/src/core.cpp']);
  }

  /** Arduino.h, precompiled with or without its share of the C++ library. */
  header(withStd: boolean): Promise<KitFile> {
    const input = ['-x', 'c++-header', '/core/include/Arduino.h'];
    const flags = [...TRACKING, '-emit-pch', '-fpch-instantiate-templates', '-fno-pch-timestamp'];
    return withStd
      ? this.#part('std.pch', [...flags, ...WITH_STD, ...input])
      : this.#part('plain.pch', [...flags, ...input]);
  }

  #part(name: string, flags: string[]): Promise<KitFile> {
    const part = this.#parts.get(name) ?? this.#make(name, flags);
    this.#parts.set(name, part);
    part.catch(() => this.#parts.delete(name));
    return part;
  }

  async #make(name: string, flags: string[]): Promise<KitFile> {
    const files = this.#withSources;
    // The tool's file system copies a whole file for each 4 kB that is added to it.
    const args = [...compilerArguments(this.board, 'c++'), ...flags, '-o', '-'];
    const key = keyOf({ args, files });
    const file = `${key.toString('hex', 0, 16)}-${name}`;
    const content = await host.cached(file, key, async () => {
      const { output, messages } = await runTool({ args, files, cpuLimitMs: CPU_LIMIT_MS });
      if (!output) throw new RigError(`The simulator's own core did not build: ${messages}`);
      return output;
    });
    return { path: `/kit/${file}`, keep: { [`kit/${file}`]: content } };
  }
}
