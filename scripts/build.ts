// Adds the package's types to dist/, which holds its code by the time that this runs.
import { execFileSync } from 'node:child_process';
import { packagePath } from '../rig/common/package.ts';
import { toolScript } from './tools.ts';

const args = [toolScript('typescript', 'tsc'), '-p', packagePath('tsconfig.build.json')];
execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2] });
