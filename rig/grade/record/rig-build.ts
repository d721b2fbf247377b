import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../common/package.ts';
import { digestOf } from '../digest.ts';

/** The code, the Arduino core and the boards: the same in a checkout and in its package. */
const FOLDERS = ['dist/rig', 'dist/specs', 'rig/simulator/core', 'rig/profile/boards'];
const RUN = /\.(js|h|c|cpp|yaml)$/;
const ONLY_TESTED = /\.test\.|\/testing\//;

let digest: string | undefined;

/** Tells one build of the rig from another, which the package's version does not. */
export function rigBuild(): string {
  if (digest) return digest;
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' }).map(
      (path) => `${folder}/${path.replaceAll('\\', '/')}`,
    ),
  ).filter((path) => RUN.test(path) && !ONLY_TESTED.test(path));
  const paths = ['package.json', ...files.sort()];
  return (digest = digestOf(paths.flatMap((path) => [path, readFileSync(packagePath(path))])));
}
