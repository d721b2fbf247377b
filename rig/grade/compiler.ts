import { InputError } from '../common/errors.ts';
import type { Board } from '../profile/board.ts';
import { engineOf } from '../simulator/engine.ts';

/**
 * The version that is to build a whole class, where the compiler is this machine's and not the rig's own.
 * It refuses one that a student's source could make read the grader's files.
 */
export function classCompiler(
  board: Board,
  isRiskAccepted = false,
  engine = engineOf(board),
): string | undefined {
  if (!engine.isNative) return undefined;
  if (isRiskAccepted || engine.isConfined()) return engine.compiler();
  throw new InputError(
    `This system cannot confine the ${board.name}'s compiler, so a student's sketch could read any file of yours, and show it in their report. Grade on Linux with bubblewrap installed, or add --unconfined to accept that risk.`,
  );
}
