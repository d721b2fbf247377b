import type { Draft } from '../judge/draft.ts';
import type { Workaround } from '../judge/mistake.ts';
import { wiredSignals } from '../judge/workarounds.ts';
import { pinNumbersOf } from '../parts/plug.ts';
import { parseDurationUs } from '../profile/duration.ts';
import { pinNameOf, type Signal } from '../profile/signal.ts';
import { HEADER } from '../upload/source-text.ts';
import type { Hints } from './catalogue/hints.ts';
import type { Trials } from './trials.ts';

/** Every number and text in a profile's document, however deep. */
function leavesOf(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(leavesOf)
    : [value];
}

function movesOf(wired: Signal, own: Signal): Hints['moves'] {
  const pins = Object.entries(pinNumbersOf(wired)).map(([role, from]) => ({
    from,
    to: pinNumbersOf(own)[role] ?? from,
  }));
  const address = { from: wired.i2c ?? 0, to: own.i2c ?? 0, isAddress: true };
  return [...pins, address].filter(({ from, to }) => from !== to);
}

/** Only the assignment's own figures, and what was seen. The lab's solution has no part in a search. */
export function hintsFor(
  failures: Draft[],
  { profile: { document, signals, console, board }, libraries }: Trials,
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
    moves: wiredSignals(signals, helped).flatMap((wired, at) =>
      movesOf(wired, signals[at] ?? wired),
    ),
    stated: [
      ...new Set(
        failures.flatMap(({ title, message }) => `${title} ${message}`.match(/\d+(\.\d+)?/g) ?? []),
      ),
    ].map(Number),
    sizes: signals.flatMap((signal) =>
      'columns' in signal && 'rows' in signal ? [[signal.columns, signal.rows].map(Number)] : [],
    ),
    headers: libraries.flatMap(({ files }) =>
      Object.entries(files).flatMap(([path, text]) => (HEADER.test(path) ? text : [])),
    ),
    isAvr: board.core === 'avr',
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
