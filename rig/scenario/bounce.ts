import type { Random } from '../common/random.ts';

const SHORTEST_PIECE_US = 150;

/**
 * A contact's chatter: an odd number of edges from 0, within the time that `spanUs` draws. A contact
 * rebounds less each time, so the pieces shrink.
 */
export function bounceEdgesUs(random: Random, spanUs: () => number): number[] {
  const drawn = Array.from(
    { length: 2 * random.between(2, 5) },
    (_, index) => (0.3 + random.next()) * 0.8 ** index,
  );
  const wholeUs = spanUs();
  const pieces = drawn.slice(0, 2 * Math.floor(wholeUs / (2 * SHORTEST_PIECE_US)));
  const spareUs = wholeUs - pieces.length * SHORTEST_PIECE_US;
  const total = pieces.reduce((sum, piece) => sum + piece, 0);
  let us = 0;
  return [
    0,
    ...pieces.map((piece) => (us += SHORTEST_PIECE_US + Math.floor((spareUs * piece) / total))),
  ];
}
