// An output's changes and its duty, from the events of one boot.
import { FLICKER_GAP_US, FLICKER_PERIOD_US } from '../parts/flicker.ts';
import type { EventOf, TraceEvent } from './events.ts';
import { byTime, type Moment, momentOf } from './moment.ts';
import { eventsOf } from './trace.ts';

type Change = EventOf<'output'>;

function changesOf(events: readonly TraceEvent[], signal: string): Change[] {
  return eventsOf(events, 'output')
    .filter((change) => change.signal === signal)
    .sort(byTime);
}

/** The first gap of a flicker is stored, since the bench could not yet know it for one. */
function withoutFirstGaps(changes: Change[], flickers: EventOf<'flicker'>[]): Change[] {
  let next = 0;
  const opensFlicker = (off?: Change, on?: Change): boolean => {
    if (!off || !on || off.on || on.pwm || on.us - off.us >= FLICKER_GAP_US) return false;
    while ((flickers[next]?.us ?? Infinity) < on.us) next++;
    return (flickers[next]?.us ?? Infinity) < off.us + FLICKER_PERIOD_US;
  };
  return changes.filter(
    (change, at) =>
      !opensFlicker(change, changes[at + 1]) && !opensFlicker(changes[at - 1], change),
  );
}

export function changesInBurst({ us, signal, edgesUs }: EventOf<'burst'>): Change[] {
  return edgesUs.map((afterUs, at) => ({
    type: 'output',
    us: us + afterUs,
    signal,
    on: at % 2 > 0,
  }));
}

/**
 * Every change up to `endUs`, on and off in turn, with each period of PWM. Flicker counts as on, but
 * for the bursts that `keeps` chooses.
 */
export function edgesOf(
  events: readonly TraceEvent[],
  signal: string,
  endUs: number,
  keeps: (burst: EventOf<'burst'>) => boolean = () => true,
): (Moment & { on: boolean })[] {
  const flickers = eventsOf(events, 'flicker').filter((flicker) => flicker.signal === signal);
  const bursts = eventsOf(events, 'burst').filter((each) => each.signal === signal && keeps(each));
  const changes = withoutFirstGaps(changesOf(events, signal), flickers)
    .concat(bursts.flatMap(changesInBurst))
    .sort(byTime);
  const edges: (Moment & { on: boolean })[] = [];
  const add = (moment: Moment, on: boolean): void => {
    if (moment.us <= endUs && on !== (edges.at(-1)?.on ?? false)) edges.push({ ...moment, on });
  };
  for (const [index, change] of changes.entries()) {
    const { us, errorUs } = momentOf(change);
    if (!change.pwm) {
      add({ us, errorUs }, change.on);
      continue;
    }
    const untilUs = Math.min(endUs, changes[index + 1]?.us ?? Infinity);
    const { periodUs, onUs } = change.pwm;
    for (let startUs = us; startUs < untilUs; startUs += periodUs) {
      add({ us: startUs, errorUs }, true);
      if (startUs + onUs < untilUs) add({ us: startUs + onUs, errorUs }, false);
    }
  }
  return edges;
}

/** The share of a stretch for which an output was on. PWM counts by its duty, whatever its phase. */
export function dutyOf(
  events: readonly TraceEvent[],
  signal: string,
  fromUs: number,
  toUs: number,
): number {
  const overlapUs = (us: number, endUs: number): number =>
    Math.max(0, Math.min(toUs, endUs) - Math.max(fromUs, us));
  let onUs = 0;
  changesOf(events, signal).forEach(({ us, on, pwm }, index, changes) => {
    const share = pwm ? pwm.onUs / pwm.periodUs : Number(on);
    onUs += share * overlapUs(us, changes[index + 1]?.us ?? Infinity);
  });
  for (const { us, endUs, offUs = 0, signal: its } of eventsOf(events, 'flicker')) {
    if (its === signal && endUs > us) onUs -= (offUs * overlapUs(us, endUs)) / (endUs - us);
  }
  return Math.min(1, Math.max(0, onUs / (toUs - fromUs)));
}
