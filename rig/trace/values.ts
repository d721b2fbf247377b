// What each part showed, or was set to.
import { Breadboard } from '../parts/breadboard.ts';
import { partOf } from '../parts/parts.ts';
import type { Signal } from '../profile/signal.ts';
import type { EventOf, TraceEvent } from './events.ts';
import { byTime } from './moment.ts';
import { eventsOf } from './trace.ts';

export interface Change {
  us: number;
  errorUs?: number;
  signal: string;
  /** As the part stores it. */
  value: unknown;
}

/** The value that an event gives a part, if it is one that does. */
export function changeIn(event: TraceEvent): Change | undefined {
  switch (event.type) {
    case 'value':
    case 'set':
      return event;
    case 'analog':
      return { ...event, value: event.volts };
    case 'button':
      return { ...event, value: event.pressed };
    case 'output':
      return { ...event, value: event.pwm ? event.pwm.onUs / event.pwm.periodUs : +event.on };
    default:
      return undefined;
  }
}

/** The event for setting an input. */
export const settingOf = (
  { name: signal, kind }: Pick<Signal, 'name' | 'kind'>,
  us: number,
  value: unknown,
): EventOf<'analog' | 'set'> =>
  kind === 'analog'
    ? { type: 'analog', us, signal, volts: value as number }
    : { type: 'set', us, signal, value };

/** A probe gives a servo's or a buzzer's bare edges. This has their models read those. */
export class ValueFollower {
  readonly #signals: Signal[];
  readonly #scale: number;
  readonly #breadboard: Breadboard;

  /** `scale` is how many true microseconds one of the probe's takes. */
  constructor(signals: Signal[], emit: (event: EventOf<'value'>) => void, scale = 1) {
    this.#signals = signals.filter(isFollowed);
    this.#scale = scale;
    this.#breadboard = new Breadboard(this.#signals, (event) => {
      if (event.type === 'value') emit({ ...event, us: Math.round(event.us / scale) });
    });
  }

  /** Returns whether the edge is one of theirs. */
  take({ us, signal, on }: EventOf<'output'>): boolean {
    const own = this.#signals.find(({ name }) => name === signal);
    if (own) this.#breadboard.drive(us * this.#scale, own.pinNumber, on ? 'high' : 'low');
    return own !== undefined;
  }

  passTo(us: number): void {
    this.#breadboard.passTo(us * this.#scale);
  }
}

export const isFollowed = (signal: Pick<Signal, 'kind'>): boolean =>
  signal.kind !== 'output' && partOf(signal).isSensed === true;

/** Every change of one part, in order. */
export function changesOf(events: readonly TraceEvent[], signal: Signal, scale = 1): Change[] {
  const own = events.filter((event) => 'signal' in event && event.signal === signal.name);
  const edges = isFollowed(signal) ? eventsOf(own, 'output').sort(byTime) : [];
  if (edges.length === 0) {
    const isPartial = partOf(signal).input?.isPartial;
    return own
      .flatMap((each) => (isPartial && each.type === 'set' ? [] : (changeIn(each) ?? [])))
      .sort(byTime);
  }
  const changes: Change[] = [];
  // A value is known no better than the edges that made it.
  const errorUs = edges.reduce((most, edge) => Math.max(most, edge.errorUs ?? 0), 0);
  const follower = new ValueFollower(
    [signal],
    (change) => changes.push({ ...change, errorUs }),
    scale,
  );
  for (const edge of edges) follower.take(edge);
  follower.passTo(Number.MAX_SAFE_INTEGER);
  return changes;
}

/** Whether an output came on, or a part showed something. */
export const showsLife = (event: TraceEvent): event is EventOf<'output' | 'value'> =>
  event.type === 'value' || (event.type === 'output' && event.on);
