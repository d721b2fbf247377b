// `npm run specs`: Simon's specs under plain mocha. Its arguments are mocha's.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { packagePath } from '../rig/common/package.ts';
import { toolScript } from './tools.ts';

const folder = packagePath('dist', 'specs');
const specs = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.spec.js'))
  .map((file) => packagePath('dist', 'specs', file));
const plugin = packagePath('dist', 'rig', 'cli', 'mocha', 'plugin.js');
const mocha = [toolScript('mocha'), '--no-config', '--require', plugin, ...specs];
const { status } = spawnSync(
  process.execPath,
  ['--enable-source-maps', ...mocha, ...process.argv.slice(2)],
  { stdio: 'inherit' },
);
process.exitCode = status ?? 1;
