// The small edits that mend beginners' slips. None knows a lab, or what any name means.
import type { Code } from '../code.ts';
import type { Edit } from '../edit.ts';
import { conditions, narrowings, shorthands, waits } from './conditions.ts';
import { declarations } from './declarations.ts';
import type { Hints } from './hints.ts';
import { counters, insertions, setUp } from './insertions.ts';
import { offByOne, otherNames, staleReads } from './names.ts';
import { displayTexts, framings, openings, otherMethods } from './objects.ts';
import { pasted } from './pasted.ts';
import { pins, unreadPins } from './pins.ts';
import { blanks, echoes, limits, ranges } from './readings.ts';
import { enablings, products, registers, volatiles } from './registers.ts';
import { branches, earlyReturns, moves, otherwise, punctuation, removals } from './statements.ts';
import { argumentOrder, choices, levels, negations, operators, words } from './tokens.ts';
import { numbers, scalings, texts } from './values.ts';

export type Operator = (code: Code, hints: Hints) => Iterable<Edit>;

/** Those that change what the sketch says. `vet` makes its wrong sketches with these. */
export const CHANGES: Operator[] = [operators, negations, words, numbers, removals, otherNames];

const ALL: Operator[] = [
  ...CHANGES,
  ...[punctuation, branches, otherwise, earlyReturns, moves, insertions, counters, setUp],
  ...[declarations, texts, pins, unreadPins, levels, scalings, choices, argumentOrder],
  ...[offByOne, staleReads, pasted, conditions, shorthands, narrowings, waits],
  ...[openings, framings, displayTexts, otherMethods, echoes, blanks, ranges, limits],
  ...[registers, enablings, products, volatiles],
];

/** Far more than a search can try. It bounds the work on a huge sketch. */
const MOST_OF_A_KIND = 20_000;

/** Each different edit, the likeliest first. */
export function editsOf(code: Code, hints: Hints, chosen = ALL): Edit[] {
  const edits = new Map<string, Edit>();
  for (const operator of chosen) {
    let left = MOST_OF_A_KIND;
    for (const edit of operator(code, hints)) {
      const key = JSON.stringify(edit.splices);
      if (edit.odds > (edits.get(key)?.odds ?? 0)) edits.set(key, edit);
      if (--left === 0) break;
    }
  }
  return [...edits.values()].sort((a, b) => b.odds - a.odds);
}
