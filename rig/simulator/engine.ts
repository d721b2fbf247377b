// What builds a sketch for each board. `runSketch` then runs the program, whichever made it.
import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import type { Board } from '../profile/board.ts';
import { buildSketch, type Purpose, type TriedBuild } from './build.ts';
import { COMPILER_VERSION } from './compiler/toolchain.ts';
import type { SketchSource } from './sketch-source.ts';
import { exportedProgram } from './uno/binary/exported.ts';
import { buildForUno } from './uno/build/build.ts';
import { confinementOf, UNCONFINED } from './uno/build/confinement.ts';
import { usualPlatform } from './uno/build/platform.ts';
import { findToolchain } from './uno/build/toolchain.ts';

/** A compiler that is missing, like any other fault of the rig's, is a `RigError`. */
export interface Engine {
  /** The version of what builds a source. */
  compiler(): string;
  /** Whether that is a program of this machine's, which no page can run, and not the rig's own. */
  isNative: boolean;
  /** Whether no source can make it read a file of this machine's. */
  isConfined(): boolean;
  build(source: SketchSource, purpose?: Purpose): Promise<TriedBuild>;
}

const webAssembly = (board: Board): Engine => ({
  compiler: () => COMPILER_VERSION,
  isNative: false,
  isConfined: () => true,
  build: async (source, purpose) => {
    if (!source.binary) return buildSketch(source, board, purpose);
    const advice = `The virtual ${board.name} runs a sketch's source: give that.`;
    throw new InputError(`${printable(source.name)} is a compiled sketch. ${advice}`);
  },
});

const avr = (board: Board): Engine => ({
  compiler: () => findToolchain().version,
  isNative: true,
  isConfined: () => confinementOf(findToolchain()) !== UNCONFINED,
  build: async (source, purpose = 'run') => {
    if (!source.binary) return buildForUno(source, board, await usualPlatform(), purpose);
    const program = exportedProgram(source.name, source.binary, board);
    return { event: { type: 'build', by: 'simulator', status: 'built', diagnostics: [] }, program };
  },
});

export const engineOf = (board: Board): Engine => (board.core === 'avr' ? avr : webAssembly)(board);
