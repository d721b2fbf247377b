import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const ROOT = join(import.meta.dirname, '..');
const STAMP = join(ROOT, 'node_modules', '.installed-lock');
const CLAIM = join(ROOT, '.installing');

const lockHash = () =>
  createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');

const isInstalled = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === lockHash();

/** Two commands often start together in a fresh clone (`emulate` and a run); one installs. */
function claimInstall() {
  try {
    writeFileSync(CLAIM, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
  }
  try {
    process.kill(Number(readFileSync(CLAIM, 'utf8')), 0);
  } catch (error) {
    if (error.code === 'ESRCH') rmSync(CLAIM, { force: true });
  }
  return false;
}

/** Installs the locked npm packages unless they are there. Returns whether they now are. */
export async function installPackages() {
  if (isInstalled()) return true;
  while (!claimInstall()) await sleep(200);
  try {
    if (isInstalled()) return true;
    console.error('Installing npm packages (first run only)...');
    const { status } = spawnSync(
      'npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error --global=false --dry-run=false',
      { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] },
    );
    if (status !== 0) return false;
    mkdirSync(join(ROOT, 'node_modules'), { recursive: true });
    writeFileSync(STAMP, lockHash());
    return true;
  } finally {
    rmSync(CLAIM, { force: true });
  }
}

/** Lets mocha find `simon-rig/mocha` in the checkout, as it does where the rig is installed. */
export function linkSelf() {
  const link = join(ROOT, 'node_modules', 'simon-rig');
  try {
    symlinkSync('..', link, 'junction');
  } catch (error) {
    // A disk that has no links lacks only that name.
    if (!['EEXIST', 'EPERM', 'EROFS', 'EACCES'].includes(error.code)) throw error;
  }
}
