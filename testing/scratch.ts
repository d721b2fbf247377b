import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

let root: string | undefined;

/** A new folder, with a space in its path, that holds these files. It goes when the process ends. */
export function scratch(files: Record<string, string | Buffer> = {}): string {
  if (!root) {
    const made = (root = mkdtempSync(join(tmpdir(), 'simon rig ')));
    process.once('exit', () => rmSync(made, { recursive: true, force: true }));
  }
  const folder = mkdtempSync(join(root, 'test '));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
