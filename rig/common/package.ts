import { join } from 'node:path';
import { host } from './host.ts';

/** A data file that ships with the rig, by its path from the package's root. */
export function packagePath(...parts: string[]): string {
  return join(host.root, ...parts);
}

export const PACKAGE: { version: string; dependencies: Record<string, string> } = JSON.parse(
  host.fs.readFileSync(packagePath('package.json'), 'utf8'),
);

export const RIG_VERSION = PACKAGE.version;
