import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { stringify } from 'yaml';
import yazl from 'yazl';
import { packagePath } from '../../common/package.ts';
import type { Profile } from '../../profile/profile.ts';
import { readShelves } from '../../simulator/libraries/shelf.ts';
import { runScript, SETUP_SCRIPT } from './scripts.ts';
import { packSpecs } from './spec-files.ts';

const CONTENTS = [
  ...['package.json', 'package-lock.json', 'LICENSE', 'rig', 'sketch'],
  ...['dist/pages', 'dist/rig', 'dist/specs'],
];
const NOT_RUN = /\.(ts|map|test\.js)$|\/testing$/;

/** The zip's first two entries are its scripts. */
export const AUTOGRADER_START = /^PK[^]{20,28}setup\.sh/;

function filesAt(path: string): string[] {
  if (!existsSync(packagePath(path)) || NOT_RUN.test(path)) return [];
  if (!statSync(packagePath(path)).isDirectory()) return [path];
  return readdirSync(packagePath(path)).flatMap((name) => filesAt(`${path}/${name}`));
}

/** An autograder: this very rig, and the profile with its own specs, their imports and its libraries. */
export async function autograderZip(profile: Profile, seed: number): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  const executable = { mode: 0o100755 };
  zip.addBuffer(Buffer.from(SETUP_SCRIPT), 'setup.sh', executable);
  zip.addBuffer(Buffer.from(runScript(seed)), 'run_autograder', executable);

  const { specs, files: specFiles } = packSpecs(profile.specs);
  for (const [path, file] of specFiles) zip.addBuffer(readFileSync(file), `profile/${path}`);
  const libraries: string[] = [];
  for (const shelved of await readShelves(profile.libraries)) {
    const { folder, files } = await shelved.load();
    // Numbered, since two of them may have one name.
    const shelf = `libraries/${libraries.length + 1}`;
    libraries.push(shelf);
    for (const [path, text] of Object.entries(files)) {
      zip.addBuffer(Buffer.from(text), `profile/${shelf}/${folder}/${path}`);
    }
  }
  const document = stringify({ ...profile.document, sketch: undefined, specs, libraries });
  zip.addBuffer(Buffer.from(document), 'profile/profile.yaml');

  for (const path of CONTENTS.flatMap(filesAt)) {
    zip.addBuffer(readFileSync(packagePath(path)), `simon-rig/${path}`);
  }
  zip.end();
  return buffer(zip.outputStream);
}
