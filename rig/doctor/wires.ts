import { printable } from '../common/text.ts';
import { pressedButtons, probePinName, type Wiring } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { type Signal, signalsOf } from '../profile/signal.ts';

/** One signal wire between the probe and the board. */
export interface Wire {
  role: 'led' | 'console' | 'button' | 'reset';
  /** Its number among the wires of its role, and the name of its signal. */
  colour?: number;
  signal?: string;
  /** What it carries: `red LED`. */
  name: string;
  pin: number;
  /** As printed on the board. */
  boardPin: string;
}

/** The sense wires first, then those that the probe pulls low. */
export function wiresOf(profile: Profile, wiring: Wiring): Wire[] {
  const coloured = (role: 'led' | 'button', signals: Signal[], pins: number[]): Wire[] =>
    signals.map((each, colour) => ({
      role,
      colour,
      name: printable(each.label),
      signal: each.name,
      pin: pins[colour] ?? -1,
      boardPin: each.pin,
    }));
  const single = (role: 'console' | 'reset', boardPin: string): Wire[] => {
    const pin = wiring[role];
    return pin === undefined ? [] : [{ role, name: role, pin, boardPin }];
  };
  return [
    ...coloured('led', signalsOf(profile, 'output'), wiring.leds),
    ...single('console', 'TX'),
    ...coloured('button', pressedButtons(profile), wiring.buttons),
    ...single('reset', 'RST'),
  ];
}

/** A console that comes through a port of its own needs no wire to the probe. */
export function wiresInUse(profile: Profile, wiring: Wiring, consolePort?: string): Wire[] {
  return wiresOf(profile, consolePort === undefined ? wiring : { ...wiring, console: undefined });
}

export function isSensed({ role }: Wire): boolean {
  return role === 'led' || role === 'console';
}

/** `red LED wire (probe A0 to D2)`. */
export function describeWire({ name, pin, boardPin }: Wire): string {
  return `${name} wire (probe ${probePinName(pin)} to ${boardPin})`;
}
