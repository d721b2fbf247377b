// The harsh presses, as the checks of the debounce read them.
import { expect } from 'chai';
import { inMs } from '../../common/text.ts';
import { at, atLeastOne, type Limits, record, statusOf, stop } from '../../lab/checks.ts';
import { evidence } from '../evidence/evidence.ts';
import type { PlayedPress } from '../evidence/presses.ts';
import { findThreshold } from '../evidence/threshold.ts';
import type { Topic } from '../evidence/sorted-turns.ts';
import type { Turn } from '../evidence/played.ts';
import { FINE_EDGE_US } from '../player/hand.ts';
import { buttonName } from '../profile/profile.ts';
import { answers, turnsOn } from './turns.ts';

/** Ends a check that needs edges played to within a millisecond. */
export function needsFineEdges(): void {
  const presses = evidence().turns.flatMap((turn) => turn.presses);
  if (presses.length > 0 && presses.every(({ start }) => start.errorUs > FINE_EDGE_US))
    stop('undecided', "This probe cannot time so short a press. The rig's own firmware can.");
}

/** A trace that was played for another profile shows this one's limit only by failing it. */
export function atTheLimit(topic: Topic, limitUs: number): Turn[] {
  // The less exact the bench, the further from a limit the player keeps.
  const isNear = ({ low }: PlayedPress): boolean =>
    Math.abs(low.us - limitUs) <= limitUs * 0.04 + 6 * low.errorUs;
  return turnsOn(topic).filter(
    ({ outcome, presses }) => outcome !== 'as-due' || presses.some(isNear),
  );
}

/** The buttons that had such a press in a turn that went as it should. */
export function triedOn(kind: PlayedPress['kind']): number[] {
  // A second count of the press that ends a turn would go unseen.
  const needsMore = kind === 'bounce' || kind === 'hold';
  return evidence()
    .turns.filter(
      ({ outcome, hasControl }) => outcome === 'as-due' || (outcome === 'timed-out' && hasControl),
    )
    .flatMap(({ presses, due }) => (needsMore && due ? presses.slice(0, -1) : presses))
    .filter((press) => press.kind === kind)
    .map(({ colour }) => colour);
}

type Answer = ReturnType<typeof answers>[number];

/**
 * The answers to presses longer than this, but for those of a game that is as slow whatever the press.
 * `soonestUs` is the line's time, less what the bench may have added.
 */
export function longPresses(leastUs: number): (Answer & { soonestUs: number })[] {
  const all = answers().map((answer) => {
    const { line, press } = answer;
    return { ...answer, soonestUs: line.us + line.errorUs + press.up.errorUs };
  });
  const canBeSooner = ({ colour, low }: PlayedPress): boolean =>
    all.some(({ press, line }) => press.colour === colour && line.us - press.down.us < low.us);
  return atLeastOne(
    all.filter(
      ({ press, soonestUs }) =>
        press.low.us > leastUs && (soonestUs < press.up.us || canBeSooner(press)),
    ),
    'answer within a long press',
  );
}

/** Holds the shortest LOW that counts against its limits. */
export function expectThreshold(label: string, limits: Required<Limits>): void {
  const threshold = findThreshold(evidence().turns);
  if (!threshold) stop('unseen', 'The run showed no search for the threshold.');
  const { span, counted, ignored } = threshold;
  const place = { fromUs: counted.down.us, toUs: counted.up.us, lane: buttonName(counted.colour) };
  if (statusOf(span, limits) !== 'inconclusive') return record(label, span, limits, place);
  if (counted.counts === 'never' || ignored?.counts === 'once') {
    at(place.fromUs, place.toUs, place.lane);
    const allowed = `allowed over ${limits.minUs / 1000} and up to ${inMs(limits.maxUs, 0)}`;
    expect.fail(`${label} ${inMs(span.us)}, give or take ${inMs(span.errorUs)}; ${allowed}.`);
  }
  // The search steps past a limit only by the bench's own margin, and other checks hold the limits.
  const lowUs = Math.max(Math.ceil(span.us - span.errorUs), limits.minUs);
  const highUs = Math.min(Math.floor(span.us + span.errorUs), limits.maxUs);
  const errorUs = Math.max(0, Math.floor((highUs - lowUs) / 2) - 1);
  record(label, { us: Math.round((lowUs + highUs) / 2), errorUs }, limits, place);
}
