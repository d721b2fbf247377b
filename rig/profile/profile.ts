import { type Board, loadBoard } from './board.ts';
import type { ProfileDocument, ProfileFields } from './schema.ts';

export interface Colour {
  name: string;
  /** Pin names as printed on the board, such as `D2`. */
  led: string;
  button: string;
  /** The same pins by the numbers that a sketch uses. */
  ledPin: number;
  buttonPin: number;
}

type InUs<Durations> = { [Key in keyof Durations as `${Key & string}Us`]: Durations[Key] };

/** One game, as plain data. A feature that the game lacks is undefined. */
export interface Profile {
  name: string;
  title: string;
  board: Board;
  /** The reference sketch's path. */
  sketch?: string;
  /** The paths of extra spec files. */
  specs: string[];
  colours: Colour[];
  console: ProfileFields['console'];
  lines: ProfileFields['lines'];
  timing: InUs<ProfileFields['timing']>;
  tolerance: { fixedUs: number; percent: number; lineUs?: number };
  debounce?: InUs<NonNullable<ProfileFields['debounce']>>;
  nonblocking?: InUs<NonNullable<ProfileFields['nonblocking']>>;
  echo: boolean;
  winLength?: number;
  quickPlanUs: number;
  points: Record<string, number>;
  partialCredit: ProfileFields['partialCredit'];
  /** What `--profile` takes to load it again: a built-in name or a file's path. */
  source: string;
  /** The profile as written, with `extends` applied. A trace stores this. */
  document: ProfileDocument;
}

function inUs<Durations extends object>(durations: Durations): InUs<Durations> {
  const entries = Object.entries(durations).map(([key, us]) => [`${key}Us`, us]);
  return Object.fromEntries(entries) as InUs<Durations>;
}

/** A bare number means the `D` pin of that number. */
function pinName(written: string): string {
  return /^\d+$/.test(written) ? `D${written}` : written;
}

export function toProfile(
  fields: ProfileFields,
  document: ProfileDocument,
  source: string,
): Profile {
  const board = loadBoard(fields.board);
  const { fixed, percent, line } = fields.tolerance;
  return {
    name: fields.name,
    title: fields.title ?? fields.name,
    board,
    sketch: fields.sketch,
    specs: fields.specs,
    colours: fields.colours.map((colour) => {
      const [led, button] = [pinName(colour.led), pinName(colour.button)];
      const [ledPin, buttonPin] = [board.pins[led] ?? -1, board.pins[button] ?? -1];
      return { name: colour.name, led, button, ledPin, buttonPin };
    }),
    console: fields.console,
    lines: fields.lines,
    timing: inUs(fields.timing),
    tolerance: { fixedUs: fixed, percent, lineUs: line },
    debounce: fields.debounce && inUs(fields.debounce),
    nonblocking: fields.nonblocking && inUs(fields.nonblocking),
    echo: fields.echo,
    winLength: fields.winLength,
    quickPlanUs: fields.quickPlan,
    points: fields.points,
    partialCredit: fields.partialCredit,
    source,
    document,
  };
}

/** How far a time may lie from its nominal value. */
export function toleranceUs(profile: Profile, nominalUs: number, involvesLine: boolean): number {
  const { fixedUs, percent, lineUs } = profile.tolerance;
  return involvesLine && lineUs !== undefined ? lineUs : fixedUs + (nominalUs * percent) / 100;
}

export function colourName(profile: Profile, colour: number): string {
  return profile.colours[colour]?.name ?? `colour ${colour}`;
}
