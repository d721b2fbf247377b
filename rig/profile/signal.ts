import { hex } from '../parts/fields.ts';
import { partOf } from '../parts/parts.ts';
import type { Board } from './board.ts';
import type { WrittenPart } from './schema.ts';

/** One part that is wired to the board. It also has its part's own fields. */
export interface Signal extends WrittenPart {
  /** What specs, traces and a check's place call it. */
  name: string;
  /** What a sentence calls it: `red LED`. */
  label: string;
  /** Where it is, as printed on the board: `D2`, `D7, D8` or `I2C 0x27`. */
  pin: string;
  /** For a part on one pin, the number that a sketch knows that by. Otherwise -1. */
  pinNumber: number;
  /** For any other, the numbers of its pins by their roles, less those of its bus. */
  pinNumbers?: Record<string, number>;
  bus?: { sda: number; scl: number };
  /** The level at which an output is on, or a button pressed. */
  active: 'high' | 'low';
  /** Whose resistor holds a released button's pin. */
  pull: 'internal' | 'external';
}

/** The header's name for a pin. `A0` and `LED_BUILTIN` are other names for one. */
function headerName(written: string, { aliases, pins }: Board): string {
  return Object.keys(pins).find((each) => pins[each] === aliases[written]) ?? written;
}

export function pinNameOf({ pins }: Pick<Board, 'pins'>, number: number): string {
  return Object.keys(pins).find((name) => pins[name] === number) ?? `pin ${number}`;
}

/** Each pin that a part names, with its role and where it is written. */
export function terminalsOf(
  { pin = '', pins, i2c }: WrittenPart,
  board: Board,
): { role: string; pin: string; path: PropertyKey[] }[] {
  const own = Object.entries(pins ?? {}).flatMap(([role, names]) =>
    Array.isArray(names)
      ? names.map((name, index) => ({ role: role + index, pin: name, path: ['pins', role, index] }))
      : { role, pin: names, path: ['pins', role] },
  );
  const all = pins || i2c !== undefined ? own : [{ role: 'pin', pin, path: ['pin'] }];
  return all.map((each) => ({ ...each, pin: headerName(each.pin, board) }));
}

/** The pins of `Wire`, or those of the bus on which the board has this sensor itself. */
function busOf({ chip }: WrittenPart, { aliases, pins, sensor }: Board): Signal['bus'] {
  if (sensor && chip === sensor.chip) return { sda: sensor.sda, scl: sensor.scl };
  return { sda: aliases.SDA ?? pins.A4 ?? -1, scl: aliases.SCL ?? pins.A5 ?? -1 };
}

export function toSignal(name: string, written: WrittenPart, board: Board, label?: string): Signal {
  const { kind, i2c, active = kind === 'button' ? 'low' : 'high', pull = 'internal' } = written;
  const { noun } = partOf(written);
  const terminals = terminalsOf(written, board);
  const numbers = Object.fromEntries(
    terminals.map(({ role, pin }) => [role, board.pins[pin] ?? -1]),
  );
  return {
    ...written,
    name,
    label: label ?? (name.toLowerCase() === noun ? name : `${name} ${noun}`),
    pin: i2c === undefined ? terminals.map(({ pin }) => pin).join(', ') : `I2C ${hex(i2c)}`,
    pinNumber: numbers.pin ?? -1,
    ...(numbers.pin === undefined && { pinNumbers: numbers }),
    ...(i2c !== undefined && { bus: busOf(written, board) }),
    active,
    pull,
  };
}

export function signalsOf({ signals }: { signals: Signal[] }, kind: string): Signal[] {
  return signals.filter((signal) => signal.kind === kind);
}

/** Those that a probe follows, each on one sense wire. */
export function sensedSignals({ signals }: { signals: Signal[] }): Signal[] {
  return signals.filter((signal) => partOf(signal).isSensed);
}

export const contactName = ({ name }: Signal, role: string): string => `${name}.${role}`;

/** Each contact of a part that only joins pins to GND, as a button of its own. */
export function contactsOf(signal: Signal): Signal[] {
  const pins = signal.pin.split(', ');
  const contacts = partOf(signal).input?.contacts ? Object.entries(signal.pinNumbers ?? {}) : [];
  return contacts.map(([role, pinNumber], index) => ({
    name: contactName(signal, role),
    label: `${signal.label}'s ${role.toUpperCase()}`,
    kind: 'button',
    pin: pins[index] ?? '',
    pinNumber,
    active: 'low',
    pull: 'external',
  }));
}

/** The profile's signals, and the sensor that the board has whether a profile names it or not. */
export function fittedTo(board: Board, signals: Signal[]): Signal[] {
  const { chip, i2c } = board.sensor ?? {};
  if (chip === undefined || signals.some((signal) => signal.chip === chip)) return signals;
  return [...signals, toSignal(`on-board ${chip}`, { kind: 'imu', chip, i2c }, board)];
}
