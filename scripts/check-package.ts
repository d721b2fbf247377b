// Installs the package outside the checkout, from a tarball and from a git URL, and uses each install.
import assert from 'node:assert/strict';
import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../rig/common/package.ts';
import { serveFolder } from '../rig/site/serve.ts';
import { choose, visit } from '../rig/site/testing/visit.ts';
import { launchBrowser } from '../testing/browser.ts';
import { fixturePath } from './fixtures.ts';
import { ensureSystemPackages } from './system-packages.ts';

const NOBODY = 65534;
/** On a busy machine the emulator falls behind, and a run through it may be inconclusive. */
const PASS_OR_INCONCLUSIVE = [0, 4];

const root = mkdtempSync(join(tmpdir(), 'simon rig '));
chmodSync(root, 0o755);
const npm = (cwd: string, ...args: string[]): string =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd,
    encoding: 'utf8',
  });

function listing(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
    (path) => `${path} ${statSync(join(folder, path)).mtimeMs}`,
  );
}

async function verdictOnSite(dir: string, sketch: string): Promise<string> {
  const [{ server, url }, browser] = await Promise.all([serveFolder(dir), launchBrowser()]);
  try {
    const page = await browser.newPage();
    await visit(page, url);
    return await choose(page, sketch);
  } finally {
    await browser.close();
    server.close();
  }
}

async function tryInstall(name: string, spec: string): Promise<void> {
  const [project, work] = [join(root, name), join(root, `${name} work`)];
  for (const folder of [project, work]) mkdirSync(folder);
  writeFileSync(join(project, 'package.json'), '{}');
  npm(project, 'install', spec);

  const installed = join(project, 'node_modules', 'simon-rig');
  const before = listing(installed);
  const own = before.filter((path) => !path.startsWith('node_modules'));
  assert.deepEqual(
    own.filter((path) => /\.test\.|testing|fixtures/.test(path)),
    [],
  );
  assert.ok(existsSync(join(installed, 'dist', 'rig', 'index.d.ts')), 'the types are missing');

  for (const student of ['sample-a', 'sample-b'])
    cpSync(join(installed, 'sketch', 'sketch.ino'), join(work, 'class', student, 'game.ino'));
  cpSync(join(installed, 'examples', 'four-colour'), join(work, 'four-colour'), {
    recursive: true,
  });
  chmodSync(work, 0o777);
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const options: SpawnOptions = {
    ...user,
    cwd: work,
    env: { PATH: process.env.PATH, HOME: work },
    stdio: ['ignore', 'ignore', 'inherit'],
  };
  const start = (...args: string[]): ReturnType<typeof spawn> =>
    spawn(join(project, 'node_modules', '.bin', 'simon-rig'), args, options);
  const exitOf = async (...args: string[]): Promise<number> =>
    (await once(start(...args), 'close'))[0];

  assert.equal(await exitOf('--out', 'virtual'), 0);
  assert.equal(await exitOf('--profile', 'four-colour/four-colour.yaml'), 0);
  const specsOn = async (sketch: string): Promise<number> => {
    const lab = join(installed, 'examples', 'crossing', 'crossing');
    const env = { ...options.env, SIMON_RIG_PROFILE: `${lab}.yaml`, SIMON_RIG_SKETCH: sketch };
    const args = ['--require', 'simon-rig/mocha', `${lab}.spec.js`];
    const mocha = join(project, 'node_modules', '.bin', 'mocha');
    return (await once(spawn(mocha, args, { ...options, cwd: project, env }), 'close'))[0];
  };
  cpSync(fixturePath('short-amber', 'crossing'), join(work, 'short.ino'));
  assert.deepEqual([await specsOn(''), await specsOn(join(work, 'short.ino'))], [0, 1]);
  assert.equal(await exitOf('grade', 'class', '--out', 'marks'), 0);
  assert.equal(
    readFileSync(join(work, 'marks', 'grades.csv'), 'utf8').match(/\bpass\b/g)?.length,
    2,
  );
  assert.equal(
    await exitOf('site', '--profile', 'four-colour/four-colour.yaml', '--out', 'site'),
    0,
  );
  assert.match(
    await verdictOnSite(join(work, 'site'), join(work, 'four-colour', 'four-colour.ino')),
    /^PASS/,
  );
  const emulator = start('emulate', '--link', 'probe');
  try {
    while (!existsSync(join(work, 'probe')) && emulator.exitCode === null) await sleep(100);
    assert.ok(PASS_OR_INCONCLUSIVE.includes(await exitOf('--port', 'probe', '--out', 'serial')));
    assert.match(readFileSync(join(work, 'serial', 'trace.jsonl'), 'utf8'), /ROUND 1 OK/);
  } finally {
    emulator.kill();
  }
  assert.deepEqual(listing(installed), before, 'it wrote into its own folder');
  console.log(
    `Installed from a ${name}, the rig runs on both benches, grades a class and writes a site.`,
  );
}

ensureSystemPackages();
try {
  const tarball =
    npm(packagePath(), 'pack', '--pack-destination', root).trim().split('\n').at(-1) ?? '';
  await tryInstall('tarball', join(root, tarball));
  await tryInstall('git URL', `git+${pathToFileURL(packagePath()).href}`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
