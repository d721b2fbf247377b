import type { Board } from '../profile/board.ts';
import type { EventOf } from '../trace/events.ts';
import { linkerErrors } from './compiler/diagnostics.ts';
import { linkerArguments } from './compiler/flags.ts';
import { withExactIncludes } from './compiler/includes.ts';
import { Kit } from './compiler/kit.ts';
import { readLineTable } from './compiler/line-table.ts';
import { meter } from './compiler/meter.ts';
import { startParser } from './compiler/syntax.ts';
import { BuildFailure, ToolRuns } from './compiler/tool-runs.ts';
import { Units } from './compiler/units.ts';
import { missingFor } from './compiler/unsupported.ts';
import { withArraysFilled } from './compiler/variable-arrays.ts';
import { CORES } from './cores.ts';
import type { Program } from './program.ts';
import type { SketchSource } from './sketch-source.ts';

export { COMPILER_VERSION } from './compiler/toolchain.ts';

export interface Build {
  event: EventOf<'build'>;
  /** Present when the sketch built. */
  program?: Program;
}

async function link(objects: Uint8Array[], kit: Kit, runs: ToolRuns): Promise<Uint8Array> {
  const core = await kit.coreObject();
  const files = Object.fromEntries(objects.map((object, index) => [`${index}.o`, object]));
  const args = linkerArguments(kit.board, [core.path, ...Object.keys(files)]);
  return runs.run({ args, files, keep: core.keep }, linkerErrors);
}

async function compile(source: SketchSource, kit: Kit, runs: ToolRuns): Promise<Uint8Array[]> {
  try {
    return await new Units(source, kit, runs).compile();
  } catch (error) {
    const files =
      error instanceof BuildFailure && (await withArraysFilled(source.files, error.errors));
    if (!files) throw error;
    return compile({ ...source, files }, kit, runs);
  }
}

async function makeProgram(source: SketchSource, board: Board): Promise<Program> {
  const [kit, runs] = [Kit.for(board), new ToolRuns(source.files)];
  const files = withExactIncludes(source.files, kit.files);
  const linked = await link(await compile({ ...source, files }, kit, runs), kit, runs);
  return { board, files: source.files, ...meter(linked, readLineTable(linked, source.files)) };
}

/** Builds a sketch as the board's own compiler would. A fault of the rig is a `RigError`. */
export async function buildSketch(source: SketchSource, board: Board): Promise<Build> {
  const event = { type: 'build', by: 'simulator' } as const;
  try {
    // The parser loads while the compiler starts.
    const [program] = await Promise.all([makeProgram(source, board), startParser()]);
    return { event: { ...event, status: 'built', diagnostics: [] }, program };
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    const diagnostics = error.errors;
    const missing = missingFor(error, CORES[board.core]);
    if (missing.length === 0) return { event: { ...event, status: 'failed', diagnostics } };
    return { event: { ...event, status: 'unsupported', diagnostics, missing } };
  }
}
