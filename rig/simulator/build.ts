import type { Board } from '../profile/board.ts';
import type { EventOf } from '../trace/events.ts';
import { linkerErrors } from './compiler/diagnostics.ts';
import { type FixIt, fixItsIn, WITH_FIX_ITS } from './compiler/fix-its.ts';
import { linkerArguments } from './compiler/flags.ts';
import { withExactIncludes } from './compiler/includes.ts';
import { Kit } from './compiler/kit.ts';
import { layoutOf, LibraryUnits } from './compiler/library-units.ts';
import { readLineTable } from './compiler/line-table.ts';
import { meter } from './compiler/meter.ts';
import { ownFilesOf } from './compiler/paths.ts';
import { heapBytesOf } from './compiler/sizes.ts';
import { startParser } from './compiler/syntax.ts';
import { BuildFailure, ToolRuns } from './compiler/tool-runs.ts';
import { Units } from './compiler/units.ts';
import { FIND_UNSET, foundUnset, withUnsetMarked } from './compiler/unset-variables.ts';
import { withArraysFilled } from './compiler/variable-arrays.ts';
import { assemblyIn, verdictOn } from './compiler/verdict.ts';
import { WARN_OF_SLIPS, warningsIn } from './compiler/warnings.ts';
import { type Library, usedIn } from './libraries/library.ts';
import { resolveLibraries } from './libraries/resolve.ts';
import type { Program, WasmProgram } from './program.ts';
import type { SketchSource } from './sketch-source.ts';

type Texts = Record<string, string>;

/** How `std::` shows in the name of a symbol. */
const STD_SYMBOL = 'St3__2';

const FLAGS = {
  run: [...WARN_OF_SLIPS, ...FIND_UNSET],
  /** It holds many edits: each that does not compile must show, and optimising would not pay. */
  switched: ['-ferror-limit', '0', '-O0', '-disable-llvm-passes'],
  'with-fix-its': [WITH_FIX_ITS],
  /** Each of the sketch's loops stays a loop, with its own line. */
  literal: ['-O0', '-disable-llvm-passes'],
};

export type Purpose = keyof typeof FLAGS;

export interface Build<Made = Program> {
  event: EventOf<'build'>;
  /** Present when the sketch built. */
  program?: Made;
}

/** With the compiler's warnings, and its own fixes where they were asked for. */
export type TriedBuild<Made = Program> = Build<Made> & {
  warnings?: EventOf<'warning'>[];
  fixIts?: FixIt[];
};

/** One build of one sketch. */
class Builder {
  readonly #source: SketchSource;
  readonly #kit: Kit;
  readonly #offered: Library[];
  readonly #ownFiles: Texts;
  readonly #runs: ToolRuns;
  readonly #libraries: LibraryUnits;

  constructor(source: SketchSource, board: Board) {
    const kit = Kit.for(board);
    this.#source = source;
    this.#kit = kit;
    this.#offered = resolveLibraries(source.files, source.libraries ?? [], board, kit.hasHeader);
    this.#ownFiles = ownFilesOf(source.files, this.#offered);
    this.#runs = new ToolRuns(this.#ownFiles);
    this.#libraries = new LibraryUnits(this.#offered, kit, this.#runs);
  }

  get usedLibraries(): Library[] {
    return [...this.#libraries.used];
  }

  get warnings(): TriedBuild['warnings'] {
    return warningsIn(this.#runs.messages, this.#ownFiles);
  }

  async makeProgram(purpose: Purpose): Promise<WasmProgram> {
    const { board } = this.#kit;
    const around = layoutOf(this.#offered, this.#kit);
    const files = withExactIncludes(this.#source.files, { ...this.#kit.files, ...around.files });
    const own = await this.#compile(files, FLAGS[purpose]);
    const linked = await this.#link([...own, ...(await this.#libraries.compile())]);
    const supplied = this.usedLibraries.filter(({ handedIn }) => !handedIn);
    return {
      board,
      files: this.#ownFiles,
      usesLibraries: supplied.length > 0,
      heapBytes: heapBytesOf(linked, board),
      ...meter(linked, readLineTable(linked, this.#ownFiles, supplied)),
    };
  }

  /** Where clang refuses what gcc takes, or has only been asked to look, it tries again. */
  async #compile(files: Texts, flags: string[]): Promise<Uint8Array[]> {
    const around = { ...layoutOf(this.#offered, this.#kit), flags };
    const units = new Units({ ...this.#source, files }, around, this.#kit, this.#runs);
    try {
      await this.#libraries.discover(units.preprocessed());
      return await units.compile();
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
      if (flags === FLAGS.run && foundUnset(error.message)) {
        // The mark is only a help, so a sketch that it breaks is built without.
        const marked = withUnsetMarked(files, error.message);
        return this.#compile(marked, WARN_OF_SLIPS).catch(() =>
          this.#compile(files, WARN_OF_SLIPS),
        );
      }
      const filled = await withArraysFilled(files, error.errors);
      if (!filled) throw error;
      return this.#compile(filled, flags);
    }
  }

  async #link(objects: Uint8Array[]): Promise<Uint8Array> {
    const core = await this.#kit.coreObject();
    const files = Object.fromEntries(objects.map((object, index) => [`${index}.o`, object]));
    const link = (withStd: boolean): Promise<Uint8Array> => {
      const args = linkerArguments(this.#kit.board, [core.path, ...Object.keys(files)], withStd);
      return this.#runs.run({ args, files, keep: core.keep }, linkerErrors);
    };
    // Reading the C++ library is a third of a link, and most sketches use none of it.
    if (objects.some((object) => Buffer.from(object).includes(STD_SYMBOL))) return link(true);
    return link(false).catch((error: unknown) => {
      if (error instanceof BuildFailure) return link(true);
      throw error;
    });
  }
}

function eventOf({ usedLibraries }: Builder): Pick<Build['event'], 'type' | 'by' | 'libraries'> {
  return { type: 'build', by: 'simulator', ...usedIn(usedLibraries) };
}

/** Builds a sketch as WebAssembly, as the board's own compiler would. A fault of the rig is a `RigError`. */
export async function buildSketch(
  source: SketchSource,
  board: Board,
  purpose: Purpose = 'run',
): Promise<TriedBuild<WasmProgram>> {
  const builder = new Builder(source, board);
  const missing = assemblyIn(source.files);
  if (missing.length > 0)
    return { event: { ...eventOf(builder), status: 'unsupported', diagnostics: [], missing } };
  try {
    // The parser loads while the compiler starts.
    const [program] = await Promise.all([builder.makeProgram(purpose), startParser()]);
    const { warnings } = builder;
    return { event: { ...eventOf(builder), status: 'built', diagnostics: [] }, program, warnings };
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    const verdict = verdictOn(error, source.files, board, builder.usedLibraries);
    const event = { ...eventOf(builder), diagnostics: error.errors, ...verdict };
    return purpose === 'with-fix-its'
      ? { event, fixIts: fixItsIn(error.message, source.files) }
      : { event };
  }
}
