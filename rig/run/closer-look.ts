// Two more builds of a sketch that failed, for what the ordinary one cannot tell.
import type { Examined, Trials } from '../repair/trials.ts';
import { warningsIn } from '../simulator/compiler/warnings.ts';
import type { EventOf, TraceEvent } from '../trace/events.ts';

export const isEndless = (event: TraceEvent): event is EventOf<'stuck' | 'halt' | 'long-pass'> =>
  event.type === 'stuck' ||
  (event.type === 'long-pass' && event.file !== undefined) ||
  (event.type === 'halt' && event.reason === 'hang');

/**
 * The trace's events, with the compiler's warnings, and with the line of each loop that was never
 * left. The optimiser merges and drops loops, so that takes a play of a build without it.
 */
export async function closerLook(
  files: Record<string, string>,
  { trace, workarounds }: Examined,
  trials: Trials,
): Promise<TraceEvent[]> {
  const warnings = warningsIn((await trials.build(files, 'with-warnings')).event.diagnostics);
  const { program } = trace.events.some(isEndless) ? await trials.build(files, 'literal') : {};
  const again = program
    ? (await trials.play({ program, workarounds, trial: {} })).trace.events
    : [];
  const loops = again.filter(isEndless);
  const placed = trace.events.map((event) => {
    if (!isEndless(event)) return event;
    const nearest = loops
      .filter(({ type }) => type === event.type)
      .sort((a, b) => Math.abs(a.us - event.us) - Math.abs(b.us - event.us))[0];
    return nearest ? { ...event, file: nearest.file, line: nearest.line } : event;
  });
  return [...placed, ...warnings];
}
