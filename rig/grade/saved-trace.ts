// Whether a saved trace can stand for a run under another profile.
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../common/errors.ts';
import type { Profile } from '../profile/profile.ts';
import { readTrace } from '../trace/read.ts';
import type { Trace } from '../trace/trace.ts';
import { traceDigest } from './record/outcome.ts';

type Aspects = Record<string, (profile: Profile) => unknown>;

/** A trace holds nothing of other wires than those that were watched. */
const WIRING: Aspects = {
  'another board': ({ board }) => board.name,
  'other pins': ({ signals }) =>
    signals.map((signal) => ({ ...signal, label: '' })).sort((a, b) => a.pinNumber - b.pinNumber),
  'another console port': ({ console }) => console?.port,
  'another baud rate': ({ console }) => console?.baud,
};

/** Two commands that wrote one file leave a clock that goes back, or events after the end. */
function isInOrder({ events }: Trace): boolean {
  const times = events.flatMap((event) => (event.type === 'seen' ? event.us : []));
  const ends = events.filter(({ type }) => type === 'end');
  return ends.length === 1 && times.every((us, at) => us >= (times[at - 1] ?? us));
}

/**
 * Throws an `InputError` unless the trace is whole and in order,
 * and has the digest, if one was kept.
 */
export async function readWholeTrace(file: string, digest?: string): Promise<Trace> {
  const trace = await readTrace(file);
  // The search for a repair comes after the run.
  const last = trace.events.findLast(({ type }) => type !== 'repair' && type !== 'fixed-build');
  if (last?.type !== 'end' || !isInOrder(trace))
    throw new InputError(`${file} is damaged: it is not one whole run, in order.`);
  if (digest !== undefined && digest !== traceDigest(file))
    throw new InputError(`${file} is damaged: it has changed since it was recorded.`);
  return trace;
}

/** How the run differs from one that `wanted` would have, each as the end of "played with". */
export function differences(
  played: Profile,
  wanted: Profile,
): Record<'wiring' | 'playing', string[]> {
  const differing = (aspects: Aspects): string[] =>
    Object.entries(aspects).flatMap(([words, valueIn]) =>
      isDeepStrictEqual(valueIn(played), valueIn(wanted)) ? [] : words,
    );
  const playing = Object.keys({ ...played.playedBy, ...wanted.playedBy }).map(
    (words) => [words, ({ playedBy }: Profile): unknown => playedBy?.[words]] as const,
  );
  return { wiring: differing(WIRING), playing: differing(Object.fromEntries(playing)) };
}
