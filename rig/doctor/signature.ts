// What sketch/wiring-test puts on the wires. These figures and the sketch's go together.

export const TEST_LINE = 'WIRING TEST 1';
export const FRAME_US = 700_000;
const FIRST_PULSE_US = 70_000;
const PULSE_STEP_US = 50_000;
const MOST_COLOURS = 5;
/** The probe samples its digital pins, so a byte on one may show as a blip of this length. */
const BLIP_US = 20_000;

export interface Edge {
  us: number;
  high: boolean;
}

/** The board pin that a wire has shown itself to be on. */
export interface Signature {
  role: 'led' | 'button';
  colour: number;
}

/** `high` is how TX and RST rest. */
export type Level = 'high' | 'low' | 'changing';

interface Pulse extends Edge {
  widthUs: number;
}

function pulsesOf(edges: Edge[]): Pulse[] {
  return edges.flatMap((edge, index) => {
    const next = edges[index + 1];
    return next ? [{ ...edge, widthUs: next.us - edge.us }] : [];
  });
}

const colourOf = ({ widthUs }: Pulse): number =>
  Math.round((widthUs - FIRST_PULSE_US) / PULSE_STEP_US);

/** Needs two like pulses a frame apart, with nothing between them. */
export function signatureOf(edges: Edge[]): Signature | undefined {
  const pulses = pulsesOf(edges);
  const repeated = pulses.find((pulse, index) => {
    const [colour, next] = [colourOf(pulse), pulses[index + 2]];
    if (!next || colour < 0 || colour >= MOST_COLOURS || colourOf(next) !== colour) return false;
    return Math.abs(next.us - pulse.us - FRAME_US) < PULSE_STEP_US / 2;
  });
  return (
    repeated && { role: repeated.high ? 'led' : 'button', colour: Math.abs(colourOf(repeated)) }
  );
}

/** How a pin spent the time from `fromUs` to `toUs`. Before its first edge it is low. */
export function levelOf(edges: Edge[], fromUs: number, toUs: number): Level {
  const first = { us: fromUs, high: edges.findLast(({ us }) => us <= fromUs)?.high ?? false };
  const later = edges.filter(({ us }) => us > fromUs);
  const lows = pulsesOf([first, ...later, { us: toUs, high: true }]).filter(({ high }) => !high);
  if (!first.high && later.length === 0) return 'low';
  const lowUs = lows.reduce((sum, { widthUs }) => sum + widthUs, 0);
  return lowUs < (BLIP_US * (toUs - fromUs)) / FRAME_US ? 'high' : 'changing';
}
