// All the files of the page on which a student checks a sketch.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { host } from '../common/host.ts';
import { PACKAGE, packagePath, RIG_VERSION } from '../common/package.ts';
import type { Profile } from '../profile/profile.ts';
import { BASE_STYLE } from '../report/assets.ts';
import type { RunProfile } from '../run/run.ts';
import type { ToolFiles } from '../simulator/compiler/toolchain.ts';
import { engineOf } from '../simulator/engine.ts';
import { builtModule, bundle } from './bundle.ts';
import { assignmentOf, checksOf, starterOf } from './hand-out.ts';
import { indexPage } from './index-page.ts';
import { bundleSpecs } from './lab-bundle.ts';
import { largeFilesOf, shelvesOf } from './large-files.ts';
import { LAB_ROOT, type Manifest, RIG_ROOT, type Shell } from './manifest.ts';
import { shownLab } from './shown-lab.ts';

/** The folders from which the rig reads its own data as it checks a sketch. */
const DATA_FOLDERS = [
  'dist/pages',
  'rig/game/profile/games',
  'rig/profile/boards',
  'rig/simulator/core',
];

/** Each worker has the name that the rig starts it by. */
const SCRIPTS = {
  page: builtModule('site/page/main'),
  'compiler-process': builtModule('site/workers/compiler'),
  'virtual-worker': builtModule('site/workers/board'),
  'own-worker': builtModule('site/workers/specs'),
};

export interface SiteOptions {
  profile: RunProfile;
  seed: number;
  /** The path of the module that calls `serveChecks`. */
  checker: string;
}

/** A folder of the rig's as a worker has it, with the texts that `read` gives. */
function textsIn(folder: string, read: (path: string) => string): [string, string][] {
  return readdirSync(packagePath(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [
      `${RIG_ROOT}/${relative(packagePath(), path).replaceAll('\\', '/')}`,
      read(path),
    ]);
}

function rigData(): Record<string, string> {
  const { version, dependencies } = PACKAGE;
  return Object.fromEntries([
    [`${RIG_ROOT}/package.json`, JSON.stringify({ version, dependencies })],
    ...DATA_FOLDERS.flatMap((folder) => textsIn(folder, (path) => readFileSync(path, 'utf8'))),
    // A built-in profile loads only if its reference sketch exists, and an empty one will do.
    ...textsIn('sketch', () => ''),
  ]);
}

/** It is published, so it holds neither the reference sketch nor a path of this computer. */
function labOf(profile: Profile, libraries: string[]): Manifest['lab'] {
  const { name, title, board, signals, console, source, document } = profile;
  const specs = profile.specs.map((file, at) => `${LAB_ROOT}/specs/${at + 1}/${basename(file)}`);
  return {
    ...{ name, title, signals, console },
    board: board.name,
    takesBinary: engineOf(board).isNative,
    supplyVolts: board.supplyVolts,
    source: basename(source),
    document: { ...document, sketch: undefined, specs, libraries },
  };
}

/** By their paths from the site's root. */
export async function siteFiles({
  profile: whole,
  seed,
  checker,
}: SiteOptions): Promise<ToolFiles> {
  const profile = await shownLab(whole);
  const assignment = assignmentOf(profile);
  const labScript = await bundleSpecs(profile.specs);
  const { shelves, files: libraries } = engineOf(profile.board).isNative
    ? { shelves: [], files: {} }
    : await shelvesOf(profile);
  const large = await largeFilesOf(profile, libraries);
  const manifest: Manifest = {
    rigVersion: RIG_VERSION,
    seed,
    lab: labOf(profile, shelves),
    checks: await checksOf(whole),
    starter: await starterOf(profile),
    packed: Object.fromEntries(
      large.map(({ name, path, gzipped }) => [name, { path, bytes: gzipped.length }]),
    ),
  };
  const constants = { SITE_MANIFEST: manifest, SITE_RIG_DATA: rigData() };
  const scripts = await bundle({ ...SCRIPTS, checker }, constants);
  const small: ToolFiles = {
    'index.html': indexPage(manifest, assignment),
    'app/page.css': BASE_STYLE + readFileSync(packagePath('dist', 'pages', 'site.css'), 'utf8'),
    'app/lab.js': labScript,
    ...Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`app/${name}`, text])),
  };
  const shell: Shell = {
    version: host.digest(...Object.values(small)).toString('hex', 0, 10),
    files: Object.keys(small),
    packed: large.map(({ path }) => path),
  };
  const service = { 'service-worker': builtModule('site/workers/service') };
  return {
    ...Object.fromEntries(large.map(({ path, gzipped }) => [path, gzipped])),
    ...small,
    ...(await bundle(service, { SITE_SHELL: shell }, 'iife')),
  };
}
