// Compiles the package into dist/, which runs with no development dependency.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { packagePath } from '../rig/common/package.ts';
import * as assets from '../rig/report/assets.ts';
import { toolScript } from './tools.ts';

rmSync(packagePath('dist'), { recursive: true, force: true });
execFileSync(
  process.execPath,
  [toolScript('typescript', 'tsc'), '-p', packagePath('tsconfig.build.json')],
  {
    stdio: ['ignore', 2, 2],
  },
);

const frozen = Object.entries(assets).map(
  ([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`,
);
writeFileSync(packagePath('dist', 'rig', 'report', 'assets.js'), frozen.join(''));
chmodSync(packagePath('dist', 'rig', 'cli', 'main.js'), 0o755);
