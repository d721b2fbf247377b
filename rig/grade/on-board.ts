import { RigError } from '../common/errors.ts';
import type { BoardOptions } from '../run/open-board.ts';
import type { Perform } from './pool.ts';
import { perform } from './worker.ts';

/** More than one sketch's doing, so the bench itself is lost. */
const MOST_ERRORS_IN_A_ROW = 3;

export interface BoardPlayer {
  perform: Perform;
  /** Aborts with the grader's signal, and once the bench has failed on upload after upload. */
  signal: AbortSignal;
}

/** Flashes and plays each sketch on one real board. */
export function boardPlayer(board: BoardOptions, stop: AbortSignal): BoardPlayer {
  const lost = new AbortController();
  const signal = AbortSignal.any([stop, lost.signal]);
  let errorsInARow = 0;
  return {
    signal,
    perform: async (task) => {
      const reply = await perform({ ...task, ...board, signal, boardSuffices: true });
      if ('refusal' in reply) return reply;
      errorsInARow = reply.result.verdict === 'error' ? errorsInARow + 1 : 0;
      if (errorsInARow === MOST_ERRORS_IN_A_ROW) {
        const last = reply.result.summary;
        lost.abort(new RigError(`The bench failed on ${errorsInARow} uploads in a row. ${last}`));
      }
      return reply;
    },
  };
}
