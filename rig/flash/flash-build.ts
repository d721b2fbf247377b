import { join } from 'node:path';
import { RigError } from '../common/errors.ts';
import type { Board } from '../profile/board.ts';
import type { Diagnostic } from '../simulator/compiler/diagnostics.ts';
import { verdictOnHeader } from '../simulator/compiler/missing-headers.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import type { EventOf } from '../trace/events.ts';
import { arduinoCli } from './flash-cli.ts';
import { stage, STAGED_NAME, stagedPath, stageLibraries } from './stage.ts';

const MAX_DIAGNOSTICS = 20;

const COMPILER_LINE =
  /^(.+?):(\d+):(?:\d+:)? (?:(?:fatal )?(error|warning): (.*)|((?:undefined reference|multiple definition) .*))$/;
const LINKER_ERROR =
  /(?:undefined reference to|multiple definition of|region .* overflowed|.* exceeds available space) .*/;
const MISSING_HEADER = /^(\S+): No such file or directory$/;

function readDiagnostic(text: string, source: SketchSource): Diagnostic[] {
  const [, path, line, severity = 'error', message, linkerMessage] = COMPILER_LINE.exec(text) ?? [];
  if (path === undefined) {
    const [error] = LINKER_ERROR.exec(text) ?? [];
    return error ? [{ severity: 'error', message: error }] : [];
  }
  const staged = path.replaceAll('\\', '/').split(`/${STAGED_NAME}/`)[1];
  const file = Object.keys(source.files).find((own) => stagedPath(source, own) === staged);
  const place = file ? { file, line: Number(line) } : {};
  return [
    {
      severity: severity as Diagnostic['severity'],
      message: message ?? linkerMessage ?? '',
      ...place,
    },
  ];
}

export interface BoardBuild {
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
): Promise<BoardBuild> {
  const [sketch, built] = [join(folder, STAGED_NAME), join(folder, 'built')];
  await stage(source, board, sketch);
  const libraries = await stageLibraries(source, board, join(folder, 'libraries'));
  // With --build-path instead, arduino-cli would compile the core anew each time.
  const reply = await arduinoCli(
    'compile',
    ['--fqbn', board.fqbn, ...libraries, '--output-dir', built, sketch],
    signal,
  );

  const lines = `${reply.compiler_err ?? ''}\n${reply.error ?? ''}`.split(/\r?\n/);
  const errors = lines
    .flatMap((line) => readDiagnostic(line, source))
    .filter(({ severity }) => severity === 'error');
  if (reply.failure && errors.length === 0)
    throw new RigError(`arduino-cli could not compile: ${reply.failure}`);
  const [header] = errors.flatMap(({ message }) => MISSING_HEADER.exec(message)?.[1] ?? []);
  const outcome =
    header !== undefined
      ? verdictOnHeader(header, source.files, board)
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
