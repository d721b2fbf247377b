import type { Result } from '../judge/result.ts';
import { KINDS, partOf } from '../parts/parts.ts';
import type { Signal } from '../profile/signal.ts';
import { clockOf } from '../trace/clock.ts';
import type { EventOf, TraceEvent } from '../trace/events.ts';
import { byTime } from '../trace/moment.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { changeIn, changesOf } from '../trace/values.ts';
import { changesInBurst } from '../trace/waveform.ts';

/** A value that holds from `us` until the next. */
export interface Setting {
  us: number;
  /** Its height in a graph: a duty, volts or degrees. */
  value: number;
  periodUs?: number;
  /** Of a part that is not merely on or off: its value as stored, unless that is still its first, and in words. */
  stored?: unknown;
  text?: string;
}

/** One signal over the whole run. */
export interface Lane {
  /** The signal's name, as a check's place gives it. */
  id: string;
  kind: Signal['kind'];
  shape: 'level' | 'graph' | 'text' | 'pictures';
  active: Signal['active'];
  /** The label without its noun: `red`. */
  name: string;
  label: string;
  /** Each change. For a level: on, off, on and so forth, where a pressed button and PWM count as on. */
  edgesUs: number[];
  /** Empty for a level that has no PWM. */
  settings: Setting[];
}

/** What was on the wires, in the order of time. */
export interface Signals {
  lanes: Lane[];
  lines: EventOf<'line'>[];
  /** What the rig typed into the console. */
  typed: EventOf<'typed'>[];
  fromUs: number;
  toUs: number;
}

type Listed = NonNullable<Result['profile']['signals']>[number];

function levelsOf(
  { name, kind }: Listed,
  events: TraceEvent[],
): Pick<Lane, 'edgesUs' | 'settings'> {
  const changes = events
    .filter((event) =>
      event.type === 'reset' ? kind !== 'button' : 'signal' in event && event.signal === name,
    )
    .flatMap((event): EventOf<'output' | 'button' | 'reset'>[] => {
      if (event.type === 'burst') return changesInBurst(event);
      return event.type === 'output' || event.type === 'button' || event.type === 'reset'
        ? [event]
        : [];
    })
    .sort(byTime);
  const settings = changes.map((change) => ({
    us: change.us,
    value: Number(changeIn(change)?.value ?? 0),
    periodUs: change.type === 'output' ? change.pwm?.periodUs : undefined,
  }));
  const edgesUs: number[] = [];
  for (const { us, value } of settings)
    if (value > 0 === (edgesUs.length % 2 === 0)) edgesUs.push(us);
  return { edgesUs, settings: settings.some(({ periodUs }) => periodUs) ? settings : [] };
}

function valuesOf(listed: Listed, trace: Trace): Pick<Lane, 'edgesUs' | 'settings'> {
  // A result keeps less of a signal than a profile does, and enough for one that has a graph.
  const signal: Signal = { ...listed, pinNumber: 0, pull: 'internal' };
  const part = partOf(signal);
  const settingOf = (us: number, stored: unknown): Setting => ({
    us,
    value: part.height?.(stored) ?? 0,
    stored,
    text: part.text(stored),
  });
  const scale = clockOf(trace)({ us: 0, errorUs: 0 }, { us: 1, errorUs: 0 }).us;
  const changes = changesOf(trace.events, signal, scale).map(({ us, value }) =>
    settingOf(us, value),
  );
  const powerUps = eventsOf(trace.events, 'reset')
    .filter(({ isRestart }) => !isRestart)
    .map(({ us }) => (part.height ? settingOf(us, part.initial(signal)) : { us, value: 0 }));
  return { edgesUs: changes.map(({ us }) => us), settings: [...powerUps, ...changes].sort(byTime) };
}

function shapeOf(signal: Listed): Lane['shape'] {
  const { height, isBitmap } = partOf(signal);
  if (signal.kind === 'output' || signal.kind === 'button') return 'level';
  return height ? 'graph' : isBitmap ? 'pictures' : 'text';
}

function lanesOf({ profile: { signals = [] } }: Result, trace: Trace): Lane[] {
  return signals
    .toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
    .map((signal) => {
      const [{ name: id, kind, active, label }, shape] = [signal, shapeOf(signal)];
      const changes = shape === 'level' ? levelsOf(signal, trace.events) : valuesOf(signal, trace);
      return { id, kind, shape, active, name: label.replace(/ \S+$/, ''), label, ...changes };
    });
}

export function signalsOf(result: Result, trace: Trace): Signals {
  let [fromUs, toUs] = [Infinity, -Infinity];
  for (const event of trace.events) {
    if (!('us' in event)) continue;
    fromUs = Math.min(fromUs, event.us);
    toUs = Math.max(toUs, event.type === 'line' ? event.endUs : event.us);
  }
  return {
    lanes: lanesOf(result, trace),
    lines: eventsOf(trace.events, 'line').sort(byTime),
    typed: eventsOf(trace.events, 'typed'),
    ...(fromUs <= toUs ? { fromUs, toUs } : { fromUs: 0, toUs: 0 }),
  };
}
