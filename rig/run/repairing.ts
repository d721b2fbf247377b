import { InputError, messageOf } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { judge } from '../judge/judge.ts';
import { withoutEdits } from '../judge/repairs.ts';
import type { Result } from '../judge/result.ts';
import { fixedBuildOf } from '../repair/fixed-build.ts';
import type { Examined } from '../repair/trials.ts';
import type { SketchSource } from '../simulator/sketch-source.ts';
import type { TraceEvent } from '../trace/events.ts';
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

/** A mark may hang on the search, so one that is cut short is the rig's error. */
export async function withRepairs(
  { result, trace }: Outcome,
  source: SketchSource,
  examined: Examined,
  options: RunOptions,
): Promise<Outcome> {
  const { profile, signal, repair, onProgress } = options;
  repair?.onVerdict?.(result);
  let events: TraceEvent[];
  try {
    // Only a sketch that fails pays for loading the catalogue.
    const { repairsFor } = await import('../repair/repair.ts');
    const trials = trialsOf(source, { ...options, plan: examined.result.plan });
    const repairs = await repairsFor(source.files, examined, trials, (share) =>
      onProgress?.(`Trying edits that might mend it: ${Math.round(100 * share)} %`),
    );
    const fixed = examined.program ? [] : await fixedBuildOf(source.files, trials);
    if (repairs.length + fixed.length === 0) return { result, trace };
    const isShown = profile.showRepair ?? repair?.isShown;
    events = [...trace.events, ...(isShown ? repairs : repairs.map(withoutEdits)), ...fixed];
  } catch (failure) {
    if (failure instanceof InputError) throw failure;
    logError('searching for a repair', failure);
    const error = messageOf(signal?.aborted ? signal.reason : failure);
    events = trace.events.map((event) => (event.type === 'end' ? { ...event, error } : event));
  }
  const whole = { ...trace, events };
  return { result: await judge(whole, profile, signal), trace: whole };
}
