// What the game's own spec files, in specs/, may import beside the public entry.
import type { GameLine } from './reader/console-log.ts';
import type { Topic } from './evidence/topics.ts';
import { turnsOn } from './evidence/expectations.ts';
import type { SortedTurn } from './evidence/topics.ts';
import { request, type TurnRequest } from './player/turns.ts';

export { counted, inMs, listed, quoted } from '../common/text.ts';
export { halted } from '../judge/phrases.ts';
export { at, atLeastOne, allow, conclude, onlyIf, record, stop } from '../spec/api.ts';
export { statusOf } from '../spec/measurement.ts';
export { BOOTLOADER_SLACK_US, momentOf } from '../trace/moment.ts';
export { eventsOf } from '../trace/trace.ts';
export { drawsToMissAColour, drawsToShowACycle, lastRound } from './draws.ts';
export type { Boot } from './evidence/boots.ts';
export { evidence, type Startup } from './evidence/evidence.ts';
export {
  about,
  afterPress,
  expectAsDue,
  expectLine,
  expectNoExtra,
  needsFullPlan,
  turnsOn,
} from './evidence/expectations.ts';
export { endsWhileHeld } from './evidence/by-lights.ts';
export { buttons, colours } from './evidence/phrases.ts';
export type { Press } from './evidence/presses.ts';
export { OVERDUE_US, type Round } from './evidence/rounds.ts';
export {
  carriedScores,
  expectScore,
  expectScores,
  type Score,
  scoresIn,
} from './evidence/scores.ts';
export {
  expectAsked,
  expectShow,
  expectStarted,
  lastTurns,
  type Wait,
  waitAfter,
  waitFrom,
} from './evidence/starts.ts';
export { findThreshold } from './evidence/threshold.ts';
export type { Turn } from './evidence/turns.ts';
export { FINE_EDGE_US, type Gesture } from './player/hand.ts';
export type { Aim, Attempt, Chance } from './player/turns.ts';
export {
  atRound,
  buttonName,
  colourName,
  type GameProfile,
  ledName,
  longestPauseUs,
} from './profile/profile.ts';
export { bootLineKind, isUnsure } from './reader/boot-line.ts';
export type { Light } from './reader/lights.ts';
export { flashDueUs } from './reader/playback.ts';
export { bestOf, lossDuring } from './reader/segments.ts';
export { wantedLine } from './reader/wording.ts';
export type { GameLine, SortedTurn };

export interface AskedTurn extends TurnRequest {
  /** The turns of this kind in the run that is being judged. */
  played(): SortedTurn[];
}

/** Asks the player for a kind of turn. `topic` is how the judge knows such a turn in a trace. */
export function turn(topic: Topic, asked: TurnRequest): AskedTurn {
  const whole = { ...asked, played: () => turnsOn(topic) };
  request(whole);
  return whole;
}
