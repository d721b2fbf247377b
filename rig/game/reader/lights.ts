import { type Moment, momentOf } from '../../lab/checks.ts';

/**
 * No eye sees a gap or a blip this short. Many correct sketches turn every LED off, and one on
 * again, in each pass of loop().
 */
export const FLICKER_US = 2500;

/** One stretch of light. */
export interface Lighting {
  colour: number;
  on: Moment;
  /** Absent while the LED is still lit. */
  off?: Moment;
  /** Where it came on again after a gap too short to see. */
  relit: Moment[];
}

/** How many lights, from the first, are such. */
function countWhile(lights: Lighting[], isSuch: (light: Lighting) => boolean): number {
  let [low, high] = [0, lights.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isSuch(lights[middle] as Lighting)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** One boot's LED edges, as a person would see them. */
export class Lights {
  /** Each colour's, in the order of time. */
  readonly #lights = new Map<number, Lighting[]>();

  add(edge: { colour: number; on: boolean; us: number; errorUs?: number }): void {
    const own = this.#lights.get(edge.colour) ?? [];
    const latest = own.at(-1);
    if (latest && !latest.off) {
      if (!edge.on) latest.off = momentOf(edge);
    } else if (edge.on && latest?.off && edge.us - latest.off.us < FLICKER_US) {
      latest.off = undefined;
      latest.relit.push(momentOf(edge));
    } else if (edge.on) {
      own.push({ colour: edge.colour, on: momentOf(edge), relit: [] });
      this.#lights.set(edge.colour, own);
    }
  }

  /** Every light that is lit at some time in this stretch, the earliest first. */
  between(fromUs: number, toUs: number): Lighting[] {
    return [...this.#lights.values()]
      .flatMap((own) =>
        own.slice(
          countWhile(own, ({ off }) => !!off && off.us < fromUs),
          countWhile(own, ({ on }) => on.us <= toUs),
        ),
      )
      .filter(({ on, off }) => !off || off.us - on.us >= FLICKER_US)
      .sort((a, b) => a.on.us - b.on.us);
  }
}

/** When every LED was lit at once, for as long as that kept its first rhythm. Another show may follow. */
export function blinksIn(lights: Lighting[], colours: number): { us: number; widthUs: number }[] {
  const litAt = (us: number): Lighting[] =>
    lights.filter(({ on, off }) => on.us <= us && (off?.us ?? Infinity) > us);
  const blinks = [...new Set(lights.map(({ on }) => on.us))]
    .filter((us) => litAt(us).length === colours)
    .map((us) => ({
      us,
      widthUs: Math.min(...litAt(us).map(({ off }) => off?.us ?? Infinity)) - us,
    }));
  const periodUs = (at: number): number => (blinks[at]?.us ?? 0) - (blinks[at - 1]?.us ?? 0);
  const differs = (us: number, firstUs: number): boolean => Math.abs(us - firstUs) > firstUs * 0.3;
  const end = blinks.findIndex(
    ({ widthUs }, at) =>
      at > 0 && (differs(widthUs, blinks[0]?.widthUs ?? 0) || differs(periodUs(at), periodUs(1))),
  );
  return end < 0 ? blinks : blinks.slice(0, end);
}

/** LEDs that come on within this time of each other were meant to light at once. */
const TOGETHER_US = 5000;

export const isLitWithOthers = (light: Lighting, all: Lighting[]): boolean =>
  all.some((other) => other.on !== light.on && Math.abs(other.on.us - light.on.us) < TOGETHER_US);
