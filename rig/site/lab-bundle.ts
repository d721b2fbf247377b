// A lab's own specs as one module, which a worker imports afresh for each job.
import { SourceMap, type SourceMapping } from 'node:module';
import { basename, dirname } from 'node:path';
import { build, type BuildFailure, type Plugin } from 'esbuild';
import { InputError } from '../common/errors.ts';
import { BROWSERS } from './bundle.ts';

/** A spec shares these with the rig. workers/specs.ts lends them. */
const LENT = /^(simon-rig|chai|mocha|(node:)?assert(\/strict)?)$/;

const lentByRig: Plugin = {
  name: 'lent-by-rig',
  setup(bundler) {
    bundler.onResolve({ filter: LENT }, ({ path }) => ({
      path: path.replace(/^node:/, ''),
      namespace: 'lent',
    }));
    bundler.onLoad({ filter: /./, namespace: 'lent' }, ({ path }) => ({
      contents: `module.exports = globalThis.lentToSpecs[${JSON.stringify(path)}];`,
    }));
  },
};

function refusal(cause: BuildFailure): never {
  const [error] = cause.errors ?? [];
  if (!error?.location) throw cause;
  const { file, line } = error.location;
  const reason = `this cannot run in a browser: ${error.text}`;
  throw new InputError(`${basename(file)}:${line}: ${reason}`, { cause });
}

/** The place, such as `crossing.spec.js:12`, that each line of a bundle came from. */
function placesOf(script: string, map: SourceMap): string[] {
  return script.split('\n').map((text, line) => {
    const entry = map.findEntry(line, text.length) as Partial<SourceMapping>;
    const { originalSource, originalLine = 0 } = entry;
    return originalSource ? `${basename(originalSource)}:${originalLine + 1}` : '';
  });
}

/** The module exports `specs`, a function that imports each file, and `places`. */
export async function bundleSpecs(files: readonly string[]): Promise<string> {
  const folder = dirname(files[0] ?? process.cwd());
  const imports = files.map((file) => `() => import(${JSON.stringify(file)})`);
  const { outputFiles } = await build({
    absWorkingDir: folder,
    stdin: { contents: `export const specs = [${imports.join(', ')}];`, resolveDir: folder },
    outfile: 'lab.js',
    bundle: true,
    write: false,
    format: 'esm',
    target: BROWSERS,
    sourcemap: 'external',
    logLevel: 'silent',
    plugins: [lentByRig],
  }).catch(refusal);
  const textOf = (ending: string): string =>
    outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  const places = placesOf(textOf('.js'), new SourceMap(JSON.parse(textOf('.map'))));
  return `${textOf('.js')}export const places = ${JSON.stringify(places)};\n`;
}
