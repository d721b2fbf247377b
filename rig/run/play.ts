import { basename } from 'node:path';
import type { Bench, EventSink } from '../bench/bench.ts';
import { InputError, messageOf } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { RIG_VERSION } from '../common/package.ts';
import { GAME, type PlayName } from '../judge/retest/attempts.ts';
import type { Profile } from '../profile/profile.ts';
import type { ProfileDocument } from '../profile/schema.ts';
import type { Journal } from '../scenario/journal.ts';
import { type PlayOptions, playScenarios } from '../scenario/play-scenarios.ts';
import { ABILITIES } from '../trace/abilities.ts';
import type { EventOf, RunEvent } from '../trace/events.ts';
import { type BenchInfo, type Trace, TRACE_FORMAT, type TraceHeader } from '../trace/trace.ts';
import { type Choice, playChosen } from './chosen.ts';
import { type GameEnd, Recorder } from './recorder.ts';

/** A disturbed play, a failure, and two more in which it may recur. */
const MOST_REPLAYS = 3;

/** What a kind of lab plays by itself, before the scenarios of a profile's own specs. */
export interface PlayedLab {
  /** Resolves with whether time ran out before the plan did. */
  play(options: PlayOptions, bench: Bench, journal: Journal): Promise<GameEnd>;
}

export type PlayedProfile = Profile & { lab: PlayedLab };

export interface RecordingOptions extends PlayOptions<PlayedProfile>, Choice {
  bench: Pick<BenchInfo, 'kind' | 'port' | 'console'>;
  /** Where to write the trace as it grows. */
  file?: string;
  /** Plays these parts alone, and no longer than this on the bench's clock. */
  parts?: PlayName[];
  untilUs?: number;
  /** The parts whose replay could settle more of this trace. */
  doubtedIn?: (trace: Trace) => Promise<PlayName[]>;
  /** Gives one more event for the trace, once the bench has been played and closed. */
  afterwards?: () => Promise<RunEvent | EventOf<'source-run'>>;
  /** More for the trace's header. */
  about?: Partial<Pick<TraceHeader, 'sketch' | 'arguments' | 'versions'>>;
}

/** Opens a bench, or gives undefined where there is nothing to play, as after a failed build. */
export type BenchOpener = (sink: EventSink) => Promise<Bench | undefined>;

/** A trace travels, so it holds no path of the computer that made it. */
function storedForm({ document }: Profile): ProfileDocument {
  const stored = {
    ...document,
    ...(document.specs && { specs: document.specs.map((file) => basename(file)) }),
  };
  delete stored.sketch;
  delete stored.libraries;
  return stored;
}

function headerFor({ profile, plan, seed, bench, about }: RecordingOptions): TraceHeader {
  return {
    type: 'simon-rig-trace',
    format: TRACE_FORMAT,
    versions: { rig: RIG_VERSION, node: process.versions.node, ...about?.versions },
    bench: { ...bench, clockError: 0, can: bench.kind === 'virtual' ? [...ABILITIES] : [] },
    plan,
    seed,
    ...(about?.sketch && { sketch: about.sketch }),
    ...(bench.kind === 'serial' && { startedAt: new Date().toISOString() }),
    arguments: about?.arguments ?? [],
    profile: storedForm(profile),
  };
}

/** Ends a play that was to be short. */
class Enough extends Error {}

async function playParts(
  options: RecordingOptions,
  parts: PlayName[],
  bench: Bench,
  recorder: Recorder,
): Promise<GameEnd | undefined> {
  const end = parts.includes(GAME)
    ? await options.profile.lab.play(options, bench, recorder)
    : undefined;
  await playScenarios(
    options,
    bench,
    recorder,
    parts.filter((part) => part !== GAME),
  );
  return end;
}

async function playBriefly(
  options: RecordingOptions,
  parts: PlayName[],
  bench: Bench,
  recorder: Recorder,
): Promise<GameEnd> {
  const { untilUs = Infinity } = options;
  const advance = bench.advance.bind(bench);
  bench.advance = (...args) =>
    bench.earliestUs() > untilUs ? Promise.reject(new Enough()) : advance(...args);
  try {
    return (await playParts(options, parts, bench, recorder)) ?? {};
  } catch (error) {
    if (error instanceof Enough) return { outOfTime: true };
    throw error;
  }
}

/** Plays the lab. What a wire or a reset may have spoilt is played again, once the wires are tested. */
async function playAll(
  options: RecordingOptions,
  bench: Bench,
  recorder: Recorder,
): Promise<GameEnd> {
  const { profile, doubtedIn, onProgress } = options;
  if (options.parts) return playBriefly(options, options.parts, bench, recorder);
  let end: GameEnd = await profile.lab.play(options, bench, recorder);
  await playChosen(options, bench, recorder);
  const again = { ...options, onProgress: (text: string) => onProgress?.(`Again. ${text}`) };
  for (let replays = 0; ; replays++) {
    const mayReplay = (await bench.testWires?.()) && bench.can.includes('reset');
    const parts = mayReplay && replays < MOST_REPLAYS ? await doubtedIn?.(recorder.soFar(end)) : [];
    if (!parts?.length) return end;
    recorder.replay(end);
    end = (await playParts(again, parts, bench, recorder)) ?? end;
  }
}

/** Plays a plan on a bench, and closes it. Whatever goes wrong with the rig ends up in the trace. */
export async function playOn(open: BenchOpener, options: RecordingOptions): Promise<Trace> {
  const { signal, file } = options;
  const recorder = new Recorder(headerFor(options), file);
  let bench: Bench | undefined;
  try {
    signal?.throwIfAborted();
    bench = await open((event) => recorder.add(event));
    if (bench) {
      const { clockError, can, about } = bench;
      Object.assign(recorder.trace.header.bench, { clockError, can: [...can], ...about });
    }
    const outcome = bench && (await playAll(options, bench, recorder));
    await bench?.close();
    if (bench && options.afterwards) recorder.add(await options.afterwards());
    return recorder.end(outcome ?? {});
  } catch (error) {
    await bench?.close();
    if (error instanceof InputError) throw error;
    logError('playing', error);
    return recorder.end({ error: messageOf(signal?.aborted ? signal.reason : error) });
  }
}
