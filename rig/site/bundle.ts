// Bundles the rig's own modules, as they are, for a browser.
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { packagePath } from '../common/package.ts';

export const BROWSERS = ['chrome111', 'firefox115', 'safari16.4'];

export const builtModule = (path: string): string => packagePath('dist', 'rig', `${path}.js`);
const platform = (name: string): string => builtModule(`site/platform/${name}`);

/** The builds for browsers, from npm, of mocha and of Node's modules that touch no computer. */
const BUILDS = {
  'node:assert': 'assert',
  'node:path': 'path-browserify',
  mocha: platform('mocha'),
  'mocha/mocha.js': createRequire(import.meta.url).resolve('mocha/mocha.js'),
};

/** One script for each entry, by its name. `constants` stand in for the globals of those names. */
export async function bundle(
  entries: Record<string, string>,
  constants: Record<string, unknown>,
  format: 'esm' | 'iife' = 'esm',
): Promise<Record<string, string>> {
  const { outputFiles } = await build({
    absWorkingDir: packagePath(),
    entryPoints: entries,
    outdir: 'site',
    bundle: true,
    write: false,
    minify: true,
    format,
    target: BROWSERS,
    logLevel: 'silent',
    alias: BUILDS,
    // Never loaded: the one only for a real board, the other by clang's package only under Node.
    external: ['./open-board.js', 'node:fs/promises'],
    inject: [platform('globals')],
    define: {
      global: 'globalThis',
      ...Object.fromEntries(
        Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
      ),
    },
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
}
