import type { Profile } from '../profile/profile.ts';
import { type Signal, signalsOf } from '../profile/signal.ts';

/** The probe's pins by their Arduino numbers, in which A0 is 14. */
export interface Wiring {
  /** For the outputs, and for the buttons to GND, each in the profile's order. */
  leds: number[];
  buttons: number[];
  /** Absent where the board's console is its own USB port. */
  console?: number;
  reset?: number;
}

export interface WiringMistake {
  path: PropertyKey[];
  message: string;
}

export const A0 = 14;
export const PIN_COUNT = 20;
export const DEFAULT_RESET_PIN = 7;

const pinsFrom = (first: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => first + index);

/** The pins whose edges the probe stamps, and that its ADC reads. */
export const SENSE_PINS = pinsFrom(A0, 6);
/** Every pin but those that the probe's bootloader uses: D0, D1 and D13. */
export const USABLE_PINS = [...pinsFrom(2, 11), ...SENSE_PINS];

export function probePinName(pin: number): string {
  return pin < A0 ? `D${pin}` : `A${pin - A0}`;
}

/** Takes `A0`, `d2` or `2`. */
export function probePinNumber(name: string): number | undefined {
  const wanted = name.trim().toUpperCase();
  return pinsFrom(0, PIN_COUNT).find((pin) => [probePinName(pin), `${pin}`].includes(wanted));
}

/** A probe only ever pulls low, so a button to the supply gets no wire. */
export function pressedButtons(profile: Pick<Profile, 'signals'>): Signal[] {
  return signalsOf(profile, 'button').filter(({ active }) => active === 'low');
}

export function defaultWiring(profile: Profile): Wiring {
  const { console, board } = profile;
  return {
    leds: pinsFrom(A0, signalsOf(profile, 'output').length),
    buttons: pinsFrom(2, pressedButtons(profile).length),
    ...(console?.port === 'Serial1' && { console: A0 + 5 }),
    ...(board.resetPin && { reset: DEFAULT_RESET_PIN }),
  };
}

export function wiringMistakes(wiring: Wiring, profile: Profile): WiringMistake[] {
  const mistakes: WiringMistake[] = [];
  const taken = new Set<number>();
  const check = (path: PropertyKey[], pin: number | undefined, senses: boolean): void => {
    if (pin === undefined) return;
    const refuse = (why: string): void => {
      mistakes.push({ path, message: `${probePinName(pin)} ${why}` });
    };
    if (!USABLE_PINS.includes(pin)) refuse("cannot be used: the probe's bootloader drives it");
    else if (senses && !SENSE_PINS.includes(pin)) refuse('cannot sense: use one of A0 to A5');
    else if (taken.has(pin)) refuse('is used twice');
    taken.add(pin);
  };
  const signals = { leds: signalsOf(profile, 'output'), buttons: pressedButtons(profile) };
  for (const role of ['leds', 'buttons'] as const) {
    const { length } = signals[role];
    if (wiring[role].length !== length) {
      const each = role === 'leds' ? 'output' : 'button to GND';
      mistakes.push({ path: [role], message: `needs ${length} pins, one for each ${each}` });
    }
    wiring[role].forEach((pin, index) => check([role, index], pin, role === 'leds'));
  }
  check(['console'], wiring.console, true);
  check(['reset'], wiring.reset, false);
  return mistakes;
}

/** The probe's pin for each wire, by the name of what it carries. */
export function pinsBySignal(wiring: Wiring, profile: Profile): Record<string, string> {
  const wires = [
    ...signalsOf(profile, 'output').map(({ name }, index) => [name, wiring.leds[index]] as const),
    ...pressedButtons(profile).map(({ name }, index) => [name, wiring.buttons[index]] as const),
    ...(['console', 'reset'] as const).map((role) => [role, wiring[role]] as const),
  ];
  return Object.fromEntries(
    wires.flatMap(([name, pin]) => (pin === undefined ? [] : [[name, probePinName(pin)]])),
  );
}
