import { colourOf, type GameProfile } from '../profile/profile.ts';
import { eventsOf, type TraceEvent } from '../../lab/checks.ts';
import type { Turn } from './played.ts';

/** The wires that showed no life on a real bench. The fault may be the sketch's, or the wire's. */
export interface DeadWires {
  console: boolean;
  leds: number[];
  buttons: number[];
}

export const NO_DEAD_WIRES: DeadWires = { console: false, leds: [], buttons: [] };

export function findDeadWires(
  events: TraceEvent[],
  profile: GameProfile,
  turns: Turn[],
): DeadWires {
  const isProven = (wire: string, colour?: number): boolean =>
    eventsOf(events, 'wire-ok').some(
      (proof) => proof.wire === wire && colourOf(proof.signal) === colour,
    );
  const firstResetUs = eventsOf(events, 'reset')[0]?.us ?? 0;
  const heard = [...eventsOf(events, 'line'), ...eventsOf(events, 'framing')];
  // A reset leaves a junk byte or two on a console that is otherwise silent.
  const bytes = heard
    .filter(({ us }) => us > firstResetUs + profile.board.bootloaderMs * 500)
    .reduce((sum, event) => sum + (event.type === 'line' ? event.text.length : event.count), 0);

  const lit = new Set(
    eventsOf(events, 'output').flatMap(({ on, signal }) => (on ? [colourOf(signal)] : [])),
  );
  const pulledUp = eventsOf(events, 'pull-up').filter(({ found }) => found !== 'absent');
  const answered = turns.filter(
    ({ outcome }) => !['timed-out', 'never-timed-out', 'ignored'].includes(outcome),
  );
  const sensed = new Set([
    ...pulledUp.map(({ signal }) => colourOf(signal)),
    ...answered.map(({ presses }) => presses.at(-1)?.colour),
  ]);
  // No wire is needed for a floating pin to read as pressed, but a loose one leaves a pull-up high.
  const floats = answered.some(({ outcome }) => outcome === 'unprompted');
  const colours = [...profile.colours.keys()];
  return {
    console: Object.keys(profile.lines).length > 0 && bytes < 4 && !isProven('console'),
    leds: colours.filter((colour) => !lit.has(colour) && !isProven('output', colour)),
    buttons: floats
      ? []
      : colours.filter((colour) => !sensed.has(colour) && !isProven('button', colour)),
  };
}
