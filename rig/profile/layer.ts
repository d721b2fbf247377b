import { resolve } from 'node:path';
import { InputError } from '../common/errors.ts';
import { host } from '../common/host.ts';
import { printable } from '../common/text.ts';
import { placeOf, readYamlFile, type YamlFile } from '../common/yaml-file.ts';

const PROFILE = {
  name: 'a profile',
  example: 'extends: simon',
  largestKb: 64,
  schema: 'core',
} as const;

/** One profile file, before it is merged with those that it extends. */
export interface Layer extends YamlFile {
  parent?: string;
}

/** Reads a file, and makes the paths in it absolute. */
export function readLayer(file: string): Layer {
  const layer = readYamlFile(file, PROFILE);
  const { extends: parent, ...fields } = layer.fields;
  const absolute = (written: unknown, field: PropertyKey[]): unknown => {
    if (typeof written !== 'string') return written;
    const path = resolve(file, '..', written);
    if (host.fs.existsSync(path)) return path;
    throw new InputError(
      printable(`${placeOf([layer], field)}: ${field[0]?.toString()}: no file ${path}`),
    );
  };
  for (const field of ['sketch', 'assignment', 'starter'])
    if (fields[field]) fields[field] = absolute(fields[field], [field]);
  if (Array.isArray(fields.specs)) {
    fields.specs = fields.specs.map((spec, index) => absolute(spec, ['specs', index]));
  }
  if (fields.libraries) {
    fields.libraries = [fields.libraries].flat().map((path) => absolute(path, ['libraries']));
  }
  return { ...layer, fields, parent: parent === undefined ? undefined : String(parent) };
}
