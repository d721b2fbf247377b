import type { Measurement } from '../../judge/result.ts';

/** What the failures and the assignment suggest that a sketch should say. The catalogue knows no lab. */
export interface Hints {
  /** The times that lay outside their limits. */
  missed: Measurement[];
  /** The assignment's own figures: times in ms, and rates. */
  figures: number[];
  /** Its pins, by number and by name. */
  pins: { number: number; name: string }[];
  /** The lines that are to be printed. */
  texts: string[];
  /** The kinds of pin that work better when they are wired the other way round. */
  inverted: string[];
  /** The pins and I2C addresses at which it works better, each with the lab's own. */
  moves: { from: number; to: number; isAddress?: boolean }[];
  /** The numbers in the titles and sentences of the checks that failed. */
  stated: number[];
  /** The columns and rows of each display of text. */
  sizes: number[][];
  /** The texts of its libraries' headers. */
  headers: string[];
  isAvr?: boolean;
}

export const NO_HINTS: Hints = {
  missed: [],
  figures: [],
  pins: [],
  texts: [],
  inverted: [],
  moves: [],
  stated: [],
  sizes: [],
  headers: [],
};
