import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const ROOT = dirname(require.resolve('simon-rig/package.json'));

export const RIG_VERSION = (require('simon-rig/package.json') as { version: string }).version;

/** A data file that ships with the rig, by its path from the package's root. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}
