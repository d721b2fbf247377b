import type { Result } from '../judge/result.ts';
import type { EventOf } from '../trace/events.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';

/** An LED or a button. */
export interface Lane {
  /** As a check's place names it: `led0`, `button2`. */
  id: string;
  kind: 'led' | 'button';
  colour: string;
  label: string;
  /** In order: on, off, on and so forth. A button is on while it is pressed. */
  edgesUs: number[];
}

/** What was on the wires, in the order of time. */
export interface Signals {
  lanes: Lane[];
  lines: EventOf<'line'>[];
  fromUs: number;
  toUs: number;
}

export const byTime = (a: { us: number }, b: { us: number }): number => a.us - b.us;

function lanesOf(colours: string[], { events }: Trace): Lane[] {
  const lanes = (kind: Lane['kind'], noun: string): Lane[] =>
    colours.map((colour, index) => ({
      id: `${kind}${index}`,
      kind,
      colour,
      label: `${colour} ${noun}`,
      edgesUs: [],
    }));
  const [leds, buttons] = [lanes('led', 'LED'), lanes('button', 'button')];
  const set = (lane: Lane | undefined, on: boolean, us: number): void => {
    if (lane && on === (lane.edgesUs.length % 2 === 0)) lane.edgesUs.push(us);
  };
  const changes = events.filter(
    (event) => event.type === 'led' || event.type === 'button' || event.type === 'reset',
  );
  for (const event of changes.sort(byTime)) {
    if (event.type === 'led') set(leds[event.colour], event.on, event.us);
    else if (event.type === 'button') set(buttons[event.colour], event.pressed, event.us);
    else for (const led of leds) set(led, false, event.us);
  }
  return [...leds, ...buttons];
}

export function signalsOf(result: Result, trace: Trace): Signals {
  let [fromUs, toUs] = [Infinity, -Infinity];
  for (const event of trace.events) {
    if (!('us' in event)) continue;
    fromUs = Math.min(fromUs, event.us);
    toUs = Math.max(toUs, event.type === 'line' ? event.endUs : event.us);
  }
  return {
    lanes: lanesOf(result.profile.colours, trace),
    lines: eventsOf(trace.events, 'line').sort(byTime),
    ...(fromUs <= toUs ? { fromUs, toUs } : { fromUs: 0, toUs: 0 }),
  };
}
