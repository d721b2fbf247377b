import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { InputError, messageOf } from '../common/errors.ts';
import { host } from '../common/host.ts';
import type { BenchProfile } from '../doctor/examiner.ts';
import { doubtedIn, judge } from '../judge/judge.ts';
import type { Result } from '../judge/result.ts';
import { loadSpecs } from '../judge/check-specs.ts';
import type { JudgedProfile } from '../judge/reading.ts';
import type { PlayOptions } from '../scenario/play-scenarios.ts';
import type { ExaminedSketch } from '../repair/trials.ts';
import { clearEarlierRun } from '../report/out-folder.ts';
import { engineOf } from '../simulator/engine.ts';
import { readSketch, type SketchSource } from '../simulator/sketch-source.ts';
import type { EventOf, RunEvent } from '../trace/events.ts';
import { TraceFile } from '../trace/trace-file.ts';
import type { Trace } from '../trace/trace.ts';
import type { Choice } from './chosen.ts';
import { namesLoop } from './closer-look.ts';
import type { BoardOptions } from './open-board.ts';
import { type BenchOpener, type PlayedProfile, playOn } from './play.ts';
import { investigated, type Repairing } from './repairing.ts';
import { examineSource } from './virtual.ts';

export const TRACE_FILE = 'trace.jsonl';

export type RunProfile = PlayedProfile & JudgedProfile & BenchProfile;
type PlayerOptions = PlayOptions<RunProfile>;

export interface RunOptions extends PlayerOptions, Choice, Repairing, Partial<BoardOptions> {
  /** A file, a folder or a zip. On the virtual bench it defaults to the profile's reference sketch. */
  sketch?: string;
  /** That sketch, where it has been read already. */
  source?: SketchSource;
  outDir?: string;
  /** A source that the virtual board cannot run then counts as none given. */
  boardSuffices?: boolean;
  /** Opens the board's bench in place of `serial`'s port, as when finding that port has failed. */
  open?: BenchOpener;
  /** Plays a sketch only as a board would show it, with no workaround. */
  asOnBoard?: boolean;
}

export interface Outcome {
  result: Result;
  trace: Trace;
}

/** Makes the folder, and clears an earlier run out of it, but for the file named `keep`. */
export function prepareFolder(outDir: string, keep?: string): void {
  try {
    host.fs.mkdirSync(outDir, { recursive: true });
    clearEarlierRun(outDir, keep);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const isFull = (error as NodeJS.ErrnoException).code === 'ENOSPC';
    if (!isFull) throw new InputError(`--out: cannot write into ${outDir}: ${messageOf(error)}`);
  }
}

/** A tenth of a second, which a run spends while it waits for the compiler. */
const loadReports = (): Promise<typeof import('../report/files.ts')> =>
  import('../report/files.ts');

/** A result that cannot be saved is the rig's fault, and is still handed back. */
export async function withReports(
  outDir: string | undefined,
  { result, trace }: Outcome,
): Promise<Outcome> {
  try {
    if (outDir !== undefined) await (await loadReports()).writeReports(outDir, result, trace);
    return { result, trace };
  } catch (error) {
    const summary = `The reports could not be written (${messageOf(error)}). Is the disk full?`;
    return {
      result: result.verdict === 'error' ? result : { ...result, verdict: 'error', summary },
      trace,
    };
  }
}

function boardOpener(options: RunOptions & BoardOptions, source?: SketchSource): BenchOpener {
  return async (sink) => {
    // Only a run on a board pays for loading johnny-five.
    const { openBoard } = await import('./open-board.ts');
    for (const text of source?.notes ?? []) sink({ type: 'note', text });
    return openBoard(options, source, sink);
  };
}

/** What a board's trace keeps of its source's run, for what the board cannot show. */
function sourceEvent(
  { trace }: ExaminedSketch,
  options: RunOptions,
): EventOf<'note' | 'source-run'> {
  const isBeyondIt = trace.events.some(
    (event) =>
      (event.type === 'build' && event.status === 'unsupported') ||
      (event.type === 'halt' && event.reason === 'unsupported'),
  );
  if (isBeyondIt && options.boardSuffices) {
    const text =
      'The virtual board cannot run this sketch, so the checks on its source are skipped.';
    return { type: 'note', text };
  }
  return { type: 'source-run', events: trace.events as RunEvent[] };
}

/** A trace travels, so a path is given from the folder in which the run was made, or by its name alone. */
function portable(path: string): string {
  if (!isAbsolute(path)) return path;
  const fromHere = relative('.', path) || '.';
  return isAbsolute(fromHere) || fromHere.startsWith(`..${sep}..`) ? basename(path) : fromHere;
}

function argumentsOf(options: RunOptions): string[] {
  const { sketch, serial, benchFlags, flash, profile, plan, seed } = options;
  const flags = {
    sketch: sketch && portable(sketch),
    bench: benchFlags && portable(benchFlags.bench),
    port: (benchFlags ?? serial)?.port,
    console: (benchFlags ?? serial)?.console,
    profile: portable(profile.source),
    plan,
    seed,
  };
  const given = Object.entries(flags).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, String(value)],
  );
  const written = [profile.document.libraries].flat();
  const added = profile.libraries.filter((path) => !written.includes(path));
  given.push(...added.flatMap((path) => ['--libraries', portable(path)]));
  return flash ? [...given, '--flash'] : given;
}

/** Tests one board or sketch. A fault of the rig's gives the verdict `error`; bad input throws. */
export async function run(options: RunOptions): Promise<Outcome> {
  const { profile, serial, outDir } = options;
  const path = options.sketch ?? (serial ? undefined : profile.sketch);
  if (path === undefined && (!serial || options.flash))
    throw new InputError('Say which sketch to test with --sketch');
  const source =
    options.source ?? (path === undefined ? undefined : await readSketch(path, profile.libraries));
  if (profile.specs.length + profile.ownKeys.length > 0) await loadSpecs(profile, options.signal);
  if (outDir !== undefined) prepareFolder(outDir);

  const file = outDir === undefined ? undefined : join(outDir, TRACE_FILE);
  const about = {
    sketch: source && { name: source.name, sha256: source.sha256 },
    versions:
      source && !source.binary ? { compiler: engineOf(profile.board).compiler() } : undefined,
    arguments: argumentsOf(options),
  };
  let examined: ExaminedSketch | undefined;
  let outcome: Outcome;
  if (serial) {
    const afterwards = async (given: SketchSource): Promise<EventOf<'note' | 'source-run'>> => {
      const { seed, signal, chosen } = options;
      examined = await examineSource(given, { profile, plan: 'full', seed, signal, chosen });
      return sourceEvent(examined, options);
    };
    const trace = await playOn(options.open ?? boardOpener({ ...options, serial }, source), {
      ...options,
      bench: {
        kind: 'serial',
        port: serial.port,
        ...(serial.console && { console: serial.console }),
      },
      doubtedIn: (trace) => doubtedIn(trace, profile, options.signal),
      afterwards: source && (() => afterwards(source)),
      file,
      about,
    });
    outcome = { result: await judge(trace, profile, options.signal), trace };
  } else {
    const mostTries = options.asOnBoard ? 0 : undefined;
    [examined] = await Promise.all([
      examineSource(source as SketchSource, { ...options, file, about }, mostTries),
      file && loadReports(),
    ]);
    outcome = examined;
  }

  const looksCloser =
    (options.repair && profile.repair !== false) || (examined && namesLoop(examined));
  const whole =
    looksCloser && outcome.result.verdict === 'fail' && source && !source.binary && examined
      ? await investigated(outcome, source, examined, options)
      : outcome;
  // The file that grew with the run holds only its first play.
  if (file !== undefined && (whole !== outcome || (!serial && examined?.workarounds.length)))
    new TraceFile(file).save(whole.trace);
  return withReports(outDir, whole);
}
