import type { Result } from '../judge/result.ts';
import type { Signal } from '../profile/signal.ts';
import type { EventOf } from '../trace/events.ts';
import { byTime } from '../trace/moment.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';

/** A value that holds from `us` until the next. */
export interface Setting {
  us: number;
  value: number;
}

/** One signal over the whole run. */
export interface Lane {
  /** The signal's name, as a check's place gives it. */
  id: string;
  kind: Signal['kind'];
  active: Signal['active'];
  /** The label without its noun: `red`. */
  name: string;
  label: string;
  /** In order: on, off, on and so forth. A button is on while it is pressed, and PWM counts as on. */
  edgesUs: number[];
  /** An analog input's volts, or the duty of an output that has PWM, with the period of each. */
  settings: (Setting & { periodUs?: number })[];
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

function lanesOf({ profile: { signals = [] } }: Result, { events }: Trace): Lane[] {
  const order = ['output', 'button', 'analog'];
  const lanes = signals
    .toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))
    .map(({ name: id, kind, active, label }): Lane => {
      return {
        id,
        kind,
        active,
        name: label.replace(/ \S+$/, ''),
        label,
        edgesUs: [],
        settings: [],
      };
    });
  const byName = new Map(lanes.map((lane) => [lane.id, lane]));
  const withPwm = new Set(
    eventsOf(events, 'output').flatMap(({ signal, pwm }) => (pwm ? signal : [])),
  );
  const set = (lane: Lane | undefined, us: number, value: number, periodUs?: number): void => {
    if (!lane) return;
    if (lane.kind !== 'analog' && value > 0 === (lane.edgesUs.length % 2 === 0))
      lane.edgesUs.push(us);
    if (lane.kind === 'analog' || withPwm.has(lane.id)) lane.settings.push({ us, value, periodUs });
  };
  const changes = events.filter(
    (event) =>
      event.type === 'output' ||
      event.type === 'button' ||
      event.type === 'analog' ||
      event.type === 'reset',
  );
  for (const event of changes.sort(byTime)) {
    const { us } = event;
    if (event.type === 'reset') {
      for (const lane of lanes) if (lane.kind !== 'button') set(lane, us, 0);
    } else if (event.type === 'output') {
      const { pwm, on } = event;
      set(byName.get(event.signal), us, pwm ? pwm.onUs / pwm.periodUs : Number(on), pwm?.periodUs);
    } else
      set(
        byName.get(event.signal),
        us,
        event.type === 'analog' ? event.volts : Number(event.pressed),
      );
  }
  return lanes;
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
