// Writes a site's files, beside whatever else its folder holds.
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../common/errors.ts';
import { refuseOthers } from '../report/out-folder.ts';
import type { ToolFiles } from '../simulator/compiler/toolchain.ts';

/** Lists the files that `site` wrote, so that it replaces no others. */
const LIST_FILE = 'simon-rig-site.txt';
const OWN_PATH = /^((app|packed)\/)?\w[\w.-]*$/;

function earlierFiles(dir: string): string[] {
  const list = join(dir, LIST_FILE);
  const lines = existsSync(list) ? readFileSync(list, 'utf8').split(/\r?\n/) : [];
  return lines.filter((path) => OWN_PATH.test(path));
}

export async function saveSite(dir: string, files: ToolFiles): Promise<void> {
  const [earlier, paths] = [earlierFiles(dir), Object.keys(files)];
  refuseOthers(
    dir,
    paths.filter((path) => !earlier.includes(path) && existsSync(join(dir, path))),
  );
  try {
    for (const path of earlier) await rm(join(dir, path), { force: true });
    for (const [path, content] of Object.entries({ [LIST_FILE]: paths.join('\n'), ...files })) {
      await mkdir(dirname(join(dir, path)), { recursive: true });
      await writeFile(join(dir, path), content);
    }
  } catch (cause) {
    throw new InputError(`--out: cannot write into ${dir}: ${messageOf(cause)}`, { cause });
  }
}
