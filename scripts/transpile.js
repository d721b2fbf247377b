// Turns the checkout's TypeScript into dist/, file by file. Commands, tests and the package all run
// from there: a loader would cost each process and thread a third of a second, and more for each file.
import { createHash, randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';

const ROOT = dirname(createRequire(import.meta.url).resolve('simon-rig/package.json'));
const DIST = join(ROOT, 'dist');
const FOLDERS = ['rig', 'specs', 'scripts', 'testing', 'docs'];
/** What only the tests and the checkout's own scripts run. */
const FOR_TESTS = /\.test\.|(^|[\\/])(testing|scripts)[\\/]/;
/** What the HTML reports carry inside them. */
const PAGE_PARTS = [
  'rig/report/page/base.css',
  'rig/report/page/report.css',
  'rig/report/page/main.ts',
  'rig/grade/page/class.css',
  'rig/grade/page/class-script.ts',
  'rig/site/page/site.css',
];

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((path) => join(folder, path));

/** Where a source file is run from. */
export const builtPath = (source) => join(DIST, relative(ROOT, source)).replace(/\.ts$/, '.js');

/** Leaves each import where it is, with the extension that its file has once built. */
const importsAsBuilt = {
  name: 'imports-as-built',
  setup: (build) =>
    build.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'entry-point' ? undefined : { path: path.replace(/\.ts$/, '.js'), external: true },
    ),
};

async function outputsOf(sources, pageParts) {
  const { build } = await import('esbuild');
  const common = { absWorkingDir: ROOT, bundle: true, format: 'esm', write: false };
  const results = await Promise.all([
    build({
      ...common,
      entryPoints: sources.filter((file) => /(?<!\.d)\.[jt]s$/.test(file)),
      plugins: [importsAsBuilt],
      platform: 'node',
      target: 'node20.19',
      sourcemap: true,
      sourcesContent: false,
      outbase: ROOT,
      outdir: DIST,
    }),
    build({
      ...common,
      entryPoints: pageParts,
      entryNames: '[name]',
      minify: true,
      target: ['chrome111', 'firefox113', 'safari16.4'],
      outdir: join(DIST, 'pages'),
    }),
  ]);
  return new Map(results.flatMap(({ outputFiles }) => outputFiles.map((f) => [f.path, f.text])));
}

const holds = (file, text) => existsSync(file) && readFileSync(file, 'utf8') === text;

/** By way of a rename, as another command may be starting from the same files. */
function replace(file, text) {
  const draft = join(DIST, `.${randomUUID()}`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  renameSync(draft, file);
}

/** Brings one part of dist/ up to date. Returns whether it now is; esbuild prints why not. */
async function transpilePart(part) {
  const isInPart = (folder) => (file) =>
    FOR_TESTS.test(relative(folder, file)) === (part === 'tests');
  const sources = FOLDERS.flatMap((folder) => filesIn(join(ROOT, folder)))
    .filter((file) => /\.(ts|js|css)$/.test(file))
    .filter(isInPart(ROOT));
  const hash = createHash('sha256');
  for (const file of sources) hash.update(`${relative(ROOT, file)} ${statSync(file).ctimeMs}\n`);
  const [stampFile, stamp] = [join(DIST, `.${part}`), hash.digest('hex')];
  if (holds(stampFile, stamp)) return true;

  const outputs = await outputsOf(sources, part === 'rig' ? PAGE_PARTS : []).catch((error) => {
    if (!error.errors) throw error;
  });
  if (!outputs) return false;
  for (const [file, text] of outputs) if (!holds(file, text)) replace(file, text);
  // Commands and specs are found by listing their folders, so a deleted one must not linger.
  for (const file of filesIn(DIST).filter(isInPart(DIST)))
    if (/\.js(\.map)?$/.test(file) && !outputs.has(file)) rmSync(file, { force: true });
  replace(stampFile, stamp);
  return true;
}

/** Builds what `program` needs. The rig needs no test, so a broken one cannot stop it. */
export async function transpile(program) {
  return (await transpilePart('rig')) && (!FOR_TESTS.test(program) || transpilePart('tests'));
}
