import { posix } from 'node:path';
import { type SketchSource, TAB, UNIT, withIncluded, withoutComments } from '../sketch-source.ts';
import { compilerErrors } from './diagnostics.ts';
import { compilerArguments, type Language, TRACKING } from './flags.ts';
import type { Kit } from './kit.ts';
import { SKETCH_FOLDER } from './paths.ts';
import { joinTabs, withPrototypes } from './tabs.ts';
import { BuildFailure, type ToolRuns } from './tool-runs.ts';

const INCLUDES_ARDUINO = /^\s*#\s*include\s*[<"]Arduino\.h[>"]/m;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]/gm;
const USES_STD = /\bstd\b|#\s*include\s*<\w+>/;

/** Compiles the translation units of one sketch. */
export class Units {
  readonly #source: SketchSource;
  readonly #kit: Kit;
  readonly #runs: ToolRuns;
  readonly #withStd: boolean;

  constructor(source: SketchSource, kit: Kit, runs: ToolRuns) {
    this.#source = source;
    this.#kit = kit;
    this.#runs = runs;
    this.#withStd = Object.values(source.files).some((text) =>
      USES_STD.test(withoutComments(text)),
    );
  }

  /** The object files: the tabs as one, then each other source file on its own. */
  async compile(): Promise<Uint8Array[]> {
    const { main, files } = this.#source;
    const objects = TAB.test(main) ? [await this.#compileTabs()] : [];
    for (const path of Object.keys(files).filter((name) => UNIT.test(name))) {
      objects.push(await this.#compileFile(path));
    }
    return objects;
  }

  async #compileTabs(): Promise<Uint8Array> {
    const { main, files } = this.#source;
    const text = await withPrototypes(this.#source, await this.#preprocessTabs());
    if (INCLUDES_ARDUINO.test(withoutComments(files[main] ?? '')))
      return this.#including(main, text);
    return this.#run(main, text, 'precompiled');
  }

  async #compileFile(path: string): Promise<Uint8Array> {
    const { files } = this.#source;
    const text = files[path] ?? '';
    const seen = await withIncluded(path, (name) => files[name]);
    const includes = seen.some((name) => INCLUDES_ARDUINO.test(withoutComments(files[name] ?? '')));
    if (includes && !path.endsWith('.c')) return this.#including(path, text);
    return this.#run(path, text, 'as written');
  }

  /** The precompiled Arduino.h comes first, but the file may need its own order of includes. */
  async #including(path: string, text: string): Promise<Uint8Array> {
    try {
      return await this.#run(path, text, 'precompiled');
    } catch (error) {
      if (!(error instanceof BuildFailure) || error.errors[0]?.file === undefined) throw error;
      return this.#run(path, text, 'as written');
    }
  }

  async #run(
    path: string,
    text: string,
    arduino: 'precompiled' | 'as written',
  ): Promise<Uint8Array> {
    const language = path.endsWith('.c') ? 'c' : 'c++';
    const header = arduino === 'precompiled' ? await this.#kit.header(this.#withStd) : undefined;
    const args = [
      ...this.#arguments(path, language),
      ...(header ? ['-include-pch', header.path, '-fno-validate-pch'] : []),
      ...[...TRACKING, '-emit-obj'],
    ];
    const request = { args, files: this.#files(path, text), keep: header?.keep };
    return this.#runs.run(request, compilerErrors);
  }

  /** Leaves out the libraries' headers: they would take a second, and bear on no prototype. */
  async #preprocessTabs(): Promise<string> {
    const { main } = this.#source;
    const all = this.#files(main, joinTabs(this.#source));
    const known = new Set(Object.keys(all).map((path) => posix.basename(path)));
    const trimmed = Object.entries(all).map(([path, text]) => [
      path,
      text.replace(INCLUDE, (line, name: string) => (known.has(posix.basename(name)) ? line : '')),
    ]);
    const args = [...this.#arguments(main, 'c++'), '-imacros', 'Arduino.h', '-E'];
    const output = await this.#runs.run(
      { args, files: Object.fromEntries(trimmed) },
      compilerErrors,
    );
    return Buffer.from(output).toString();
  }

  #arguments(path: string, language: Language): string[] {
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
