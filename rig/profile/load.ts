import { basename, extname, resolve } from 'node:path';
import type { z } from 'zod';
import { InputError } from '../common/errors.ts';
import { host } from '../common/host.ts';
import { listed, printable } from '../common/text.ts';
import { type FieldFault, mistakesOf, placeOf, refusal } from '../common/yaml-file.ts';
import { type Layer, readLayer } from './layer.ts';
import { type Profile, toProfile } from './profile.ts';
import { signalMistakes } from './rules.ts';
import { type LabFields, labSchema, type ProfileDocument } from './schema.ts';
import { DEFAULT_CAPS, REPAIR_CAPS } from './scheme.ts';
import { upgradeProfile } from './upgrade.ts';

/** A kind of lab: the fields that it adds to a profile, and what it makes of them. */
export interface LabKind<Fields extends LabFields = LabFields, Lab extends Profile = Profile> {
  schema: z.ZodType<Fields>;
  extend(profile: Profile, fields: Fields): Lab;
  /** Those that lie between fields, which the schema cannot see. */
  mistakesIn(profile: Lab): FieldFault[];
}

/** The profiles that come with the rig, and how to tell a document's kind. */
export interface Catalogue {
  /** Files by the name that `--profile` and `extends` take. */
  builtIn: Record<string, string>;
  /** Files that are no whole profile, by the name that `extends` takes. */
  bases?: Record<string, string>;
  kindOf(document: Record<string, unknown>): LabKind | undefined;
}

const PLAIN_LAB: LabKind = {
  schema: labSchema,
  extend: (profile) => profile,
  mistakesIn: (profile) => [...signalMistakes(profile)],
};

/** The fields whose keys name checks or causes. */
const KEYED_FIELDS = ['points', 'caps', 'deductions', 'leaveOut', 'hidden'];

function locate(nameOrFile: string, folder: string, { builtIn }: Catalogue): string | undefined {
  if (Object.hasOwn(builtIn, nameOrFile)) return builtIn[nameOrFile];
  const file = resolve(folder, nameOrFile);
  return host.fs.existsSync(file) ? file : undefined;
}

const notFound = (name: string, { builtIn }: Catalogue): string =>
  `"${printable(name)}" is neither a file nor a built-in profile (${listed(Object.keys(builtIn), 'or')})`;

/** The file and those that it extends, the nearest first. */
function readLayers(file: string, catalogue: Catalogue, children: Layer[] = []): Layer[] {
  const layer = readLayer(file);
  const layers = [...children, layer];
  if (layer.parent === undefined) return layers;
  const builtIn = { ...catalogue.builtIn, ...catalogue.bases };
  const parent = locate(layer.parent, resolve(file, '..'), { ...catalogue, builtIn });
  const place = placeOf([layer], ['extends']);
  if (!parent) throw new InputError(`${place}: extends: ${notFound(layer.parent, catalogue)}`);
  if (layers.some((known) => known.file === parent)) {
    throw new InputError(`${place}: extends: the profiles extend each other in a circle`);
  }
  return readLayers(parent, catalogue, layers);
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

interface Origin {
  source: string;
  /** Says where a field was written, for an error. */
  place: (path: PropertyKey[]) => string;
  /** Whether a trace or a class was stored with it. */
  isStored?: boolean;
}

/** Checks a whole document. */
export function parseProfile(written: unknown, catalogue: Catalogue, origin: Origin): Profile {
  const { source, place, isStored } = origin;
  const document = upgradeProfile(isMap(written) ? written : {});
  const kind = catalogue.kindOf(document) ?? PLAIN_LAB;
  const parsed = kind.schema.safeParse(document, {
    error: (issue) => (issue.input === undefined ? 'is missing' : undefined),
  });
  if (!parsed.success) throw refusal(mistakesOf(parsed.error), place);
  const lab = toProfile(parsed.data, document as ProfileDocument, source);
  const profile = kind.extend(lab, parsed.data);
  const mistakes = kind.mistakesIn(profile);
  if (mistakes.length > 0) throw refusal(mistakes, place);
  return isStored ? Object.assign(profile, { isStored }) : profile;
}

/** The keys that the file writes, and that none of those which it extends has. */
function ownKeysOf(layers: Layer[]): Profile['ownKeys'] {
  const keysIn = (map: unknown): string[] =>
    Array.isArray(map)
      ? map.map(String)
      : Object.entries(isMap(map) ? map : {}).flatMap(([key, value]) =>
          value === null ? [] : key,
        );
  return KEYED_FIELDS.flatMap((field) => {
    const [own = [], ...inherited] = layers.map(({ fields }) => keysIn(fields[field]));
    return own
      .filter((key) => !inherited.flat().includes(key) && !(key in REPAIR_CAPS))
      .map((key) => ({ field, key, place: placeOf(layers, [field, key]) }));
  });
}

export function readProfile(nameOrFile: string, catalogue: Catalogue, isStored = false): Profile {
  const file = locate(nameOrFile, '.', catalogue);
  if (!file) throw new InputError(`--profile: ${notFound(nameOrFile, catalogue)}`);
  const layers = readLayers(file, catalogue);
  const beside = resolve(file, '..', 'assignment.md');
  // A profile that extends another may have other figures than that one's assignment.
  const assignment = host.fs.existsSync(beside) ? beside : null;
  const own = { name: basename(file, extname(file)), title: null, assignment };
  const isPlain = layers.every(({ fields }) => !catalogue.kindOf(fields));
  const document = layers.reduceRight<Record<string, unknown>>(
    (base, { fields }, depth) =>
      patched(patched(base, depth === 0 ? own : {}), upgradeProfile(fields, base)) as typeof base,
    { caps: { ...(isPlain && DEFAULT_CAPS), ...REPAIR_CAPS } },
  );
  const isBuiltIn = Object.hasOwn(catalogue.builtIn, nameOrFile);
  const place = (path: PropertyKey[]): string => placeOf(layers, path);
  const source = isBuiltIn ? nameOrFile : file;
  const profile = parseProfile(document, catalogue, { source, place, isStored });
  return Object.assign(profile, { ownKeys: isBuiltIn ? [] : ownKeysOf(layers) });
}
