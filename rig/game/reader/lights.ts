import { type Moment, momentOf } from '../../trace/moment.ts';

/**
 * No eye sees a gap or a blip this short. Many correct sketches turn every LED off, and one on
 * again, in each pass of loop().
 */
export const FLICKER_US = 2500;

/** One stretch of light. */
export interface Light {
  colour: number;
  on: Moment;
  /** Absent while the LED is still lit. */
  off?: Moment;
  /** Where it came on again after a gap too short to see. */
  relit: Moment[];
}

/** One boot's LED edges, as a person would see them. */
export class Lights {
  readonly #lights: Light[] = [];
  readonly #latest = new Map<number, Light>();

  add(edge: { colour: number; on: boolean; us: number; errorUs?: number }): void {
    const latest = this.#latest.get(edge.colour);
    if (latest && !latest.off) {
      if (!edge.on) latest.off = momentOf(edge);
    } else if (edge.on && latest?.off && edge.us - latest.off.us < FLICKER_US) {
      latest.off = undefined;
      latest.relit.push(momentOf(edge));
    } else if (edge.on) {
      const light = { colour: edge.colour, on: momentOf(edge), relit: [] };
      this.#lights.push(light);
      this.#latest.set(edge.colour, light);
    }
  }

  /** Every light that is lit at some time in this stretch, the earliest first. */
  between(fromUs: number, toUs: number): Light[] {
    return this.#lights
      .filter(({ on, off }) => on.us <= toUs && (!off || off.us >= fromUs))
      .filter(({ on, off }) => !off || off.us - on.us >= FLICKER_US)
      .sort((a, b) => a.on.us - b.on.us);
  }
}
