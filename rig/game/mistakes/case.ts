import {
  type Facts,
  type FailedCheck,
  type Fields,
  type Mistake,
  mistake as anyMistake,
} from '../../lab/mistakes.ts';
import type { Evidence } from '../evidence/evidence.ts';

/** All that a mistake of the game's may draw on. */
export type Case = Evidence & Facts;

export const mistake: <Sign>(id: string, fields: Fields<Case, Sign>) => Mistake = anyMistake;

/** The groups that judge the game itself, and not its program. */
export const GAME_GROUPS = [
  'startup',
  'rounds',
  'playback',
  'answers',
  'debounce',
  'timeout',
  'restart',
];

/** Whether one of these checks failed by itself, hidden or not. */
export const hasFailed = ({ drafts }: Case, ...ids: string[]): boolean =>
  drafts.some(({ id, status }) => status === 'fail' && ids.includes(id));

/** For `hides`: those of these checks that failed as `test` has it, or that did not fail by themselves. */
export const where = (
  { failed }: Case,
  ids: string[],
  test: (check: FailedCheck) => unknown,
): string[] => ids.filter((id) => [failed(id) ?? []].flat().every(test));

/** A sign for a check that failed because something never came, and not by a time. */
export const neverCame = ({ check }: { check: FailedCheck }): boolean => check.missed.length === 0;

/** The longest sequence that was answered, and won, as it should be. */
export const furthest = ({ turns }: Case): number =>
  Math.max(
    0,
    ...turns.map(({ outcome, due, sequence }) =>
      outcome === 'as-due' && due === 'won' ? sequence.length : 0,
    ),
  );

/** Whether some game was won to a length that a broken one does not reach by luck. */
export const getsFar = (facts: Case): boolean =>
  furthest(facts) >= (facts.plan === 'quick' ? 3 : 5);

export const HOW_OFTEN = ['always', 'sometimes'];
