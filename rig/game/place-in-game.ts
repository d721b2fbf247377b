import type { GameLine } from './console-log.ts';

export interface EarlierRound {
  index: number;
  printed?: number;
  /** The game's lines from its start to the next round. */
  lines: readonly GameLine[];
}

/** A round's place in its game, from 1, whatever number the sketch printed for it. */
export function indexAfter(earlier: EarlierRound, printed: number | undefined): number {
  const said = (...kinds: GameLine['kind'][]): boolean =>
    earlier.lines.some(({ kind }) => kinds.includes(kind));
  if (said('gameOver', 'win')) return 1;
  if (said('roundOk') || printed === undefined) return earlier.index + 1;
  return printed <= (earlier.printed ?? 0) ? 1 : earlier.index + 1;
}

/** The length of a round's sequence. A sketch that miscounts in one way is believed in the other. */
export function lengthOf(index: number, printed: number | undefined, flashes: number): number {
  return flashes === printed && flashes > 0 ? flashes : index;
}
