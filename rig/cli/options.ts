import { resolve } from 'node:path';
import { InputError } from '../common/errors.ts';
import { listed, quoted } from '../common/text.ts';
import { PROBE_IDS, type ProbeId } from '../probe/ids.ts';
import { parseDurationUs } from '../profile/duration.ts';
import { type Plan, PLANS } from '../trace/trace.ts';

export const DEFAULT_SEED = 1;
const LARGEST_SEED = 2 ** 32 - 1;

export interface ValueOption<Value> {
  type: 'string';
  requiresArg: true;
  describe: string;
  coerce: (given: string | string[]) => Value;
}

/** An option that takes one value. `read` gives undefined for a value that is not `wanted`. */
export function valueOption<Value>(
  name: string,
  describe: string,
  wanted: string,
  read: (text: string) => Value | undefined,
): ValueOption<Value> {
  const coerce = (given: string | string[]): Value => {
    if (Array.isArray(given)) throw new InputError(`--${name} is given more than once`);
    const value = read(String(given));
    if (value !== undefined) return value;
    throw new InputError(`--${name} must be ${wanted}, not ${quoted(String(given))}`);
  };
  return { type: 'string', requiresArg: true, describe, coerce };
}

export function textOption(name: string, describe: string): ValueOption<string> {
  return valueOption(name, describe, 'a name or a path', (text) => text || undefined);
}

export function countOption(
  name: string,
  describe: string,
  least: number,
  most: number,
): ValueOption<number> {
  return valueOption(name, describe, `a whole number from ${least} to ${most}`, (text) =>
    /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined,
  );
}

/** Gives microseconds. */
export function durationOption(name: string, describe: string): ValueOption<number> {
  const wanted = 'a duration with its unit, such as 90s or 2h';
  return valueOption(name, describe, wanted, (text) => parseDurationUs(text) || undefined);
}

export const sketchOption = textOption('sketch', 'The sketch: a file, a folder or a zip');
export const portOption = textOption('port', "The probe's serial port, or auto");
export const consoleOption = textOption('console', "The serial port of the board's console");
export const benchOption = textOption('bench', 'A bench file, which names the boards and wires');
export function probeOption(ids: readonly ProbeId[] = PROBE_IDS): ValueOption<ProbeId> {
  const names = listed(ids, 'or');
  return valueOption('probe', `The kind of probe: ${names} (default ${ids[0]})`, names, (text) =>
    ids.find((id) => id === text.toLowerCase()),
  );
}

export const logOption = textOption(
  'log',
  'A file for every byte of the link and every error, for a bug report',
);
export const outOption = textOption('out', 'The folder to write into');
export const profileOption = textOption(
  'profile',
  'The lab: simon (the default), simon-uno, five-pair or a profile file',
);
export const librariesOption = {
  type: 'string',
  requiresArg: true,
  describe:
    "A folder of Arduino libraries and their zips, beside the profile's. May be given many times",
  coerce: (given: string | string[]): string[] =>
    [given].flat().map((path) => {
      if (path) return resolve(path);
      throw new InputError('--libraries must be a folder or a zip, not ""');
    }),
} as const;

/** The flags that choose a lab. */
export const labOptions = { profile: profileOption, libraries: librariesOption };

export const seedOption = countOption(
  'seed',
  `Seeds the player and the virtual board's noise (default ${DEFAULT_SEED})`,
  0,
  LARGEST_SEED,
);
export const planOption = valueOption<Plan>(
  'plan',
  'quick (the default on a board) or full (the default on the virtual bench)',
  'quick or full',
  (text) => PLANS.find((plan) => plan === text.toLowerCase()),
);
export const verboseOption = {
  type: 'boolean',
  describe: 'List every check, with its figures',
} as const;
