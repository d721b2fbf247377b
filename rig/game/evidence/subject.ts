import type { Draft } from '../../judge/draft.ts';
import type { GameLine } from '../reader/console-log.ts';
import type { LineKind } from '../reader/wording.ts';
import type { Round } from './rounds.ts';
import type { Turn } from './turns.ts';

/** What one of the game's checks was looking at when it ended. Blame and causes go by this. */
export type Subject =
  /** A line that was due. `found` is absent if none came. */
  | { is: 'line'; kind: LineKind; found?: GameLine }
  | { is: 'extra-line'; found: GameLine }
  | { is: 'turn'; turn: Turn }
  | { is: 'round'; round: Round };

export const subjectOf = (check: Draft | undefined): Subject | undefined =>
  check?.subject as Subject | undefined;

export function isMisspelt(check: Draft): boolean {
  const subject = subjectOf(check);
  return (
    subject?.is === 'line' && subject.found !== undefined && subject.found.likeness !== 'exact'
  );
}
