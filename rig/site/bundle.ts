// Bundles the rig's own modules for a browser. Only what touches files and threads is swapped.
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { packagePath } from '../common/package.ts';

export const BROWSERS = ['chrome111', 'firefox115', 'safari16.4'];

export const builtModule = (path: string): string => packagePath('dist', 'rig', `${path}.js`);
const platform = (name: string): string => builtModule(`site/platform/${name}`);

/** Packages that are a module of Node's, for browsers. */
const PACKAGES: Record<string, string> = {
  assert: 'assert/',
  buffer: 'buffer/',
  events: 'events/',
  path: 'path-browserify',
  util: 'util/',
};

const STAND_INS: Record<string, string> = {
  crypto: platform('crypto'),
  fs: platform('fs'),
  'fs/promises': platform('fs'),
  mocha: platform('mocha'),
  module: platform('module'),
  worker_threads: platform('worker-threads'),
  zlib: platform('zlib'),
};

/** Modules of the rig's that have a twin under the same name. A twin may import its original. */
const TWINNED = [
  'bench/virtual-thread',
  'common/package',
  'simulator/compiler/cache',
  'simulator/compiler/toolchain',
].map(builtModule);

/** What only a run on a real board would load. */
const NEVER_LOADED = /\/open-board\.js$/;

const forBrowser: Plugin = {
  name: 'for-browser',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, importer, resolveDir, kind }) => {
      const name = path.replace(/^node:/, '');
      if (Object.hasOwn(STAND_INS, name)) return { path: STAND_INS[name] };
      if (Object.hasOwn(PACKAGES, name)) {
        const from = name === 'util' ? resolveDir : packagePath();
        return bundler.resolve(PACKAGES[name] ?? '', { kind, resolveDir: from });
      }
      if (isBuiltin(path) || NEVER_LOADED.test(path)) return { path: name, namespace: 'absent' };
      if (!TWINNED.includes(join(resolveDir, path))) return undefined;
      const twin = platform(basename(path, '.js'));
      return importer === twin ? undefined : { path: twin };
    });
    bundler.onLoad({ filter: /./, namespace: 'absent' }, () => ({
      contents: 'module.exports = {};',
    }));
  },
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
    plugins: [forBrowser],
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
