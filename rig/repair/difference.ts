// Whether a person could tell two sketches apart, and how.
import { quoted } from '../common/text.ts';
import { GAME } from '../judge/retest/attempts.ts';
import { partOf } from '../parts/parts.ts';
import { type Profile, toleranceUs } from '../profile/profile.ts';
import { type Behaviour, type PlayedBoot, type Parting, partingOf, type Sight } from './replay.ts';

/** No eye sees a step of brightness this small, nor a blip this short. */
const [SAME_DUTY, BLIP_US] = [0.02, 1000];

function levelOf({ what }: Sight): { duty: number; periodUs?: number } {
  const [on, pwm] = JSON.parse(what) as [boolean, { periodUs: number; onUs: number } | null];
  return pwm ? { duty: pwm.onUs / pwm.periodUs, periodUs: pwm.periodUs } : { duty: Number(on) };
}

function looksAlike(one: Sight, other: Sight): boolean {
  const [a, b] = [levelOf(one), levelOf(other)];
  return (
    Math.abs(a.duty - b.duty) <= SAME_DUTY &&
    (a.periodUs ?? b.periodUs) === (b.periodUs ?? a.periodUs)
  );
}

/** How a sketch waits is its own affair, unless a check says otherwise. */
function asSeen(behaviour: Behaviour): Behaviour {
  const visible = [...behaviour].filter(([channel]) => channel !== 'delay');
  return new Map(
    visible.map(([channel, sights]) => {
      if (!channel.startsWith('output')) return [channel, sights];
      const kept: Sight[] = [];
      for (const [index, sight] of sights.entries()) {
        const lasts = (sights[index + 1]?.us ?? Infinity) - sight.us > BLIP_US;
        if (lasts && !looksAlike(kept.at(-1) ?? { us: 0, what: '[false]' }, sight))
          kept.push(sight);
      }
      return [channel, kept];
    }),
  );
}

/** A time that moves by less than the lab allows is no difference. */
export function visibleParting(
  due: Behaviour,
  other: Behaviour,
  profile: Profile,
): Parting | undefined {
  return partingOf(
    asSeen(due),
    asSeen(other),
    (a, b, channel) =>
      Math.abs(a.us - b.us) <= toleranceUs(profile, a.us, false) &&
      (channel.startsWith('output') ? looksAlike(a, b) : a.what.trim() === b.what.trim()),
  );
}

function deed(channel: string, sight: Sight | undefined, { signals }: Profile): string {
  const [kind, ...words] = channel.split(' ');
  const signal = signals.find(({ name }) => name === words.join(' '));
  const label = signal?.label;
  if (kind === 'value' && signal)
    return sight
      ? `has the ${label} at ${partOf(signal).text(JSON.parse(sight.what))}`
      : `leaves the ${label} as it is`;
  if (kind === 'console') return sight ? `prints ${quoted(sight.what.trim())}` : 'prints no more';
  if (kind === 'pull-up')
    return `has ${sight?.what === 'present' ? 'a' : 'no'} pull-up on the ${label}`;
  if (kind !== 'output') return sight ? `has a fault (${kind})` : 'has none';
  if (!sight) return `leaves the ${label} as it is`;
  const { duty, periodUs } = levelOf(sight);
  return periodUs
    ? `sets the ${label} to ${(100 * duty).toFixed(1)} % of ${Math.round(1e6 / periodUs)} Hz`
    : `turns the ${label} ${duty > 0 ? 'on' : 'off'}`;
}

export function sentenceOn(
  { channel, one, other }: Parting,
  { part }: PlayedBoot,
  profile: Profile,
): string {
  const told = (sight?: Sight): string =>
    deed(channel, sight, profile) + (sight ? ` at ${(sight.us / 1e6).toFixed(3)} s` : '');
  const where =
    part === GAME ? 'In the game' : part === '' ? 'With random inputs' : `In ${quoted(part)}`;
  return `${where}, it ${told(other)}, where the solution ${told(one)}.`;
}
