import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { RigError } from '../common/errors.ts';
import type { Board } from '../profile/board.ts';
import { PROPERTIES_FILE, sourceFolderOf } from '../simulator/libraries/library.ts';
import { resolveLibraries } from '../simulator/libraries/resolve.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import type { EventOf } from '../trace/events.ts';
import { arduinoCli } from './flash-cli.ts';

type Diagnostic = EventOf<'build'>['diagnostics'][number];

/** arduino-cli wants the main tab named after its folder, and the student's names may be anything. */
const STAGED_NAME = 'sketch_under_test';
const MAIN_TAB = `${STAGED_NAME}.ino`;
const MAX_DIAGNOSTICS = 20;

const COMPILER_LINE =
  /^(.+?):(\d+):(?:\d+:)? (?:(?:fatal )?(error|warning): (.*)|((?:undefined reference|multiple definition) .*))$/;
const LINKER_ERROR =
  /(?:undefined reference to|multiple definition of|region .* overflowed|.* exceeds available space) .*/;
const MISSING_HEADER = /^(\S+): No such file or directory$/;

const isTab = (file: string): boolean => ['.ino', '.pde'].includes(extname(file).toLowerCase());

async function stage({ main, files }: SketchSource, folder: string): Promise<void> {
  // A sketch with no tab at all, such as a lone main.cpp, still needs an empty one.
  const staged = new Map([[MAIN_TAB, '']]);
  for (const [file, text] of Object.entries(files))
    staged.set(file === main && isTab(file) ? MAIN_TAB : file, text);
  await writeAll(staged, folder);
}

/** The libraries that the simulator would choose. Gives the arguments that name them. */
async function stageLibraries(
  source: SketchSource,
  board: Board,
  shelf: string,
): Promise<string[]> {
  const chosen = resolveLibraries(source.files, source.libraries ?? [], board, () => false);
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

function readDiagnostic(text: string, source: SketchSource): Diagnostic[] {
  const [, path, line, severity = 'error', message, linkerMessage] = COMPILER_LINE.exec(text) ?? [];
  if (path === undefined) {
    const [error] = LINKER_ERROR.exec(text) ?? [];
    return error ? [{ severity: 'error', message: error }] : [];
  }
  const staged = path.replaceAll('\\', '/').split(`/${STAGED_NAME}/`)[1];
  const place = staged
    ? { file: staged === MAIN_TAB ? source.main : staged, line: Number(line) }
    : {};
  return [
    {
      severity: severity as Diagnostic['severity'],
      message: message ?? linkerMessage ?? '',
      ...place,
    },
  ];
}

export interface Build {
  event: EventOf<'build'>;
  /** The arguments with which `upload` finds what was built. */
  uploadArgs: string[];
}

/** Compiles a copy of the sketch, inside `folder`, with the board's own toolchain. */
export async function compileForBoard(
  source: SketchSource,
  board: Board,
  folder: string,
  signal?: AbortSignal,
): Promise<Build> {
  const [sketch, built] = [join(folder, STAGED_NAME), join(folder, 'built')];
  await stage(source, sketch);
  const libraries = await stageLibraries(source, board, join(folder, 'libraries'));
  const reply = await arduinoCli(
    'compile',
    ['--fqbn', board.fqbn, ...libraries, '--build-path', built, sketch],
    signal,
  );

  const lines = `${reply.compiler_err ?? ''}\n${reply.error ?? ''}`.split(/\r?\n/);
  const errors = lines
    .flatMap((line) => readDiagnostic(line, source))
    .filter(({ severity }) => severity === 'error');
  if (reply.failure && errors.length === 0)
    throw new RigError(`arduino-cli could not compile: ${reply.failure}`);
  // A library that this computer lacks is not the student's mistake.
  const missing = errors.flatMap(({ message }) => MISSING_HEADER.exec(message)?.[1] ?? []);
  const outcome =
    missing.length > 0
      ? ({ status: 'unsupported', missing, missingLibraries: missing } as const)
      : ({ status: reply.failure ? 'failed' : 'built' } as const);
  return {
    event: {
      type: 'build',
      by: 'arduino-cli',
      diagnostics: errors.slice(0, MAX_DIAGNOSTICS),
      ...outcome,
    },
    uploadArgs: ['--fqbn', board.fqbn, '--input-dir', built, sketch],
  };
}
