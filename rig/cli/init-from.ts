import { basename, dirname, extname, relative, resolve } from 'node:path';
import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { inSource } from '../judge/phrases.ts';
import { type Board, loadBoard } from '../profile/board.ts';
import { PROFILE_FORMAT } from '../profile/schema.ts';
import { refuseTaken, writeStarter } from '../profile/starter.ts';
import { run } from '../run/run.ts';
import type { Build } from '../simulator/build.ts';
import { engineOf } from '../simulator/engine.ts';
import { readSketch } from '../simulator/sketch-source.ts';
import { jsonSchema, loadLearner, loadProfile } from './labs.ts';
import { DEFAULT_SEED } from './options.ts';
import { printResult, progressLine } from './output.ts';
import { stopSignal } from './signals.ts';

async function build(path: string, board: Board, libraries: string[]): Promise<Required<Build>> {
  const { event, program } = await engineOf(board).build(await readSketch(path, libraries));
  if (program) return { event, program };
  const error = event.diagnostics.find(({ severity }) => severity === 'error');
  const why = event.missing?.length
    ? `it needs ${event.missing.join(', ')}, which the virtual bench lacks. A library is added with --libraries`
    : `${error?.message}${inSource(error ?? {})}`;
  throw new InputError(printable(`--from: ${path} does not build for the ${board.name}: ${why}`));
}

/** Writes the profile of the game that a sketch plays, or else a lab's starter, and judges the sketch by it. */
export async function initFrom(
  file: string,
  from: string,
  board: string,
  libraries: string[] = [],
): Promise<void> {
  refuseTaken([file]);
  const [signal, progress] = [stopSignal(), progressLine(false)];
  const { learn, gameFiles, labFiles } = await loadLearner();
  progress.show('Playing the sketch');
  const learnt = await build(from, loadBoard(board), libraries)
    .then((built) => learn(built, signal))
    .finally(progress.clear);

  const fromFile = (path: string): string =>
    relative(dirname(resolve(file)), resolve(path)).replaceAll('\\', '/') || '.';
  const head = {
    format: PROFILE_FORMAT,
    board,
    sketch: fromFile(from),
    libraries: libraries.length > 0 ? libraries.map(fromFile) : undefined,
  };
  const files =
    'game' in learnt
      ? gameFiles(learnt.game, head, jsonSchema())
      : labFiles(learnt.lab, head, basename(file, extname(file)), jsonSchema());
  const wrote = `Wrote ${writeStarter(file, files).join(', ')}`;
  const lines =
    'game' in learnt
      ? [
          ...(learnt.game.halt ? [learnt.game.halt] : []),
          `${wrote}: ${learnt.game.summary}.`,
          ...learnt.game.open.map((text) => `Not settled: ${text}`),
        ]
      : [
          `${from} is no memory game that the rig can play: ${learnt.why}.`,
          `${wrote}: a lab's starter, with the signals that were found.`,
        ];
  console.log([...lines, ''].map(printable).join('\n'));

  const { result, trace } = await run({
    profile: loadProfile(file),
    plan: 'full',
    seed: DEFAULT_SEED,
    signal,
  });
  printResult(result, trace);
  if (result.verdict === 'error') return;
  const advice =
    'game' in learnt ? 'Mend it, or name the check in leaveOut.' : 'Begin with the spec.';
  if (result.verdict !== 'pass')
    console.log(`\nThe sketch does not pass its own profile. ${advice}`);
  process.exitCode = 0;
}
