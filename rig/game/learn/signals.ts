// The signals of a sketch that plays no memory game.
import type { Profile } from '../../lab/profiles.ts';
import { eventsOf, type RunEvent } from '../../lab/checks.ts';
import type { Experiments, Written } from './experiments.ts';
import type { PinUses } from './pins.ts';

export interface FoundSignals {
  signals: Record<string, Written>;
  console: Profile['console'];
  /** The outputs that came on while each button was pressed once, `BETWEEN_US` apart, or an input was at `volts`. */
  lit: string[];
  volts: number;
}

export const BETWEEN_US = 5e6;
const PRESS_US = 100e3;

export async function findSignals(
  lab: Experiments,
  { outputs, wirings: [wiring = []], analog, console }: PinUses,
): Promise<FoundSignals> {
  const buttons = wiring.filter(({ pin }) => analog.every((each) => each.pin !== pin));
  const pushes = buttons.map(({ pin }, at) => ({
    pin,
    us: (at + 1) * BETWEEN_US,
    widthUs: PRESS_US,
  }));
  const trial = { pushes, untilUs: (buttons.length + 1) * BETWEEN_US };
  const seenWith = async (inputs: Written[], volts?: number): Promise<RunEvent[]> =>
    (await lab.run({ ...trial, signals: [...outputs, ...buttons, ...inputs], volts })).filter(
      (event) => event.type === 'output' || event.type === 'line',
    );
  // A pin is read if its voltage matters. The others are held at one level or the other, so that no noise does.
  const held = (active: 'high' | 'low', but?: Written): Written[] =>
    analog.map((input) =>
      input === but ? input : { ...input, kind: 'button', active, pull: 'external' },
    );
  const seen = await seenWith(held('high'));
  const read: Written[] = [];
  for (const input of lab.isSpent ? [] : analog) {
    for (const active of ['high', 'low'] as const) {
      const [low, high] = [
        await seenWith(held(active, input)),
        await seenWith(held(active, input), lab.program.board.supplyVolts),
      ];
      if (active === 'high')
        seen.push(...high.filter(({ type }) => type === 'output').slice(0, 1000));
      if (JSON.stringify(low) !== JSON.stringify(high) && !read.includes(input)) read.push(input);
    }
  }
  const nameOf = ({ kind, pin }: Written): string => `${kind}-${pin.toLowerCase()}`;
  const cameOn = eventsOf(seen, 'output').flatMap(({ on, signal }) => (on ? signal : []));
  return {
    signals: Object.fromEntries(
      [...outputs, ...buttons, ...read].map((each) => [nameOf(each), each]),
    ),
    console,
    volts: lab.program.board.supplyVolts,
    lit: outputs.filter(({ pin }) => cameOn.includes(pin)).map(nameOf),
  };
}
