import { printable } from '../common/text.ts';
import { probePinName, type Wiring } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';

/** One signal wire between the probe and the board. */
export interface Wire {
  role: 'led' | 'console' | 'button' | 'reset';
  colour?: number;
  /** What it carries: `red LED`. */
  name: string;
  pin: number;
  /** As printed on the board. */
  boardPin: string;
}

/** The sense wires first, then those that the probe pulls low. */
export function wiresOf({ colours }: Profile, wiring: Wiring): Wire[] {
  const coloured = (role: 'led' | 'button', noun: string, pins: number[]): Wire[] =>
    colours.map((each, colour) => ({
      role,
      colour,
      name: `${printable(each.name)} ${noun}`,
      pin: pins[colour] ?? -1,
      boardPin: each[role],
    }));
  const single = (role: 'console' | 'reset', boardPin: string): Wire[] => {
    const pin = wiring[role];
    return pin === undefined ? [] : [{ role, name: role, pin, boardPin }];
  };
  return [
    ...coloured('led', 'LED', wiring.leds),
    ...single('console', 'TX'),
    ...coloured('button', 'button', wiring.buttons),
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
