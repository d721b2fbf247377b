import { realpathSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import { importsOf } from '../spec-imports.ts';

export interface PackedSpecs {
  /** Each spec's path in the zip's `profile` folder, in the profile's order. */
  specs: string[];
  /** The specs and all that they import: each file on this machine, by its path in that folder. */
  files: Map<string, string>;
}

function commonFolder([first = '', ...others]: string[]): string {
  let folder = dirname(first);
  const isOutside = (file: string): boolean => relative(folder, file).startsWith(`..${sep}`);
  while (others.some(isOutside)) folder = dirname(folder);
  return folder;
}

/** The files keep their places relative to each other, so that every import finds what it found. */
export function packSpecs(specFiles: readonly string[]): PackedSpecs {
  const { files, foreign } = importsOf(specFiles);
  if (foreign[0]) {
    const { importer, specifier } = foreign[0];
    throw new InputError(
      printable(
        `${importer} imports "${specifier}", which the autograder will not have. Copy what it needs beside the spec, and import that by a relative path.`,
      ),
    );
  }
  const specs = specFiles.map((file) => realpathSync(file));
  const all = [...specs, ...files];
  const root = commonFolder(all);
  const placeOf = (file: string): string => ['specs', ...relative(root, file).split(sep)].join('/');
  return { specs: specs.map(placeOf), files: new Map(all.map((file) => [placeOf(file), file])) };
}
