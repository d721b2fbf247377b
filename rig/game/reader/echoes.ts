import type { GestureKind } from '../../lab/checks.ts';
import { isLitWithOthers, type Lighting } from './lights.ts';

/** A waveform as the player gave it to the bench. A start button of its own has no colour. */
export interface Stroke {
  kind: GestureKind;
  colour?: number;
  fromUs: number;
  toUs: number;
}

/** A sketch that polls slowly, or waits for the release, lights its LED this long after that. */
const LATEST_ECHO_US = 250e3;

/** The lights that came on after a press, without those that only echo it. */
export function withoutEcho(lights: Lighting[], press: Stroke | undefined): Lighting[] {
  if (!press) return lights;
  const isEcho = (light: Lighting): boolean =>
    light.colour === press.colour &&
    light.on.us <= press.toUs + LATEST_ECHO_US &&
    // One that lights together with others is part of a show.
    !isLitWithOthers(light, lights);
  const end = lights.findIndex((light) => !isEcho(light));
  return end < 0 ? [] : lights.slice(end);
}
