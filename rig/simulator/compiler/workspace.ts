import { posix } from 'node:path';
import { includedNames, withoutComments } from '../../upload/source-text.ts';
import { compilerErrors } from './diagnostics.ts';
import { WITH_FIX_ITS } from './fix-its.ts';
import { compilerArguments, type Language, TRACKING, WITH_STD } from './flags.ts';
import { withoutLibraries } from './includes.ts';
import type { Kit } from './kit.ts';
import { BuildFailure, type ToolRuns } from './tool-runs.ts';
import type { ToolFiles } from './toolchain.ts';

type Texts = Record<string, string>;

const OUT_OF_FILES = /cannot open file .*: Out of memory/;
const USES_STD = /\bstd\b|#\s*include\s*<\w+>/;
/** Arduino.h, and the core's headers that begin with it. */
const BRINGS_ARDUINO = /^(Arduino|Wire|SPI|EEPROM|Preferences|mbed|rtos)\.h$/;

const languageOf = (path: string): Language => (path.endsWith('.c') ? 'c' : 'c++');

export interface Layout {
  /** By their paths in the compiler's file system, beside the core's. */
  files: Texts;
  includeFolders: string[];
  flags?: string[];
}

/** Compiles files that can see each other, one translation unit at a time. */
export class Workspace {
  readonly #layout: Layout;
  readonly #kit: Kit;
  readonly #runs: ToolRuns;
  readonly #withStd: boolean;

  constructor(layout: Layout, kit: Kit, runs: ToolRuns) {
    this.#layout = layout;
    this.#kit = kit;
    this.#runs = runs;
    this.#withStd = Object.values(layout.files).some((text) =>
      USES_STD.test(withoutComments(text)),
    );
  }

  async compileFile(path: string): Promise<Uint8Array> {
    const text = this.#layout.files[path] ?? '';
    if (languageOf(path) === 'c') return this.#compile(path, text, []);
    if (this.#bringsArduino(path)) return this.compileWithArduino(path, text, true);
    try {
      return await this.#compile(path, text, []);
    } catch (error) {
      if (!(error instanceof BuildFailure) || !this.#withStd) throw error;
      // gcc's C++ headers bring more with them than clang's: its <string> declares rand().
      return this.#compile(path, text, WITH_STD).catch(() => Promise.reject(error));
    }
  }

  /**
   * The precompiled Arduino.h is a shortcut that can fail where the plain one does not. It comes
   * before all else, though the file may have its own order of includes; and with it clang leaves
   * files open, of which it can have only 128.
   */
  async compileWithArduino(path: string, text: string, includesIt: boolean): Promise<Uint8Array> {
    const { path: header, keep } = await this.#kit.header(this.#withStd);
    try {
      return await this.#compile(path, text, ['-include-pch', header, '-fno-validate-pch'], keep);
    } catch (error) {
      if (!(error instanceof BuildFailure) || error.errors.length === 0) throw error;
      const mayBeOrder = includesIt && /^\S+:\d+:\d+: error: /m.test(error.message);
      if (!mayBeOrder && !OUT_OF_FILES.test(error.message)) throw error;
      const flags = [
        ...(this.#withStd ? WITH_STD : []),
        ...(includesIt ? [] : ['-include', 'Arduino.h']),
      ];
      return this.#compile(path, text, flags);
    }
  }

  /** Leaves out the C and C++ libraries' headers, which would take a second. */
  async preprocess(path: string, text = this.#layout.files[path] ?? ''): Promise<string> {
    const files = withoutLibraries(this.#files(path, text));
    const args = [...this.#arguments(path), '-imacros', 'Arduino.h', '-E'];
    return Buffer.from(await this.#runs.run({ args, files }, compilerErrors)).toString();
  }

  #bringsArduino(unit: string): boolean {
    const { files, includeFolders } = this.#layout;
    const paths = new Set([unit]);
    for (const path of paths) {
      for (const name of includedNames(files[path] ?? '')) {
        const places = [posix.dirname(path), ...includeFolders].map((at) => posix.join(at, name));
        const found = places.find((place) => Object.hasOwn(files, place));
        if (found !== undefined) paths.add(found);
        else if (BRINGS_ARDUINO.test(name)) return true;
      }
    }
    return false;
  }

  #compile(path: string, text: string, flags: string[], keep?: ToolFiles): Promise<Uint8Array> {
    const { flags: own = [] } = this.#layout;
    const args = [...this.#arguments(path), ...flags, ...TRACKING, '-emit-obj', ...own];
    // clang prints a fix-it only under the line that it quotes.
    if (own.includes(WITH_FIX_ITS)) args.splice(args.indexOf('-fno-caret-diagnostics'), 1);
    return this.#runs.run({ args, files: this.#files(path, text), keep }, compilerErrors);
  }

  #arguments(path: string): string[] {
    const language = languageOf(path);
    return [
      ...compilerArguments(this.#kit.board, language),
      ...this.#layout.includeFolders.map((folder) => `-I/${folder}`),
      ...['-x', language, `/${path}`, '-o', '/out'],
    ];
  }

  #files(path: string, text: string): Texts {
    return { ...this.#kit.files, ...this.#layout.files, [path]: text };
  }
}
