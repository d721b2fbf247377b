// The globals of Node's that the rig and its packages use.
import { WORK_ROOT } from '../manifest.ts';

export { Buffer } from 'buffer/index.js';

export const process = { env: {}, versions: {}, cwd: (): string => WORK_ROOT };
