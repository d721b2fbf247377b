// What a lab's specs import, found without running them.
import { realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import type { BuildFailure, Metafile } from 'esbuild';
import { InputError, messageOf } from '../common/errors.ts';

/** The rig gives a spec these, wherever it lies. */
const LENT = ['simon-rig', 'chai', 'mocha'];

export interface SpecImports {
  /** The lab's own files that the specs reach by relative paths, at any depth, less the specs. */
  files: string[];
  /** Packages, and absolute paths, which another machine will not have. */
  foreign: { specifier: string; importer: string }[];
}

function inputsOf(specs: string[], folder: string): Metafile['inputs'] {
  // Only a lab with specs of its own pays for loading the bundler.
  const { buildSync } = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');
  try {
    return buildSync({
      absWorkingDir: folder,
      entryPoints: specs.map((file, index) => ({ in: file, out: String(index) })),
      outdir: 'unwritten',
      write: false,
      bundle: true,
      metafile: true,
      platform: 'node',
      format: 'esm',
      packages: 'external',
      preserveSymlinks: true,
      logLevel: 'silent',
    }).metafile.inputs;
  } catch (cause) {
    const [error] = (cause as Partial<BuildFailure>).errors ?? [];
    const place = error?.location
      ? `${basename(error.location.file)}:${error.location.line}: `
      : '';
    throw new InputError(place + (error?.text ?? messageOf(cause)), { cause });
  }
}

/** An import that cannot be followed is bad input. */
export function importsOf(specFiles: readonly string[]): SpecImports {
  // Node takes a spec's imports from where it really lies.
  const specs = specFiles.map((file) => realpathSync(file));
  if (specs[0] === undefined) return { files: [], foreign: [] };
  const folder = dirname(specs[0]);
  const inputs = Object.entries(inputsOf(specs, folder));
  const paths = inputs.map(([path]) => resolve(folder, path.replace(/ with \{.*\}$/, '')));
  const foreign = inputs.flatMap(([importer, { imports }]) =>
    imports
      .map(({ path, original = path }) => ({ specifier: original, importer: basename(importer) }))
      .filter(({ specifier }) => !/^[.<]/.test(specifier))
      .filter(({ specifier }) => !LENT.includes(specifier) && !isBuiltin(specifier)),
  );
  return { files: [...new Set(paths)].filter((path) => !specs.includes(path)).sort(), foreign };
}
