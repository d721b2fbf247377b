import type { SketchSource } from '../sketch-source.ts';
import { TAB, UNIT, includedNames, withoutComments } from '../../upload/source-text.ts';
import type { Kit } from './kit.ts';
import { placed, SKETCH_FOLDER } from './paths.ts';
import { asIfPreprocessed } from './plain-tabs.ts';
import { joinTabs, withPrototypes } from './tabs.ts';
import type { ToolRuns } from './tool-runs.ts';
import { type Layout, Workspace } from './workspace.ts';

/** Other folders' files are only there to be included. */
export const COMPILED_FOLDERS = /^([^/]+$|src\/)/;
/**
 * A build's time grows with the square of the calls that are inlined into one function. A sketch
 * that spells out more than this many is not optimised: it runs slower, and is judged sooner.
 */
const MOST_OPTIMISED_CALLS = 200;
const INLINED_CALL = /\b(digitalRead|digitalWrite|millis|micros|print|println)\b/g;

const inSketch = (path: string): string => `${SKETCH_FOLDER}/${path}`;

/** Compiles the translation units of one sketch. */
export class Units {
  readonly #source: SketchSource;
  readonly #workspace: Workspace;
  readonly #others: string[];
  readonly #coreMacros: ReadonlySet<string>;
  #preprocessedTabs?: Promise<string>;

  /** `around` holds the libraries that the sketch may include. */
  constructor(source: SketchSource, around: Layout, kit: Kit, runs: ToolRuns) {
    const code = Object.values(source.files).map(withoutComments).join('\n');
    const optimised = (code.match(INLINED_CALL) ?? []).length <= MOST_OPTIMISED_CALLS;
    const ownFolders = ['', '/include', '/src'].map((folder) => SKETCH_FOLDER + folder);
    const layout = {
      files: { ...around.files, ...placed(SKETCH_FOLDER, source.files) },
      includeFolders: [...ownFolders, ...around.includeFolders],
      flags: [...(around.flags ?? []), ...(optimised ? [] : ['-O0', '-disable-llvm-passes'])],
    };
    this.#source = source;
    this.#coreMacros = kit.macros;
    this.#workspace = new Workspace(layout, kit, runs);
    this.#others = Object.keys(source.files)
      .filter((path) => UNIT.test(path) && COMPILED_FOLDERS.test(path))
      .map(inSketch);
  }

  /** The object files: the tabs as one, then each other source file on its own. */
  async compile(): Promise<Uint8Array[]> {
    const objects = TAB.test(this.#source.main) ? [await this.#compileTabs()] : [];
    for (const path of this.#others) objects.push(await this.#workspace.compileFile(path));
    return objects;
  }

  /** Each unit after the preprocessor, one at a time, since the first may be enough. */
  async *preprocessed(): AsyncIterable<string> {
    if (TAB.test(this.#source.main)) yield await this.#preprocessTabs();
    for (const path of this.#others) yield await this.#workspace.preprocess(path);
  }

  async #compileTabs(): Promise<Uint8Array> {
    const { main, files } = this.#source;
    const plain = asIfPreprocessed(joinTabs(this.#source), this.#coreMacros);
    const text = await withPrototypes(this.#source, plain ?? (await this.#preprocessTabs()));
    const includesArduino = includedNames(files[main] ?? '').includes('Arduino.h');
    return this.#workspace.compileWithArduino(inSketch(main), text, includesArduino);
  }

  #preprocessTabs(): Promise<string> {
    const path = inSketch(this.#source.main);
    return (this.#preprocessedTabs ??= this.#workspace.preprocess(path, joinTabs(this.#source)));
  }
}
