// An output's pulses, as an eye or a clocked chip would take them.
import { LONGEST_BURST_US, UNSEEN_GAP_US } from '../parts/flicker.ts';
import type { Signal } from '../profile/signal.ts';
import type { Moment } from '../trace/moment.ts';
import { edgesOf } from '../trace/waveform.ts';
import { restartsIn, type Take } from './take.ts';

export interface OutputChange extends Moment {
  on: boolean;
}

export interface Pulse {
  on: Moment;
  /** Absent if the output was still on when the scenario ended. */
  off?: Moment;
}

type Output = Pick<Signal, 'name' | 'active'>;

/** pinMode() makes an output LOW, so an active-low one is on until the sketch writes to it. */
const SET_UP_US = 1000;
/** Between shorter pulses, a gap that no eye sees is part of a wave. */
const STEADY_US = 50e3;

export function edgesIn(
  take: Take,
  { name, active }: Output,
  keeps?: Parameters<typeof edgesOf>[3],
): OutputChange[] {
  const edges = edgesOf(take.events, name, take.end?.us ?? 0, keeps);
  for (const bootUs of active === 'low' ? [-Infinity, ...restartsIn(take)] : []) {
    const first = edges.findIndex(({ us, on }) => on && us >= bootUs);
    const [on, off] = [edges[first], edges[first + 1]];
    if (on && off && off.us - on.us < SET_UP_US) edges.splice(first, 2);
  }
  return edges;
}

/** The edges come on and off in turn. */
const paired = (edges: OutputChange[]): Pulse[] =>
  edges.flatMap(({ on, ...moment }, index) => {
    const next = edges[index + 1];
    if (!on) return [];
    return next ? { on: moment, off: { us: next.us, errorUs: next.errorUs } } : { on: moment };
  });

/** Joins two stretches of steady light that only a brief run of unseen gaps parts. */
function joined(pulses: Pulse[], endUs: number): Pulse[] {
  const offUs = (pulse: Pulse): number => pulse.off?.us ?? endUs;
  const seen: Pulse[] = [];
  let steady: { index: number; offUs: number } | undefined;
  for (const pulse of pulses) {
    const last = seen.at(-1);
    if (last && pulse.on.us - offUs(last) >= UNSEEN_GAP_US) steady = undefined;
    seen.push(pulse);
    if (offUs(pulse) - pulse.on.us < STEADY_US) continue;
    if (steady && pulse.on.us - steady.offUs <= LONGEST_BURST_US) {
      const [first = pulse] = seen.splice(steady.index);
      seen.push({ ...pulse, on: first.on });
    }
    steady = { index: seen.length - 1, offUs: offUs(pulse) };
  }
  return seen;
}

/** A burst is a clock's pulses where it is all the light there is, and flicker within a longer pulse. */
export function pulsesIn(take: Take, output: Output): Pulse[] {
  const endUs = take.end?.us ?? 0;
  const plain = paired(edgesOf(take.events, output.name, endUs, () => false));
  let at = 0;
  const isClock = ({ us }: { us: number }): boolean => {
    while ((plain[at + 1]?.on.us ?? Infinity) <= us) at++;
    const { on, off } = plain[at] ?? {};
    return (off?.us ?? endUs) - (on?.us ?? 0) <= LONGEST_BURST_US;
  };
  return joined(paired(edgesIn(take, output, isClock)), endUs);
}
