import type { GameLine } from '../reader/console-log.ts';
import type { LineKind } from '../reader/wording.ts';
import type { GameRound } from './played.ts';

/** What one of the game's checks was looking at when it ended. A mistake's sign goes by this. */
export interface CheckSubject {
  round?: GameRound;
  /** A line of this kind was due, or with `isExtra` was not. `line` is absent if none came. */
  kind?: LineKind;
  line?: GameLine;
  isExtra?: boolean;
}

export const subjectOf = (check: { subject?: unknown }): CheckSubject => check.subject ?? {};
