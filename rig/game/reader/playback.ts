import { toleranceUs } from '../../lab/profiles.ts';
import type { GameProfile } from '../profile/profile.ts';
import { widthUs } from './flashes.ts';
import type { Lighting, Lights } from './lights.ts';
import type { Moment } from '../../lab/checks.ts';

/** What the LEDs did from the start of a round to the player's turn. */
export interface Playback {
  flashes: Lighting[];
  /** LEDs from before the round that were still lit when its first flash was due. */
  leftOn: Lighting[];
}

export function periodUs({ timing }: GameProfile): number {
  return timing.flashOnUs + timing.flashOffUs;
}

/** From a round's line to the start of flash `index`, or to the turn after that many flashes. */
export function flashDueUs(profile: GameProfile, index: number): number {
  return profile.timing.leadInUs + index * periodUs(profile);
}

/**
 * Picks the flashes out of everything that the LEDs did between `start` and `untilUs`. LEDs are
 * free outside the playback, so an echo before it and a cue after it are left out.
 */
export function readPlayback(
  profile: GameProfile,
  lights: Lights,
  { start, untilUs, length }: { start: Moment; untilUs: number; length: number },
): Playback {
  const { leadInUs, flashOnUs, flashOffUs } = profile.timing;
  const slackUs = toleranceUs(profile, leadInUs, true) + start.errorUs;
  const dueUs = start.us + leadInUs;
  const all = lights.between(start.us, untilUs).map((light) => {
    const relit = light.relit.find(({ us }) => Math.abs(us - dueUs) <= slackUs);
    return relit && light.on.us < dueUs - slackUs ? { ...light, on: relit } : light;
  });

  const flashes = all.filter(({ on }) => on.us >= start.us - slackUs - on.errorUs);
  const leftOn = all.filter(
    (light) => !flashes.includes(light) && light.on.us + widthUs(light) > dueUs + slackUs,
  );
  const early = flashes.length < length && leftOn.pop();
  if (early) flashes.unshift(early);

  const endsInLeadIn = (light: Lighting): boolean =>
    light.on.us + widthUs(light) <= dueUs + slackUs;
  while (flashes.length > length && flashes[0] && endsInLeadIn(flashes[0])) flashes.shift();

  const gapEndUs = (flashes[length - 1]?.off?.us ?? Infinity) + flashOffUs;
  const isCue = (light: Lighting): boolean =>
    light.on.us >= gapEndUs - toleranceUs(profile, flashOffUs, true) - light.on.errorUs &&
    !(
      Math.abs(widthUs(light) - flashOnUs) < flashOnUs / 5 && light.on.us + widthUs(light) < untilUs
    );
  const cue = flashes.findIndex((light, index) => index >= length && isCue(light));
  return { flashes: cue < 0 ? flashes : flashes.slice(0, cue), leftOn };
}

/**
 * The colours that a playback showed, where it can be read as `length` of them. With no dark gap,
 * repeats of a colour run together, so equal slots of the playback's time are tried too.
 */
export function readSequence(
  flashes: Lighting[],
  length: number,
  { fromUs, turnUs }: { fromUs: number; turnUs: number },
): number[] | undefined {
  if (flashes.length === length) return flashes.map(({ colour }) => colour);
  if (flashes.length > length) return undefined;
  const slotUs = (turnUs - fromUs) / length;
  const colours = Array.from({ length }, (_, slot) => {
    const us = fromUs + (slot + 0.3) * slotUs;
    const lit = flashes.filter(({ on, off }) => on.us <= us && (!off || off.us > us));
    return lit.length === 1 ? lit[0]?.colour : undefined;
  });
  const runTogether = flashes.some((flash) => widthUs(flash) > slotUs * 1.2);
  return runTogether && colours.every((colour) => colour !== undefined) ? colours : undefined;
}

/** Where a round has no line of its own, it is taken to start with its first flash. */
export function startByLights(
  profile: GameProfile,
  lights: Lights,
  afterUs: number,
  turnUs: number,
): Moment {
  const settledUs = afterUs + (profile.timing.roundGapUs ?? 0) / 2;
  const first = lights.between(settledUs, turnUs).find(({ on }) => on.us >= settledUs);
  return {
    us: (first?.on.us ?? turnUs) - profile.timing.leadInUs,
    errorUs: first?.on.errorUs ?? 0,
  };
}
