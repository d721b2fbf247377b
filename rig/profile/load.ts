import { existsSync, readdirSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { InputError } from '../common/errors.ts';
import { packagePath } from '../common/package.ts';
import { listed, printable } from '../common/text.ts';
import { mistakesOf, placeOf, refusal } from '../common/yaml-file.ts';
import { type Layer, readLayer } from './layer.ts';
import { type Profile, toProfile } from './profile.ts';
import { mistakesIn } from './rules.ts';
import { PROFILE_FORMAT, type ProfileDocument, profileSchema } from './schema.ts';

const GAMES = packagePath('rig', 'profile', 'games');
export const BUILT_IN_PROFILES = readdirSync(GAMES).map((file) => basename(file, '.yaml'));
const DEFAULT_PROFILE = 'simon';

function locate(nameOrFile: string, folder: string): string | undefined {
  if (BUILT_IN_PROFILES.includes(nameOrFile)) return resolve(GAMES, `${nameOrFile}.yaml`);
  const file = resolve(folder, nameOrFile);
  return existsSync(file) ? file : undefined;
}

const notFound = (name: string): string =>
  `"${printable(name)}" is neither a file nor a built-in profile (${listed(BUILT_IN_PROFILES, 'or')})`;

/** The file and those that it extends, the nearest first. */
function readLayers(file: string, children: Layer[] = []): Layer[] {
  const layer = readLayer(file);
  const layers = [...children, layer];
  if (layer.parent === undefined) return layers;
  const parent = locate(layer.parent, resolve(file, '..'));
  const place = placeOf([layer], ['extends']);
  if (!parent) throw new InputError(`${place}: extends: ${notFound(layer.parent)}`);
  if (layers.some((known) => known.file === parent)) {
    throw new InputError(`${place}: extends: the profiles extend each other in a circle`);
  }
  return readLayers(parent, layers);
}

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Maps merge, anything else replaces, and null removes: JSON Merge Patch. */
function patched(base: unknown, patch: unknown): unknown {
  if (!isMap(patch)) return patch;
  const merged = new Map(Object.entries(isMap(base) ? base : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, patched(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** Checks a whole document. `place` says where a field was written, for the error. */
export function parseProfile(
  document: unknown,
  source: string,
  place: (path: PropertyKey[]) => string,
): Profile {
  const parsed = profileSchema.safeParse(document, {
    error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
  });
  if (!parsed.success) throw refusal(mistakesOf(parsed.error), place);
  const profile = toProfile(parsed.data, document as ProfileDocument, source);
  const mistakes = mistakesIn(profile);
  if (mistakes.length > 0) throw refusal(mistakes, place);
  return profile;
}

export function loadProfile(nameOrFile: string = DEFAULT_PROFILE): Profile {
  const file = locate(nameOrFile, '.');
  if (!file) throw new InputError(`--profile: ${notFound(nameOrFile)}`);
  const layers = readLayers(file);
  const own = { format: PROFILE_FORMAT, name: basename(file, extname(file)), title: null };
  const [nearest, ...parents] = layers.map(({ fields }) => fields);
  const document = [...parents.reverse(), own, nearest].reduce(patched, {});
  const source = BUILT_IN_PROFILES.includes(nameOrFile) ? nameOrFile : file;
  return parseProfile(document, source, (path) => placeOf(layers, path));
}
