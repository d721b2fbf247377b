import { type InUs, inUs, type Profile } from '../../profile/profile.ts';
import { toSignal } from '../../profile/signal.ts';
import type { GameFields } from './schema.ts';

export interface Colour {
  name: string;
  /** Pin names as printed on the board, such as `D2`. */
  led: string;
  button: string;
  /** The same pins by the numbers that a sketch uses. */
  ledPin: number;
  buttonPin: number;
}

/** One memory game, as plain data. A feature that the game lacks is undefined. */
export interface GameProfile extends Profile {
  colours: Colour[];
  console: GameFields['console'];
  lines: GameFields['lines'];
  timing: InUs<GameFields['timing']>;
  debounce?: InUs<NonNullable<GameFields['debounce']>>;
  echo: boolean;
  winLength?: number;
  quickPlanUs: number;
}

/** Each colour brings two signals. */
export const ledName = (colour: number): string => `led${colour}`;
export const buttonName = (colour: number): string => `button${colour}`;

const COLOURS = new Map(
  [0, 1, 2, 3, 4].flatMap((colour) => [
    [ledName(colour), colour],
    [buttonName(colour), colour],
  ]),
);

/** Undefined for a signal that the profile adds to the game's. */
export const colourOf = (signal = ''): number | undefined => COLOURS.get(signal);

export function colourName(profile: GameProfile, colour: number): string {
  return profile.colours[colour]?.name ?? `colour ${colour}`;
}

export function toGameProfile(lab: Profile, fields: GameFields): GameProfile {
  const pairs = fields.colours.map(({ name, led, button }, colour) => ({
    name,
    led: toSignal(ledName(colour), { kind: 'output', pin: led }, lab.board, `${name} LED`),
    button: toSignal(
      buttonName(colour),
      { kind: 'button', pin: button },
      lab.board,
      `${name} button`,
    ),
  }));
  return {
    ...lab,
    signals: [...pairs.flatMap(({ led, button }) => [led, button]), ...lab.signals],
    colours: pairs.map(({ name, led, button }) => ({
      name,
      led: led.pin,
      button: button.pin,
      ledPin: led.pinNumber,
      buttonPin: button.pinNumber,
    })),
    console: fields.console,
    lines: fields.lines,
    timing: inUs(fields.timing),
    debounce: fields.debounce && inUs(fields.debounce),
    playedBy: {
      'other lines': fields.lines,
      'other timings': [fields.timing, fields.debounce],
      'another winning round': fields.winLength,
    },
    echo: fields.echo,
    winLength: fields.winLength,
    quickPlanUs: fields.quickPlan,
  };
}

export const isGame = (profile: Profile): profile is GameProfile => 'colours' in profile;
