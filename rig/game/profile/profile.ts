import { inUs, type InUs, type Profile, type Signal, toSignal } from '../../lab/profiles.ts';
import type { Ability } from '../../lab/checks.ts';
import { type GameFields, MOST_COLOURS } from './schema.ts';
import { shortenedUs } from './speed-up.ts';

export interface Colour {
  name: string;
  /** Its LED's pin as printed on the board, such as `D2`. */
  led: string;
}

export interface StartButton {
  /** The button's signal. Absent where any colour's will do. */
  signal?: string;
  /** Whether the first game waits for it, and whether the later ones do. */
  first: boolean;
  later: boolean;
  holdUs: number;
}

type Features = 'speedUp' | 'echo' | 'onRelease' | 'losesAtEnd' | 'shows' | 'oneGame';
type Rules = Features | 'lines' | 'firstLength' | 'winLength';

/** One memory game, as plain data. A feature that the game lacks is undefined. */
export interface GameProfile extends Profile, Pick<GameFields, Rules> {
  colours: Colour[];
  /** Whether its lines say where its rounds begin and end. Otherwise its LEDs alone do. */
  byLines: boolean;
  start?: StartButton;
  timing: InUs<GameFields['timing']> & { leadInUs: number };
  debounce?: InUs<NonNullable<GameFields['debounce']>>;
  quickPlanUs: number;
}

/** Each colour brings two signals. */
export const ledName = (colour: number): string => `led${colour}`;
export const buttonName = (colour: number): string => `button${colour}`;
export const START_SIGNAL = 'start';

const COLOURS = new Map(
  [ledName, buttonName].flatMap((nameOf) =>
    Array.from({ length: MOST_COLOURS }, (_, colour) => [nameOf(colour), colour] as const),
  ),
);

/** Undefined for a signal that the profile adds to the game's. */
export const colourOf = (signal = ''): number | undefined => COLOURS.get(signal);

export function colourName(profile: GameProfile, colour: number): string {
  return profile.colours[colour]?.name ?? `colour ${colour}`;
}

const activeOf = ({ signals }: GameProfile, name: string): Signal['active'] =>
  signals.find((signal) => signal.name === name)?.active ?? 'low';

/** The game with the times of round `index`, where it speeds up. */
export function atRound(profile: GameProfile, index: number): GameProfile {
  const { speedUp, timing } = profile;
  if (!speedUp) return profile;
  const flashOnUs = shortenedUs(timing.flashOnUs, speedUp.flashOn, index);
  const flashOffUs = shortenedUs(timing.flashOffUs, speedUp.flashOff, index);
  return { ...profile, timing: { ...timing, flashOnUs, flashOffUs } };
}

/** How many colours round `index` has. */
export const lengthAt = ({ firstLength }: GameProfile, index: number): number =>
  firstLength + index - 1;

/** The longest that a game may take over its shows and pauses before a playback. */
export function longestPauseUs({ timing, byLines }: GameProfile): number {
  const { showUs = 0, restartUs = 0, roundGapUs = 0 } = timing;
  return Math.max(showUs, byLines ? restartUs + roundGapUs : Math.max(restartUs, roundGapUs));
}

/** Whether the game must take a long hold for one press, from its start, with a round to try it in. */
export function takesHolds(profile: GameProfile): boolean {
  const { winLength = Infinity, byLines, onRelease, debounce, timing } = profile;
  return winLength >= 3 && byLines && !onRelease && (!!debounce || timing.deafUs === undefined);
}

/** A probe only ever pulls a line low, so it cannot play a game whose buttons go to the supply. */
export function canPress(profile: GameProfile, can: (ability: Ability) => boolean): boolean {
  const used = [buttonName(0), profile.start?.signal ?? buttonName(0)];
  return can('press-high') || used.every((name) => activeOf(profile, name) === 'low');
}

/** The start, and its signal if it has a pin of its own. */
function startOf(lab: Profile, fields: GameFields, buttons: Signal[]): [StartButton?, Signal?] {
  if (!fields.start) return [];
  const { button: pin, games, hold: holdUs, ...wiring } = fields.start;
  const start = { first: games !== 'later', later: games !== 'first' && !fields.oneGame, holdUs };
  if (pin === 'ANY') return [start];
  const written = { kind: 'button', pin, ...fields.buttons, ...wiring } as const;
  const own = toSignal(START_SIGNAL, written, lab.board, 'start button');
  const shared = buttons.find((button) => button.pin === own.pin);
  return shared ? [{ ...start, signal: shared.name }] : [{ ...start, signal: own.name }, own];
}

export function toGameProfile(lab: Profile, fields: GameFields): GameProfile {
  const { lines, timing, speedUp, onRelease, losesAtEnd, oneGame, firstLength } = fields;
  const pairs = fields.colours.map(({ name, led, button }, colour) => ({
    name,
    led: toSignal(
      ledName(colour),
      { kind: 'output', pin: led, ...fields.leds },
      lab.board,
      `${name} LED`,
    ),
    button: toSignal(
      buttonName(colour),
      { kind: 'button', pin: button, ...fields.buttons },
      lab.board,
      `${name} button`,
    ),
  }));
  const [start, startSignal = []] = startOf(
    lab,
    fields,
    pairs.map(({ button }) => button),
  );
  const byLines =
    !!lines.play && !!lines.gameOver && timing.leadIn !== undefined && firstLength === 1;
  const rules: Pick<GameFields, Rules> = fields;
  return {
    ...rules,
    ...lab,
    signals: [
      ...pairs.flatMap(({ led, button }) => [led, button]),
      startSignal,
      lab.signals,
    ].flat(),
    colours: pairs.map(({ name, led }) => ({ name, led: led.pin })),
    byLines,
    start,
    timing: { ...inUs(timing), leadInUs: timing.leadIn ?? 0 },
    debounce: fields.debounce && inUs(fields.debounce),
    playedBy: {
      'other lines': lines,
      'other timings': [timing, fields.debounce],
      'another winning round': fields.winLength,
      'other rules': { start, speedUp, onRelease, losesAtEnd, oneGame, firstLength },
    },
    quickPlanUs: fields.quickPlan,
  };
}

export const isGame = (profile: Profile): profile is GameProfile => 'colours' in profile;
