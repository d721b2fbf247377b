// The optimiser merges and drops loops, so the line of one that never ends takes a build without it.
import type { ExaminedSketch, Trials } from '../repair/trials.ts';
import type { EventOf, TraceEvent } from '../trace/events.ts';

const isEndless = (event: TraceEvent): event is EventOf<'stuck' | 'halt' | 'long-pass'> =>
  event.type === 'stuck' ||
  (event.type === 'long-pass' && event.file !== undefined) ||
  (event.type === 'halt' && event.reason === 'hang');

/** Whether the feedback may name such a loop. A sketch may spin, and fail for something else. */
export const namesLoop = ({ trace, result }: ExaminedSketch): boolean =>
  trace.events
    .filter(isEndless)
    .some(
      ({ type, file, line }) =>
        type !== 'long-pass' ||
        result.causes.some(({ source }) =>
          source?.some((at) => at.file === file && at.line === line),
        ),
    );

/** The trace's events, where each loop that was never left has the line that such a play shows, or none. */
export async function withLoopsPlaced(
  files: Record<string, string>,
  examined: ExaminedSketch,
  trials: Trials,
): Promise<TraceEvent[]> {
  const { trace, workarounds } = examined;
  if (!namesLoop(examined)) return trace.events;
  const { program } = await trials.build(files, 'literal');
  const again = program && (await trials.play({ program, workarounds, trial: {} }));
  const loops = again?.trace.events.filter(isEndless) ?? [];
  return trace.events.map((event) => {
    if (!isEndless(event)) return event;
    const nearest = loops
      .filter(({ type }) => type === event.type)
      .sort((a, b) => Math.abs(a.us - event.us) - Math.abs(b.us - event.us))[0];
    return { ...event, file: nearest?.file, line: nearest?.line };
  });
}
