import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { Board } from '../profile/board.ts';
import { coreFiles } from '../simulator/compiler/core-files.ts';
import { withExactIncludes } from '../simulator/compiler/includes.ts';
import { sourceFolderOf } from '../simulator/libraries/library.ts';
import { resolveLibraries } from '../simulator/libraries/resolve.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import { TAB, INCLUDE, INCLUDE_FOLDERS, PROPERTIES_FILE } from '../upload/source-text.ts';

/** arduino-cli wants the main tab named after its folder, and the student's names may be anything. */
export const STAGED_NAME = 'sketch_under_test';
const MAIN_TAB = `${STAGED_NAME}.ino`;

/** arduino-cli passes over a file whose extension is in capitals. */
export function stagedPath({ main }: SketchSource, path: string): string {
  if (path === main && TAB.test(path)) return MAIN_TAB;
  return path.replace(/\.\w+$/, (extension) => extension.toLowerCase());
}

/** arduino-cli searches none of those folders, so each include gets its header's relative path. */
function withRelativeIncludes(path: string, files: SketchSource['files']): string {
  const own = posix.dirname(path);
  return (files[path] ?? '').replace(INCLUDE, (line, name: string) => {
    const folders = line.endsWith('"') ? [own, ...INCLUDE_FOLDERS] : INCLUDE_FOLDERS;
    const header = folders.map((each) => posix.join(each, name)).find((each) => each in files);
    return header === undefined ? line : `#include "${posix.relative(own, header)}"`;
  });
}

function librariesOf(source: SketchSource, board: Board): ReturnType<typeof resolveLibraries> {
  return resolveLibraries(source.files, source.libraries ?? [], board, () => false);
}

/** Writes a copy of the sketch that builds with arduino-cli wherever it builds on the virtual bench. */
export async function stage(source: SketchSource, board: Board, folder: string): Promise<void> {
  const renamed = Object.entries(source.files).map(([path, text]) => [
    stagedPath(source, path),
    text,
  ]);
  const around = Object.assign(
    coreFiles(board),
    ...librariesOf(source, board).map(({ files }) => files),
  );
  const files = withExactIncludes(Object.fromEntries(renamed), around);
  // A sketch with no tab at all, such as a lone main.cpp, still needs an empty one.
  const staged = new Map([[MAIN_TAB, '']]);
  for (const path of Object.keys(files)) staged.set(path, withRelativeIncludes(path, files));
  await writeAll(staged, folder);
}

/** The libraries that the simulator would choose. Gives the arguments that name them. */
export async function stageLibraries(
  source: SketchSource,
  board: Board,
  shelf: string,
): Promise<string[]> {
  const chosen = librariesOf(source, board);
  for (const { folder, files } of chosen) {
    // Without this file, arduino-cli would not look in `src`.
    const properties = sourceFolderOf(Object.keys(files)) && {
      [PROPERTIES_FILE]: `name=${folder}\n`,
    };
    await writeAll(Object.entries({ ...properties, ...files }), join(shelf, folder));
  }
  return chosen.length > 0 ? ['--libraries', shelf] : [];
}

async function writeAll(files: Iterable<[string, string]>, folder: string): Promise<void> {
  for (const [file, text] of files) {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await writeFile(join(folder, file), text);
  }
}
