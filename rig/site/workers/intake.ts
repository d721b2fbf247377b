// Finds the sketch among the files, folders and zips that a student gave.
import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { InputError, messageOf } from '../../common/errors.ts';
import { quoted } from '../../common/text.ts';
import { PROPERTIES_FILE } from '../../simulator/libraries/library.ts';
import { isSourceFile, TAB, UNIT } from '../../simulator/sketch-folder.ts';
import { decode, definesSetup } from '../../simulator/source-text.ts';
import type { Given, Work } from '../messages.ts';

const MEGABYTE = 2 ** 20;
/** For a sketch and its libraries together. The sketch's own limits are applied when it is read. */
export const INTAKE_LIMITS = { zipMb: 50, sourceMb: 16, files: 2000, zipDepth: 2 };

const ZIP = /\.zip$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;
const IN_LIBRARIES = /(^|\/)(libraries|lib)\//;

function isWanted(path: string): boolean {
  const name = posix.basename(path);
  return !HIDDEN.test(path) && (isSourceFile(name) || ZIP.test(name) || name === PROPERTIES_FILE);
}

class Gathering {
  readonly texts = new Map<string, string>();
  readonly #bytes = { zip: 0, source: 0 };
  #files = 0;

  /** Whether to read a file. One that is too much is refused by its stated size, unread. */
  admits(path: string, bytes: number): boolean {
    if (!isWanted(path)) return false;
    const { zipMb, sourceMb, files } = INTAKE_LIMITS;
    this.#bytes[ZIP.test(path) ? 'zip' : 'source'] += bytes;
    const excess = [
      ++this.#files > files && `${files} source files`,
      this.#bytes.zip > zipMb * MEGABYTE && `${zipMb} MB of zips`,
      this.#bytes.source > sourceMb * MEGABYTE && `${sourceMb} MB of source`,
    ].find(Boolean);
    if (excess) throw new InputError(`That is over ${excess}. Give only the sketch's own folder.`);
    return true;
  }

  add(path: string, bytes: Uint8Array, depth = 0): void {
    if (!ZIP.test(path)) return void this.texts.set(path, decode(Buffer.from(bytes)));
    if (depth >= INTAKE_LIMITS.zipDepth) return;
    const inside = (name: string): string =>
      `${path.replace(ZIP, '')}/${name.replaceAll('\\', '/').replace(/^\.?\/+/, '')}`;
    let entries;
    try {
      entries = unzipSync(bytes, {
        filter: ({ name, originalSize }) =>
          !name.endsWith('/') && this.admits(inside(name), originalSize),
      });
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      throw new InputError(`${quoted(path)} cannot be read as a zip: ${messageOf(cause)}.`, {
        cause,
      });
    }
    for (const [name, content] of Object.entries(entries))
      this.add(inside(name), content, depth + 1);
  }
}

/** The files that may be a sketch's main one: its tabs, or else C++ files. */
function mainsAmong(texts: Map<string, string>): string[] {
  const all = [...texts.keys()];
  const outside = all.filter((path) => !IN_LIBRARIES.test(path));
  const paths = outside.length > 0 ? outside : all;
  const tabs = paths.filter((path) => TAB.test(posix.basename(path)));
  const compiled = tabs.length > 0 ? tabs : paths.filter((path) => UNIT.test(path));
  const withSetup = compiled.filter((path) => definesSetup(texts.get(path) ?? ''));
  return withSetup.length > 0 ? withSetup : compiled;
}

/** With a `/` at its end, unless it is the top. PlatformIO keeps the main file in `src`. */
function folderOf(main: string): string {
  const folder = main.replace(/[^/]*$/, '');
  return UNIT.test(main) ? folder.replace(/(^|\/)src\/$/, '$1') : folder;
}

export async function openWork(given: readonly Given[]): Promise<Work> {
  const gathering = new Gathering();
  const wanted = given.filter(({ path, file }) => gathering.admits(path, file.size));
  for (const { path, file } of wanted)
    gathering.add(path, new Uint8Array(await file.arrayBuffer()));

  const mains = mainsAmong(gathering.texts);
  const folders = [...new Set(mains.map(folderOf))].sort((a, b) => a.length - b.length);
  const [root] = folders;
  if (root === undefined) throw new InputError('There is no .ino or .cpp file in what you gave.');
  if (!folders.every((folder) => folder.startsWith(root))) {
    const names = mains.slice(0, 3).map((path) => quoted(path));
    throw new InputError(`That holds several sketches (${names.join(', ')}): give one.`);
  }
  const loose = mains.filter((path) => folderOf(path) === root);
  const looseName = loose.length === 1 ? posix.parse(loose[0] ?? '').name : 'Your choice';
  const files = [...gathering.texts].filter(([path]) => path.startsWith(root));
  return {
    name: posix.basename(root) || looseName,
    files: Object.fromEntries(files.map(([path, text]) => [path.slice(root.length), text])),
  };
}
