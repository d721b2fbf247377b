import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../common/errors.ts';
import { quoted } from '../common/text.ts';
import { decode } from './source-text.ts';

export const SOURCE_LIMITS = { files: 200, bytes: 1024 * 1024, folderDepth: 8 };

export const TAB = /^[^/]+\.(ino|pde)$/i;
export const UNIT = /\.(c|cpp|cc|cxx)$/i;
export const HEADER = /\.(h|hpp|hh|tpp|ipp|inc)$/i;
/** arduino-cli compiles what is in `src`. PlatformIO keeps headers in `include`. */
const SOURCE_FOLDERS = ['src', 'include'];

export function isSourceFile(name: string): boolean {
  return [TAB, UNIT, HEADER].some((kind) => kind.test(name));
}

/** The folder that a sketch lies in. Links are not followed: one could lead to any host file. */
export class SketchFolder {
  readonly path: string;

  /** `path` is a real one, with no link in it. */
  constructor(path: string) {
    this.path = path;
  }

  async list(folder = ''): Promise<string[]> {
    const depth = folder.split('/').length - 1;
    if (depth > SOURCE_LIMITS.folderDepth) {
      throw new InputError(`${this.path} has folders more than ${SOURCE_LIMITS.folderDepth} deep.`);
    }
    const paths: string[] = [];
    for (const entry of await readdir(join(this.path, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (entry.name.startsWith('.')) continue;
      if (entry.isFile() && isSourceFile(path)) paths.push(path);
      if (entry.isDirectory() && (depth > 0 || SOURCE_FOLDERS.includes(path))) {
        paths.push(...(await this.list(`${path}/`)));
      }
    }
    return paths.sort();
  }

  /** Undefined unless `path` is a source file in the folder, and empty past the size limit. */
  async peek(path: string): Promise<string | undefined> {
    if (!isSourceFile(path) || /(^|\/)\./.test(path)) return undefined;
    const whole = join(this.path, path);
    if ((await realpath(whole).catch(() => undefined)) !== whole) return undefined;
    const status = await stat(whole);
    if (!status.isFile()) return undefined;
    return status.size > SOURCE_LIMITS.bytes ? '' : decode(await readFile(whole));
  }

  async checkLimits(paths: readonly string[]): Promise<void> {
    if (paths.length > SOURCE_LIMITS.files) {
      throw new InputError(`${this.path} has over ${SOURCE_LIMITS.files} source files.`);
    }
    let bytes = 0;
    for (const path of paths) {
      // The compiler's messages and #line have no way to quote these.
      if (/[\p{Cc}"\\]/u.test(path)) {
        throw new InputError(`The compiler cannot take a file named ${quoted(path)}: rename it.`);
      }
      bytes += (await stat(join(this.path, path))).size;
    }
    if (bytes > SOURCE_LIMITS.bytes) {
      throw new InputError(`${this.path} has over ${SOURCE_LIMITS.bytes >> 20} MB of source.`);
    }
  }

  async read(paths: readonly string[]): Promise<Record<string, string>> {
    await this.checkLimits(paths);
    const files: Record<string, string> = {};
    for (const path of paths.toSorted())
      files[path] = decode(await readFile(join(this.path, path)));
    return files;
  }
}
