import { dirname, join } from 'node:path';
import { Document, isMap, isScalar, visit, type YAMLMap } from 'yaml';
import { InputError, messageOf } from '../common/errors.ts';
import { host } from '../common/host.ts';
import { packagePath } from '../common/package.ts';
import type { Profile } from './profile.ts';

export const SCHEMA_FILE = 'profile.schema.json';

interface Described {
  description?: string;
  properties?: Record<string, Described>;
  anyOf?: Described[];
}

function describe(map: YAMLMap, schema: Described, isTop: boolean): void {
  for (const { key, value } of map.items) {
    const field = isScalar(key) ? schema.properties?.[String(key.value)] : undefined;
    if (!field || !isScalar(key)) continue;
    key.spaceBefore = isTop && key !== map.items[0]?.key;
    if (field.description) key.commentBefore = ` ${field.description}`;
    if (isMap(value)) describe(value, field.anyOf?.[0] ?? field, false);
  }
}

/** A profile's text, with each field's description above it, and `notes` at its head. */
export function commentedProfile(fields: object, jsonSchema: object, notes: string[]): string {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  describe(document.contents as YAMLMap, jsonSchema as Described, true);
  // A map goes on one line where it is an item, or a field with nothing to say of its own.
  visit(document, {
    Map: (position, map, path) => {
      const isBare = map.items.every(({ key }) => !isScalar(key) || !key.commentBefore);
      map.flow =
        typeof position === 'number' || map.items.length === 0 || (path.length > 3 && isBare);
    },
  });
  document.commentBefore = [`yaml-language-server: $schema=./${SCHEMA_FILE}`, ...notes]
    .map((line) => ` ${line}`)
    .join('\n');
  return document.toString({ lineWidth: 100 });
}

/** A profile that extends `base` and spells out its fields, each with a comment, to be changed. */
export function starterProfile(base: Profile, name: string, jsonSchema: object): string {
  const fields = { ...base.document, name, title: undefined, sketch: undefined, specs: undefined };
  return commentedProfile({ extends: base.source, ...fields }, jsonSchema, [
    'Change what differs in your game. A field that you delete keeps the value of the profile that',
    'this one extends; set it to null to remove that line or rule from the game.',
  ]);
}

/** Texts by their path beside the profile. The profile's own is under the empty path. */
export type StarterFiles = Record<string, string>;

/** A small lab that works as it is: a lamp that a button lights for two seconds. */
export function starterLab(name: string, board: string): StarterFiles {
  // Only a Nano 33 BLE's Serial1 needs no more than begin().
  const port = board === 'nano33ble' ? 'Serial1' : 'Serial';
  // A XIAO's D2 is not its pin 2.
  const pinPrefix = board.startsWith('xiao') ? 'D' : '';
  const read = (file: string): string =>
    host.fs
      .readFileSync(packagePath('examples', 'starter', file), 'utf8')
      .replaceAll('Serial1', port);
  const stem = name.replace(/[^\w-]+/g, '-');
  return {
    '': read('starter.yaml')
      .replace(/\$schema=.*/, () => `$schema=./${SCHEMA_FILE}`)
      .replace(/^board: .*/m, `board: ${board}`)
      .replace(/starter(?=\.(ino|spec))/g, stem),
    [`${stem}.spec.js`]: read('starter.spec.js'),
    [`${stem}.ino`]: read('starter.ino').replace(/(?<=_PIN = )/g, pinPrefix),
  };
}

export function refuseTaken(paths: string[]): void {
  const taken = paths.find((path) => host.fs.existsSync(path));
  if (taken) throw new InputError(`${taken} exists already; name another file`);
}

/** Writes none of the files if one exists. Returns their paths. */
export function writeStarter(profileFile: string, files: StarterFiles): string[] {
  const pathOf = (name: string): string => (name ? join(dirname(profileFile), name) : profileFile);
  const paths = Object.keys(files).map(pathOf);
  refuseTaken(paths);
  try {
    host.fs.mkdirSync(dirname(profileFile), { recursive: true });
    for (const [name, text] of Object.entries(files))
      host.fs.writeFileSync(pathOf(name), text, { flag: 'wx' });
    host.fs.copyFileSync(packagePath('rig', 'profile', SCHEMA_FILE), pathOf(SCHEMA_FILE));
  } catch (error) {
    throw new InputError(messageOf(error), { cause: error });
  }
  return paths;
}
