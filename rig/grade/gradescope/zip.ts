import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { stringify } from 'yaml';
import yazl from 'yazl';
import { packagePath } from '../../common/package.ts';
import type { Profile } from '../../profile/profile.ts';
import { type Launcher, runScript, setupScript } from './scripts.ts';

/** The zip carries the rig in the form in which it is running: built, or as a checkout's source. */
const FORM: Launcher & { code: string[] } = import.meta.url.endsWith('.js')
  ? {
      code: ['dist'],
      install: 'npm install --omit=dev --ignore-scripts --no-audit --no-fund',
      node: (module) => `node dist/${module}.js`,
    }
  : {
      code: ['specs', 'scripts/install.js', 'scripts/launch.js', 'scripts/typescript.js'],
      install: 'node scripts/launch.js rig/cli/main.ts --version',
      node: (module) => `node scripts/launch.js ${module}.ts`,
    };
const DATA = ['package.json', 'package-lock.json', 'LICENSE', 'rig', 'sketch'];

function filesAt(path: string): string[] {
  if (!existsSync(packagePath(path)) || /\.test\.ts$|\/testing$/.test(path)) return [];
  if (!statSync(packagePath(path)).isDirectory()) return [path];
  return readdirSync(packagePath(path)).flatMap((name) => filesAt(`${path}/${name}`));
}

/** An autograder that holds this very rig, and the profile with its extra specs. */
export function autograderZip(profile: Profile, seed: number): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  const executable = { mode: 0o100755 };
  zip.addBuffer(Buffer.from(setupScript(FORM)), 'setup.sh', executable);
  zip.addBuffer(Buffer.from(runScript(FORM, seed)), 'run_autograder', executable);

  const specs = profile.specs.map((file, index) => {
    const path = `specs/${index + 1}/${basename(file)}`;
    zip.addBuffer(readFileSync(file), `profile/${path}`);
    return path;
  });
  const document = stringify({ ...profile.document, sketch: undefined, specs });
  zip.addBuffer(Buffer.from(document), 'profile/profile.yaml');

  for (const path of [...DATA, ...FORM.code].flatMap(filesAt)) {
    zip.addBuffer(readFileSync(packagePath(path)), `simon-rig/${path}`);
  }
  zip.end();
  return buffer(zip.outputStream);
}
