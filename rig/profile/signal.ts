import type { Board } from './board.ts';
import type { LabFields } from './schema.ts';

/** One thing that is wired to a pin of the board. */
export interface Signal {
  /** What specs, traces and a check's place call it. */
  name: string;
  /** What a sentence calls it: `red LED`. */
  label: string;
  kind: 'output' | 'button' | 'analog';
  /** As printed on the board, such as `D2`. */
  pin: string;
  /** The number that a sketch knows the pin by. */
  pinNumber: number;
  /** The level at which an output is on, or a button pressed. */
  active: 'high' | 'low';
  /** Whose resistor holds a released button's pin. */
  pull: 'internal' | 'external';
}

type Written = NonNullable<LabFields['signals']>[string];

export function toSignal(name: string, written: Written, board: Board, label?: string): Signal {
  const { kind, active = kind === 'button' ? 'low' : 'high', pull = 'internal' } = written;
  // `A0` and `LED_BUILTIN` are other names for a header pin.
  const alias = board.aliases[written.pin];
  const pin = Object.keys(board.pins).find((each) => board.pins[each] === alias) ?? written.pin;
  return {
    name,
    label: label ?? `${name} ${kind === 'analog' ? 'input' : kind}`,
    kind,
    pin,
    pinNumber: board.pins[pin] ?? -1,
    active,
    pull,
  };
}

export function signalsOf({ signals }: { signals: Signal[] }, kind: Signal['kind']): Signal[] {
  return signals.filter((signal) => signal.kind === kind);
}
