// What sketch/wiring-test puts on the wires. These figures and the sketch's go together.

export const TEST_LINE = 'WIRING TEST 1';
export const FRAME_US = 700_000;
const FIRST_PULSE_US = 70_000;
const PULSE_STEP_US = 50_000;
/** The first five pins of a role are whole steps apart, and the next five lie between those. */
const WHOLE_STEPS = 5;
export const MOST_TESTED = 2 * WHOLE_STEPS;
/** The probe samples its digital pins, so a byte on one may show as a blip of this length. */
const BLIP_US = 20_000;

export interface SensedEdge {
  us: number;
  high: boolean;
}

/** The board pin that a wire has shown itself to be on. */
export interface Signature {
  role: 'output' | 'button';
  index: number;
}

/** `high` is how TX and RST rest. */
export type Level = 'high' | 'low' | 'changing';

interface Pulse extends SensedEdge {
  widthUs: number;
}

function pulsesOf(edges: SensedEdge[]): Pulse[] {
  return edges.flatMap((edge, index) => {
    const next = edges[index + 1];
    return next ? [{ ...edge, widthUs: next.us - edge.us }] : [];
  });
}

const widthOf = (index: number): number =>
  FIRST_PULSE_US + PULSE_STEP_US * (index < WHOLE_STEPS ? index : index - WHOLE_STEPS + 0.5);

/** Which of `count` pins makes a pulse most like this one. */
function indexOf({ widthUs }: Pulse, count: number): number | undefined {
  const offUs = (index: number): number => Math.abs(widthUs - widthOf(index));
  const indices = Array.from({ length: Math.max(count, WHOLE_STEPS) }, (_, index) => index);
  return indices
    .sort((a, b) => offUs(a) - offUs(b))
    .find((index) => offUs(index) < PULSE_STEP_US / 2);
}

/** Needs two like pulses a frame apart, with nothing between them. `counts` are the lab's wires. */
export function signatureOf(
  edges: SensedEdge[],
  counts: Record<Signature['role'], number>,
): Signature | undefined {
  const pulses = pulsesOf(edges);
  for (const [at, pulse] of pulses.entries()) {
    const role = pulse.high ? 'output' : 'button';
    const [index, next] = [indexOf(pulse, counts[role]), pulses[at + 2]];
    if (index === undefined || !next || indexOf(next, counts[role]) !== index) continue;
    if (Math.abs(next.us - pulse.us - FRAME_US) < PULSE_STEP_US / 2) return { role, index };
  }
  return undefined;
}

/** How a pin spent the time from `fromUs` to `toUs`. Before its first edge it is low. */
export function levelOf(edges: SensedEdge[], fromUs: number, toUs: number): Level {
  const first = { us: fromUs, high: edges.findLast(({ us }) => us <= fromUs)?.high ?? false };
  const later = edges.filter(({ us }) => us > fromUs);
  const lows = pulsesOf([first, ...later, { us: toUs, high: true }]).filter(({ high }) => !high);
  if (!first.high && later.length === 0) return 'low';
  const lowUs = lows.reduce((sum, { widthUs }) => sum + widthUs, 0);
  return lowUs < (BLIP_US * (toUs - fromUs)) / FRAME_US ? 'high' : 'changing';
}
