import { InputError, messageOf } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { judge } from '../judge/judge.ts';
import { withoutEdits } from '../judge/repairs.ts';
import type { Result } from '../judge/result.ts';
import { fixedBuildOf } from '../repair/fixed-build.ts';
import type { ExaminedSketch } from '../repair/trials.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import type { RunEvent, TraceEvent } from '../trace/events.ts';
import { withLoopsPlaced } from './closer-look.ts';
import type { Outcome, RunOptions } from './run.ts';
import { trialsOf } from './virtual.ts';

export interface Repairing {
  /** Searches for edits that mend a failed sketch, unless the profile says not to. */
  repair?: {
    /** Whether the student sees the edits, where the profile does not say. */
    isShown: boolean;
    /** Hears the result as it stands before the search. */
    onVerdict?: (result: Result) => void;
  };
}

/**
 * Experiments on a sketch that failed. A mark may hang on them, so one that is cut short is the rig's
 * error.
 */
export async function investigated(
  { result, trace }: Outcome,
  source: SketchSource,
  examined: ExaminedSketch,
  options: RunOptions,
): Promise<Outcome> {
  const { profile, signal, repair, onProgress } = options;
  const searches = repair && profile.repair !== false;
  if (searches) repair.onVerdict?.(result);
  let events: TraceEvent[];
  try {
    const trials = trialsOf(source, { ...options, plan: examined.result.plan });
    const looked = await withLoopsPlaced(source.files, examined, trials);
    events =
      trace === examined.trace
        ? looked
        : trace.events.map((event) =>
            event.type === 'source-run' ? { ...event, events: looked as RunEvent[] } : event,
          );
    if (searches) {
      // Only a sketch that fails pays for loading the catalogue.
      const { repairsFor } = await import('../repair/repair.ts');
      const repairs = await repairsFor(source.files, examined, trials, (share) =>
        onProgress?.(`Trying edits that might mend it: ${Math.round(100 * share)} %`),
      );
      const isShown = profile.showRepair ?? repair.isShown;
      const fixed = examined.program ? [] : await fixedBuildOf(source.files, trials);
      events = [...events, ...(isShown ? repairs : repairs.map(withoutEdits)), ...fixed];
    }
  } catch (failure) {
    if (failure instanceof InputError) throw failure;
    logError('searching for a repair', failure);
    const error = messageOf(signal?.aborted ? signal.reason : failure);
    events = trace.events.map((event) => (event.type === 'end' ? { ...event, error } : event));
  }
  const whole = { ...trace, events };
  return { result: await judge(whole, profile, signal), trace: whole };
}
