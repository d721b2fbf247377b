import { type SketchSource, TAB, UNIT } from '../sketch-source.ts';
import { includedNames, withIncluded, withoutComments } from '../source-text.ts';
import { compilerErrors } from './diagnostics.ts';
import { compilerArguments, type Language, TRACKING } from './flags.ts';
import { withoutLibraries } from './includes.ts';
import type { Kit } from './kit.ts';
import { SKETCH_FOLDER } from './paths.ts';
import { joinTabs, withPrototypes } from './tabs.ts';
import { BuildFailure, type ToolRuns } from './tool-runs.ts';
import type { Files } from './toolchain.ts';

/** Other folders' files are only there to be included. */
const COMPILED_FOLDERS = /^([^/]+$|src\/)/;
/**
 * A build's time grows with the square of the calls that are inlined into one function. A sketch
 * that spells out more than this many is not optimised: it runs slower, and is judged sooner.
 */
const MOST_OPTIMISED_CALLS = 200;
const INLINED_CALL = /\b(digitalRead|digitalWrite|millis|micros|print|println)\b/g;
const OUT_OF_FILES = /cannot open file .*: Out of memory/;
const USES_STD = /\bstd\b|#\s*include\s*<\w+>/;

const languageOf = (path: string): Language => (path.endsWith('.c') ? 'c' : 'c++');
const includesArduino = (text = ''): boolean => includedNames(text).includes('Arduino.h');

/** Compiles the translation units of one sketch. */
export class Units {
  readonly #source: SketchSource;
  readonly #kit: Kit;
  readonly #runs: ToolRuns;
  readonly #withStd: boolean;
  readonly #optimised: boolean;

  constructor(source: SketchSource, kit: Kit, runs: ToolRuns) {
    this.#source = source;
    this.#kit = kit;
    this.#runs = runs;
    const code = Object.values(source.files).map(withoutComments).join('\n');
    this.#withStd = USES_STD.test(code);
    this.#optimised = (code.match(INLINED_CALL) ?? []).length <= MOST_OPTIMISED_CALLS;
  }

  /** The object files: the tabs as one, then each other source file on its own. */
  async compile(): Promise<Uint8Array[]> {
    const { main, files } = this.#source;
    const objects = TAB.test(main) ? [await this.#compileTabs()] : [];
    for (const path of Object.keys(files).filter(
      (name) => UNIT.test(name) && COMPILED_FOLDERS.test(name),
    )) {
      objects.push(await this.#compileFile(path));
    }
    return objects;
  }

  async #compileTabs(): Promise<Uint8Array> {
    const { main, files } = this.#source;
    const text = await withPrototypes(this.#source, await this.#preprocessTabs());
    return this.#withArduino(main, text, includesArduino(files[main]));
  }

  async #compileFile(path: string): Promise<Uint8Array> {
    const files = new Map(Object.entries(this.#source.files));
    const text = files.get(path) ?? '';
    const seen = await withIncluded([path], (name) => files.get(name));
    const usesArduino = seen.some((name) => includesArduino(files.get(name)));
    if (usesArduino && languageOf(path) === 'c++') return this.#withArduino(path, text, true);
    return this.#run(path, text, []);
  }

  /**
   * The precompiled Arduino.h is a shortcut that can fail where the plain one does not. It comes
   * before all else, though the file may have its own order of includes; and with it clang leaves
   * files open, of which it can have only 128.
   */
  async #withArduino(path: string, text: string, includesIt: boolean): Promise<Uint8Array> {
    const { path: header, keep } = await this.#kit.header(this.#withStd);
    try {
      return await this.#run(path, text, ['-include-pch', header, '-fno-validate-pch'], keep);
    } catch (error) {
      if (!(error instanceof BuildFailure) || error.errors[0]?.file === undefined) throw error;
      if (!includesIt && !OUT_OF_FILES.test(error.message)) throw error;
      return this.#run(path, text, includesIt ? [] : ['-include', 'Arduino.h']);
    }
  }

  #run(path: string, text: string, flags: string[], keep?: Files): Promise<Uint8Array> {
    const args = [...this.#arguments(path), ...flags, ...TRACKING, '-emit-obj'];
    if (!this.#optimised) args.push('-O0', '-disable-llvm-passes');
    return this.#runs.run({ args, files: this.#files(path, text), keep }, compilerErrors);
  }

  /** Leaves out the libraries' headers: they would take a second, and bear on no prototype. */
  async #preprocessTabs(): Promise<string> {
    const { main } = this.#source;
    const files = withoutLibraries(this.#files(main, joinTabs(this.#source)));
    const args = [...this.#arguments(main), '-imacros', 'Arduino.h', '-E'];
    const output = await this.#runs.run({ args, files }, compilerErrors);
    return Buffer.from(output).toString();
  }

  #arguments(path: string): string[] {
    const language = languageOf(path);
    return [
      ...compilerArguments(this.#kit.board, language),
      ...(this.#withStd && language === 'c++' ? ['-DSIM_WITH_STD'] : []),
      ...['', '/include', '/src'].map((folder) => `-I/${SKETCH_FOLDER}${folder}`),
      ...['-x', language, `/${SKETCH_FOLDER}/${path}`, '-o', '/out'],
    ];
  }

  /** The core's files and the sketch's, with `text` at `path`. */
  #files(path: string, text: string): Record<string, string> {
    const own = Object.entries({ ...this.#source.files, [path]: text });
    const placed = own.map(([name, content]) => [`${SKETCH_FOLDER}/${name}`, content]);
    return { ...this.#kit.files, ...Object.fromEntries(placed) };
  }
}
