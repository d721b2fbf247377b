import type { Draft } from '../judge/draft.ts';
import type { Workaround } from '../judge/mistake.ts';
import { pinNumbersOf } from '../parts/plug.ts';
import { parseDurationUs } from '../profile/duration.ts';
import type { Profile } from '../profile/profile.ts';
import { pinNameOf } from '../profile/signal.ts';
import type { Hints } from './catalogue/hints.ts';

/** Every number and text in a profile's document, however deep. */
function leavesOf(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(leavesOf)
    : [value];
}

/** Only the assignment's own figures, and what was seen. The lab's solution has no part in a search. */
export function hintsFor(
  failures: Draft[],
  { document, signals, console, board }: Profile,
  helped: Workaround[],
): Hints {
  const missed = failures.flatMap(({ measurements }) =>
    measurements.filter(({ status }) => status === 'fail').slice(0, 2),
  );
  const { lines, timing, debounce } = document as Record<string, unknown>;
  const timesUs = leavesOf([timing, debounce]).map((leaf) => parseDurationUs(String(leaf)) ?? 0);
  const dueMs = missed.map(({ limits: { min = NaN, max = NaN } }) => Math.round((min + max) / 2));
  return {
    missed,
    figures: [...new Set([...timesUs.map((us) => us / 1000), ...dueMs, console?.baud ?? 0])].filter(
      (figure) => figure > 0,
    ),
    pins: signals
      .flatMap((signal) => Object.values(pinNumbersOf(signal)))
      .map((number) => ({ number, name: pinNameOf(board, number) })),
    isMoved: helped.some((each) =>
      each.signals?.some(({ pinNumber, pinNumbers }) => (pinNumber ?? pinNumbers) !== undefined),
    ),
    inverted: helped
      .flatMap((each) => each.signals ?? [])
      .flatMap(
        ({ name, active }) => (active && signals.find((own) => own.name === name)?.kind) ?? [],
      ),
    texts: [...leavesOf(lines), ...failures.flatMap(({ lines = [] }) => lines)].filter(
      (text) => typeof text === 'string',
    ),
  };
}
