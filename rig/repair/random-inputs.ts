// Inputs that no scenario gives, to find where two sketches differ that the lab's own inputs do not part.
import type { Stimulus } from '../bench/virtual-board.ts';
import type { Random } from '../common/random.ts';
import type { Profile } from '../profile/profile.ts';
import type { PlayedBoot } from './replay.ts';

const LENGTH_US = 40e6;
const [PRESS_US, PAUSE_US] = [
  { least: 80_000, most: 1.5e6 },
  { least: 100_000, most: 5e6 },
];

/** Presses, voltages, and what the scenarios type or set a sensor to, in a seeded order. */
export function randomBoot(
  { signals, board }: Profile,
  recorded: PlayedBoot[],
  random: Random,
): PlayedBoot {
  const inputs = signals.filter(({ kind }) => kind === 'button' || kind === 'analog');
  const typed = recorded.flatMap(({ stimuli }) =>
    stimuli.filter(({ type }) => type === 'typed' || type === 'set'),
  );
  const stimuli: Stimulus[] = [];
  for (
    let us = 1e6;
    us < LENGTH_US && inputs.length + typed.length > 0;
    us += random.between(PAUSE_US.least, PAUSE_US.most)
  ) {
    const choice = random.between(0, inputs.length - Number(typed.length === 0));
    const [input, text] = [inputs[choice], typed[random.between(0, Math.max(0, typed.length - 1))]];
    if (!input && text) stimuli.push({ ...text, us });
    if (input?.kind === 'analog')
      stimuli.push({
        type: 'analog',
        us,
        signal: input.name,
        volts: random.next() * board.supplyVolts,
      });
    if (input?.kind !== 'button') continue;
    stimuli.push({ type: 'button', us, signal: input.name, pressed: true });
    us += random.between(PRESS_US.least, PRESS_US.most);
    stimuli.push({ type: 'button', us, signal: input.name, pressed: false });
  }
  return { part: '', index: 0, resetUs: 0, lengthUs: LENGTH_US + PAUSE_US.most, stimuli };
}
