import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { stringify } from 'yaml';
import { packagePath } from '../../common/package.ts';
import type { Profile } from '../../profile/profile.ts';
import { readShelves } from '../../simulator/libraries/shelf.ts';
import { type ZipEntry, zipOf } from '../../upload/zip.ts';
import { runScript, setupScript } from './scripts.ts';
import { packSpecs } from './spec-files.ts';

const CONTENTS = [
  ...['package.json', 'package-lock.json', 'LICENSE', 'rig', 'sketch'],
  ...['dist/pages', 'dist/rig', 'dist/specs'],
];
const EXECUTABLE = 0o100755;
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
  const packed: ZipEntry[] = [
    ['setup.sh', setupScript(profile.board), EXECUTABLE],
    ['run_autograder', runScript(seed), EXECUTABLE],
  ];

  const { specs, files: specFiles } = packSpecs(profile.specs);
  for (const [path, file] of specFiles) packed.push([`profile/${path}`, readFileSync(file)]);
  const libraries: string[] = [];
  for (const shelved of await readShelves(profile.libraries)) {
    const { folder, files } = await shelved.load();
    // Numbered, since two of them may have one name.
    const shelf = `libraries/${libraries.length + 1}`;
    libraries.push(shelf);
    for (const [path, text] of Object.entries(files)) {
      packed.push([`profile/${shelf}/${folder}/${path}`, text]);
    }
  }
  const document = stringify({ ...profile.document, sketch: undefined, specs, libraries });
  packed.push(['profile/profile.yaml', document]);

  for (const path of CONTENTS.flatMap(filesAt)) {
    packed.push([`simon-rig/${path}`, readFileSync(packagePath(path))]);
  }
  return zipOf(packed);
}
