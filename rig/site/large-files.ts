// What a browser downloads once and keeps: the compiler, the parser, the built core and libraries.
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { host } from '../common/host.ts';
import type { Profile } from '../profile/profile.ts';
import { Kit } from '../simulator/compiler/kit.ts';
import { COMPILER_MEMORY_MB, type ToolFiles } from '../simulator/compiler/toolchain.ts';
import { engineOf } from '../simulator/engine.ts';
import { readShelves } from '../simulator/libraries/shelf.ts';
import { PROPERTIES_FILE } from '../upload/source-text.ts';
import { withMemoryCap } from './memory-cap.ts';
import { LAB_ROOT, LIBRARIES_FILE } from './manifest.ts';

const COMPILER_MODULE = 'llvm.core.wasm';

export interface LargeFile {
  /** What the rig, or a package, asks for it by. */
  name: string;
  path: string;
  gzipped: Uint8Array;
}

async function filesAt(paths: string[]): Promise<Record<string, Uint8Array>> {
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [basename(path), await readFile(path)])),
  );
}

function parserFiles(): Promise<ToolFiles> {
  const { resolve } = createRequire(import.meta.url);
  return filesAt([
    resolve('web-tree-sitter/web-tree-sitter.wasm'),
    resolve('tree-sitter-cpp/tree-sitter-cpp.wasm'),
  ]);
}

async function toolFiles(): Promise<ToolFiles> {
  const llvm = dirname(fileURLToPath(import.meta.resolve('@yowasp/clang')));
  const names = (await readdir(llvm)).filter((name) => /\.(wasm|tar)$/.test(name));
  const files = await filesAt(names.map((name) => join(llvm, name)));
  const compiler = files[COMPILER_MODULE] ?? new Uint8Array();
  return { ...files, [COMPILER_MODULE]: withMemoryCap(compiler, COMPILER_MEMORY_MB) };
}

/** Built here, so that no student waits for it. */
async function kitFiles({ board }: Profile): Promise<ToolFiles> {
  const kit = Kit.for(board);
  const parts = await Promise.all([kit.coreObject(), kit.header(false), kit.header(true)]);
  const files = parts.flatMap(({ keep }) => Object.entries(keep));
  return Object.fromEntries(files.map(([path, content]) => [basename(path), content]));
}

/** Each library's sources on a shelf of its own, which keeps their order. Examples stay behind. */
export async function shelvesOf(
  profile: Profile,
): Promise<{ shelves: string[]; files: ToolFiles }> {
  const shelves: string[] = [];
  const files: ToolFiles = {};
  for (const shelved of await readShelves(profile.libraries)) {
    const library = await shelved.load();
    const shelf = `${LAB_ROOT}/libraries/${shelves.length + 1}`;
    const folder = PROPERTIES_FILE in library.files ? library.folder : library.name;
    shelves.push(shelf);
    for (const [path, text] of Object.entries(library.files))
      files[`${shelf}/${folder}/${path}`] = text;
  }
  return { shelves, files };
}

/** A host may unzip a `.gz` on the way, so the name does not say what the file is. */
async function pack([name, content]: [string, ToolFiles[string]]): Promise<LargeFile> {
  const key = host.digest(content);
  const gzipped = await host.cached(`site-${name}`, key, () => promisify(gzip)(content));
  return { name, path: `packed/${key.toString('hex', 0, 10)}.bin`, gzipped };
}

export async function largeFilesOf(profile: Profile, libraries: ToolFiles): Promise<LargeFile[]> {
  const compiling = engineOf(profile.board).isNative ? [] : [toolFiles(), kitFiles(profile)];
  const [parser, tools, kit] = await Promise.all([parserFiles(), ...compiling]);
  const files = { ...tools, ...parser, ...kit, [LIBRARIES_FILE]: JSON.stringify(libraries) };
  return Promise.all(Object.entries(files).map(pack));
}
