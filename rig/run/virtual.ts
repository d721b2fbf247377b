// A sketch's source on the virtual bench: as it was handed in, and with edits that are being tried.
import type { Bench } from '../bench/bench.ts';
import { openVirtualBench, prepareVirtualBench } from '../bench/virtual-bench.ts';
import type { VirtualSetUp } from '../bench/virtual-board.ts';
import { RigError } from '../common/errors.ts';
import { loadSpecs } from '../judge/check-specs.ts';
import { checkAlone } from '../judge/judge.ts';
import type { Workaround } from '../judge/mistake.ts';
import type { Board } from '../profile/board.ts';
import type { ExaminedSketch, Subject, Trials } from '../repair/trials.ts';
import type { Build, TriedBuild } from '../simulator/build.ts';
import { engineOf } from '../simulator/engine.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import { respelt } from '../trace/spelling.ts';
import { benchWith, followThrough } from './follow-through.ts';
import { type BenchOpener, playOn, type RecordingOptions } from './play.ts';
import type { RunProfile } from './run.ts';

type Options = Omit<RecordingOptions, 'bench'> & { profile: RunProfile };

const VIRTUAL = { kind: 'virtual' } as const;

let searches = 0;
let last: { key: string; build: TriedBuild } | undefined;

/** A soak runs one sketch under seed after seed, and a build takes longer than a run. */
async function buildOnce(source: SketchSource, board: Board): Promise<TriedBuild> {
  const libraries = source.libraries?.map(({ sha256 }) => sha256);
  const key = JSON.stringify([source.sha256, source.files, source.main, libraries, board]);
  if (last?.key !== key) last = { key, build: await engineOf(board).build(source) };
  return last.build;
}

function setUpOf(
  { program, workarounds, trial }: Subject,
  { profile, seed }: Options,
): VirtualSetUp {
  const { profile: wired, leniency } = benchWith(profile, workarounds);
  return {
    program,
    seed,
    signals: wired.signals,
    console: wired.console,
    leniency: { ...leniency, trial },
  };
}

function open(
  subject: Subject,
  options: Options,
  sink: Parameters<BenchOpener>[0],
): Promise<Bench> {
  const { signals, console, ...setUp } = setUpOf(subject, options);
  for (const workaround of subject.workarounds) sink(workaround);
  return openVirtualBench({ ...setUp, profile: { signals, console } }, (heard) =>
    sink(respelt(heard, subject.workarounds)),
  );
}

/** Builds, plays and judges a sketch, with what it takes to get past its mistakes. */
export async function examineSource(
  source: SketchSource,
  options: Options,
  mostTries?: number,
): Promise<ExaminedSketch> {
  const { profile, signal, file } = options;
  let [program, plays] = [undefined as Build['program'], 0];
  const opener =
    (workarounds: Workaround[]): BenchOpener =>
    async (sink) => {
      prepareVirtualBench();
      // The compiler has a process of its own, so the specs load while it works.
      const [build] = await Promise.all([buildOnce(source, profile.board), loadSpecs(profile)]);
      [program, plays] = [build.program, plays + 1];
      sink(build.event);
      sink({ type: 'source', files: source.files });
      build.warnings?.forEach(sink);
      for (const text of source.notes ?? []) sink({ type: 'note', text });
      return program && open({ program, workarounds, trial: {} }, options, sink);
    };
  const { result, trace, workarounds } = await followThrough(
    (tried) =>
      playOn(opener(tried), {
        ...options,
        bench: VIRTUAL,
        file: tried.length === 0 ? file : undefined,
      }),
    profile,
    signal,
    mostTries,
  );
  return { result, trace, workarounds, program, plays };
}

export function trialsOf(source: SketchSource, { profile, plan, seed, signal }: Options): Trials {
  const options = { profile: { ...profile, showMark: true }, plan, seed, signal };
  const tried = { ...options, profile: { ...profile, trials: `${source.sha256} ${searches++}` } };
  const unlessLost = (error: string | undefined): void => {
    if (error !== undefined) throw new RigError(error);
  };
  return {
    profile,
    libraries: source.libraries ?? [],
    signal,
    build: (files, purpose) => engineOf(profile.board).build({ ...source, files }, purpose),
    setUp: (subject) => setUpOf(subject, options),
    play: async (subject, extent) => {
      const trace = await playOn((sink) => open(subject, options, sink), {
        ...tried,
        ...extent,
        bench: VIRTUAL,
      });
      unlessLost(trace.events.findLast((event) => event.type === 'end')?.error);
      return { trace, drafts: (await checkAlone(trace, tried.profile, signal)).checks };
    },
    examine: async (files) => {
      const examined = await examineSource({ ...source, files }, options);
      unlessLost(examined.result.verdict === 'error' ? examined.result.summary : undefined);
      return examined;
    },
  };
}
