import { printable } from '../common/text.ts';
import { partOf } from '../parts/parts.ts';
import { pinName } from '../probe/model.ts';
import { pressedButtons, type Wiring } from '../probe/wiring.ts';
import type { Board } from '../profile/board.ts';
import type { Profile } from '../profile/profile.ts';
import { pinNameOf, sensedSignals, type Signal } from '../profile/signal.ts';

/** One signal wire between the probe and the board. */
export interface Jumper {
  role: 'output' | 'console' | 'button' | 'reset';
  /** An output's or a button's signal, and its place among the wires of its role. */
  signal?: Signal;
  index?: number;
  /** What it carries: `red LED`. */
  name: string;
  /** The probe's channel. */
  pin: number;
  /** As printed on each. */
  probePin: string;
  boardPin: string;
}

/** The sense wires first, then those that the probe pulls low. */
export function wiresOf(profile: Profile, wiring: Wiring): Jumper[] {
  const at = (pin = -1): Pick<Jumper, 'pin' | 'probePin'> => ({
    pin,
    probePin: pinName(wiring.probe, pin),
  });
  const each = (role: 'output' | 'button', signals: Signal[], pins: number[]): Jumper[] =>
    signals.map((signal, index) => ({
      role,
      signal,
      index,
      name: printable(signal.label),
      ...at(pins[index]),
      boardPin: signal.pin,
    }));
  const single = (role: 'console' | 'reset', boardPin: string): Jumper[] =>
    wiring[role] === undefined ? [] : [{ role, name: role, ...at(wiring[role]), boardPin }];
  return [
    ...each('output', sensedSignals(profile), wiring.outputs),
    ...single('console', 'TX'),
    ...each('button', pressedButtons(profile), wiring.buttons),
    ...single('reset', 'RST'),
  ];
}

export const withRole = (wires: Jumper[], role: Jumper['role']): Jumper[] =>
  wires.filter((wire) => wire.role === role);

export function isSensed({ role }: Jumper): boolean {
  return role === 'output' || role === 'console';
}

export const seriesOf = (wire: Jumper): string => (isSensed(wire) ? '4.7 kΩ' : '1 kΩ');

/** Such an output's 1 MΩ goes to the board's supply, so that it reads as off until the sketch drives it. */
export function isActiveLow({ role, signal }: Jumper): boolean {
  return role === 'output' && signal?.active === 'low';
}

/** `red LED wire (probe A0 to D2)`. */
export function describeWire({ name, probePin, boardPin }: Jumper): string {
  return `${name} wire (probe ${probePin} to ${boardPin})`;
}

/** A wire between a part and the board. A divider serves one that only the part drives, and no bus. */
export interface GuardedWire {
  /** The part's label, and its own name for the pin. */
  part: string;
  role: string;
  boardPin: string;
  guard: 'divider' | 'level shifter';
}

/** Those of a part's wires that would bring 5 V to a board that has less. */
export function fiveVoltWires(signal: Signal, board: Board): GuardedWire[] {
  const roles = board.supplyVolts < 5 ? (partOf(signal).fiveVolts ?? []) : [];
  return Object.entries({ ...signal.pinNumbers, ...signal.bus })
    .filter(([role]) => roles.includes(role))
    .map(([role, number]) => ({
      part: printable(signal.label),
      role: role.toUpperCase(),
      boardPin: pinNameOf(board, number),
      guard: signal.bus ? 'level shifter' : 'divider',
    }));
}
