import { type SketchSource, TAB, UNIT, withIncluded, withoutComments } from '../sketch-source.ts';
import { compilerErrors } from './diagnostics.ts';
import { compilerArguments, TRACKING } from './flags.ts';
import type { Kit } from './kit.ts';
import { SKETCH_FOLDER } from './paths.ts';
import { joinTabs, withPrototypes } from './tabs.ts';
import { BuildFailure, type ToolRuns } from './tool-runs.ts';

const INCLUDES_ARDUINO = /^\s*#\s*include\s*[<"]Arduino\.h[>"]/m;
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
    const joined = joinTabs(this.#source);
    const preprocessed = await this.#run(main, joined, ['-E'], 'precompiled');
    const text = await withPrototypes(this.#source, Buffer.from(preprocessed).toString());
    if (INCLUDES_ARDUINO.test(withoutComments(files[main] ?? '')))
      return this.#including(main, text);
    return this.#run(main, text, ['-emit-obj'], 'precompiled');
  }

  async #compileFile(path: string): Promise<Uint8Array> {
    const { files } = this.#source;
    const text = files[path] ?? '';
    const seen = await withIncluded(path, (name) => files[name]);
    const includes = seen.some((name) => INCLUDES_ARDUINO.test(withoutComments(files[name] ?? '')));
    if (includes && !path.endsWith('.c')) return this.#including(path, text);
    return this.#run(path, text, ['-emit-obj'], 'as written');
  }

  /** The precompiled Arduino.h comes first, but the file may need its own order of includes. */
  async #including(path: string, text: string): Promise<Uint8Array> {
    try {
      return await this.#run(path, text, ['-emit-obj'], 'precompiled');
    } catch (error) {
      if (!(error instanceof BuildFailure) || error.errors[0]?.file === undefined) throw error;
      return this.#run(path, text, ['-emit-obj'], 'as written');
    }
  }

  async #run(
    path: string,
    text: string,
    action: string[],
    arduino: 'precompiled' | 'as written',
  ): Promise<Uint8Array> {
    const language = path.endsWith('.c') ? 'c' : 'c++';
    const header = arduino === 'precompiled' ? await this.#kit.header(this.#withStd) : undefined;
    const own = Object.entries({ ...this.#source.files, [path]: text });
    const args = [
      ...[...compilerArguments(this.#kit.board, language), ...TRACKING, ...action],
      ...(this.#withStd && language === 'c++' ? ['-DSIM_WITH_STD'] : []),
      ...(header ? ['-include-pch', header.path, '-fno-validate-pch'] : []),
      ...['', '/include', '/src'].map((folder) => `-I/${SKETCH_FOLDER}${folder}`),
      ...['-x', language, `/${SKETCH_FOLDER}/${path}`, '-o', '/out'],
    ];
    const files = Object.fromEntries(own.map(([name, text]) => [`${SKETCH_FOLDER}/${name}`, text]));
    const request = { args, files: { ...this.#kit.files, ...files }, keep: header?.keep };
    return this.#runs.run(request, compilerErrors);
  }
}
