import { basename } from 'node:path';
import type { Bench, EventSink } from '../bench/bench.ts';
import { InputError, messageOf } from '../common/errors.ts';
import { RIG_VERSION } from '../common/package.ts';
import { Player, type PlayerOptions } from '../player/player.ts';
import type { Profile } from '../profile/profile.ts';
import type { ProfileDocument } from '../profile/schema.ts';
import type { TraceEvent } from '../trace/events.ts';
import { type BenchInfo, type Trace, TRACE_FORMAT, type TraceHeader } from '../trace/trace.ts';
import { Recorder } from './recorder.ts';

export interface PlayOptions extends PlayerOptions {
  bench: Omit<BenchInfo, 'clockError'>;
  /** Where to write the trace as it grows. */
  file?: string;
  /** Gives one more event for the trace, once the bench has been played and closed. */
  afterwards?: () => Promise<TraceEvent>;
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
  return stored;
}

function headerFor({ profile, plan, seed, bench, about }: PlayOptions): TraceHeader {
  return {
    type: 'simon-rig-trace',
    format: TRACE_FORMAT,
    versions: { rig: RIG_VERSION, node: process.versions.node, ...about?.versions },
    bench: { ...bench, clockError: 0 },
    plan,
    seed,
    ...(about?.sketch && { sketch: about.sketch }),
    ...(bench.kind === 'serial' && { startedAt: new Date().toISOString() }),
    arguments: about?.arguments ?? [],
    profile: storedForm(profile),
  };
}

/** Plays a plan on a bench, and closes it. Whatever goes wrong with the rig ends up in the trace. */
export async function playOn(open: BenchOpener, options: PlayOptions): Promise<Trace> {
  const { profile, signal, file } = options;
  const recorder = new Recorder(profile, headerFor(options), file);
  let bench: Bench | undefined;
  try {
    signal?.throwIfAborted();
    bench = await open((event) => recorder.add(event));
    recorder.trace.header.bench.clockError = bench?.clockError ?? 0;
    const outcome = bench ? await new Player(options, bench, recorder).play() : {};
    await bench?.close();
    if (bench && options.afterwards) recorder.add(await options.afterwards());
    return recorder.end(outcome);
  } catch (error) {
    await bench?.close();
    if (error instanceof InputError) throw error;
    return recorder.end({ error: messageOf(signal?.aborted ? signal.reason : error) });
  }
}
