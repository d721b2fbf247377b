import type { Span } from '../../lab/checks.ts';
import type { PlayedPress } from './presses.ts';
import type { SortedTurn } from './sorted-turns.ts';

/** The two LOWs between which a game begins to count a press. */
export interface Threshold {
  /** The longest that did not count; absent if every LOW did. */
  ignored?: PlayedPress;
  /** The shortest that did. */
  counted: PlayedPress;
  span: Span;
}

export function findThreshold(turns: SortedTurn[]): Threshold | undefined {
  const byLength = (a: PlayedPress, b: PlayedPress): number => a.low.us - b.low.us;
  const isClean = ({ kind }: PlayedPress): boolean => kind !== 'bounce' && kind !== 'rattle';
  const asDue = turns.filter(({ outcome }) => outcome === 'as-due');
  const glitches = turns
    .filter(({ outcome }) => outcome === 'counted-glitch')
    .flatMap(({ presses }) => presses.slice(-1));
  const [counted] = [...asDue.flatMap((turn) => turn.counted), ...glitches]
    .filter(isClean)
    .sort(byLength);
  const ignored = asDue
    .flatMap((turn) =>
      turn.presses.filter((press) => isClean(press) && !turn.counted.includes(press)),
    )
    .sort(byLength)
    .at(-1);
  if (!counted || !turns.some(({ presses }) => presses.some(({ kind }) => kind === 'trial')))
    return undefined;
  // A sketch that polls takes some LOWs and not others, so the two may come in either order.
  const [fromUs, toUs] = [ignored?.low.us ?? 0, counted.low.us];
  const errorUs = Math.abs(toUs - fromUs) / 2 + counted.low.errorUs;
  return { ignored, counted, span: { us: (fromUs + toUs) / 2, errorUs } };
}
