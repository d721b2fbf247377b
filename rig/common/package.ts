import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';

const require = createRequire(import.meta.url);
const ROOT = dirname(require.resolve('simon-rig/package.json'));

export const RIG_VERSION = (require('simon-rig/package.json') as { version: string }).version;

/** A data file that ships with the rig, by its path from the package's root. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

/** A module to load by URL, as a worker does: `.ts` in the checkout and `.js` once built. */
export function moduleUrl(pathWithoutExtension: string, base: string): URL {
  return new URL(pathWithoutExtension + extname(import.meta.url), base);
}

/**
 * Of Node's own arguments, a thread or a child needs only those that load TypeScript. A thread
 * refuses to start with some others, such as `--max-old-space-size`.
 */
export function loaderArguments(): string[] {
  return process.execArgv.filter(
    (argument, index, all) => argument.startsWith('--import') || all[index - 1] === '--import',
  );
}
