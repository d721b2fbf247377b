// Where else a sketch may have a part that is no plain output, button or voltage.
import { orderings } from '../../common/lists.ts';
import { hex } from '../../parts/fields.ts';
import { partOf } from '../../parts/parts.ts';
import { pinNumbersOf } from '../../parts/plug.ts';
import type { Board } from '../../profile/board.ts';
import { pinNameOf, type Signal } from '../../profile/signal.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Facts } from '../facts.ts';
import { unansweredIn } from '../lacks.ts';
import type { BenchChange } from '../mistake.ts';
import { wiredSignals } from '../workarounds.ts';

const PLAIN = ['output', 'button', 'analog'];
const MOST_STRAYS = 2;

export const signalsIn = ({ run, source }: Facts): Signal[] =>
  wiredSignals(run.profile.signals, eventsOf(source, 'workaround'));

const pinsOf = (signal: Signal): number[] =>
  Object.values({ ...pinNumbersOf(signal), ...signal.bus });

/** The pins of the parts that this file moves. */
export const partPins = (facts: Facts): number[] =>
  signalsIn(facts).flatMap((signal) => (PLAIN.includes(signal.kind) ? [] : pinsOf(signal)));

function placeOfPart(signal: Signal, board: Board): string {
  const names = pinsOf(signal).map((pin) => pinNameOf(board, pin));
  if (signal.i2c === undefined) return names.join(', ');
  const bus = signal.bus?.sda === board.sensor?.sda ? "the board's own bus" : names.join(' and ');
  return `${bus} at ${hex(signal.i2c)}`;
}

/** How a part was moved, if it was. */
export function moveOf(due: Signal, used: Signal, board: Board): string | undefined {
  const [from, to] = [placeOfPart(due, board), placeOfPart(used, board)];
  if (from === to) return undefined;
  if (String(pinsOf(due)) === String(pinsOf(used)))
    return `the ${due.label} is at ${hex(used.i2c ?? 0)}, not ${hex(due.i2c ?? 0)}`;
  const roles = due.pinNumbers && !due.bus ? ` (${Object.keys(due.pinNumbers).join(', ')})` : '';
  return `the ${due.label} is on ${to}, not ${from}${roles}`;
}

/** The pins that its roles may have in the sketch, the likeliest first. */
function guessesFor(signal: Signal, facts: Facts): number[][] {
  const [roles, own] = [Object.keys(pinNumbersOf(signal)), pinsOf(signal)];
  const taken = signalsIn(facts).flatMap((other) =>
    other.name === signal.name ? [] : pinsOf(other),
  );
  const header = Object.values(facts.run.profile.board.pins);
  const modes = eventsOf(facts.source, 'pin-mode').filter(
    ({ pin }) => header.includes(pin) && !taken.includes(pin),
  );
  const used = [...new Set(modes.map(({ pin }) => pin))];
  const fits = (pin: number, role = ''): boolean =>
    modes.some((each) => each.pin === pin && each.mode === 'output') !==
    (partOf(signal).drives?.includes(role) ?? false);
  /** Gives each role that `keeps` does not the first of these pins that suits it. */
  const dealt = (pins: number[], keeps: (pin: number, at: number) => boolean): number[] => {
    const left = [...pins];
    return own.map((pin, at) => {
      const index = keeps(pin, at) ? -1 : left.findIndex((each) => fits(each, roles[at]));
      return index < 0 ? pin : (left.splice(index, 1)[0] ?? pin);
    });
  };
  const strays = used.filter((pin) => !own.includes(pin));
  const isInUse = (pin: number, at: number): boolean => used.includes(pin) && fits(pin, roles[at]);
  const asSetUp = used.length === own.length ? [dealt(used, () => false)] : [];
  const filled = strays.slice(0, MOST_STRAYS).map((_, from) => dealt(strays.slice(from), isInUse));
  // A list, such as an LCD's data lines, is easily given from its other end.
  const listAt = roles.findIndex((role) => /\d$/.test(role));
  const mixed =
    listAt < 0 ? orderings(own) : [[...own.slice(0, listAt), ...own.slice(listAt).reverse()]];
  return [...asSetUp, ...filled, ...mixed].filter(
    (pins) =>
      String(pins) !== String(own) && new Set(pins).size === own.length && pins.every(isInUse),
  );
}

/** `areOwn`: among the part's own pins, or else with some others. */
export function movedParts(facts: Facts, areOwn: boolean): BenchChange[] {
  const failed = facts.drafts.filter(({ status }) => status === 'fail');
  const isSuspect = (signal: Signal): boolean =>
    failed.some(({ signals }) => partOf(signal).input ?? signals?.includes(signal.name));
  return signalsIn(facts)
    .filter((signal) => !PLAIN.includes(signal.kind) && !signal.bus && isSuspect(signal))
    .flatMap((signal) => {
      const roles = Object.keys(pinNumbersOf(signal));
      return guessesFor(signal, facts)
        .filter((pins) => pins.every((pin) => pinsOf(signal).includes(pin)) === areOwn)
        .map((pins) => {
          const pinNumbers = Object.fromEntries(roles.map((role, at) => [role, pins[at] ?? -1]));
          const change = signal.pinNumbers ? { pinNumbers } : { pinNumber: pins[0] };
          return { signals: [{ name: signal.name, ...change }] };
        });
    });
}

/** Its own address, another that it can have, or its own in eight bits or with the 0x left off. */
function couldMean(address: number, signal: Signal): boolean {
  const { i2c = 0 } = signal;
  const slips = [i2c, (i2c << 1) & 0x7f, Number(i2c.toString(16))];
  // Most chips have pins for the last three bits of their address.
  return (
    slips.includes(address) ||
    (partOf(signal).addresses?.includes(address) ?? address >> 3 === i2c >> 3)
  );
}

/** A part on I2C that was never called goes where the sketch called in vain, if that could have meant it. */
export function readdressedParts(facts: Facts): BenchChange[] {
  const called = new Set(eventsOf(facts.source, 'i2c').map(({ signal }) => signal));
  const calls = unansweredIn(facts.source, facts.run.profile).filter(({ isScan }) => !isScan);
  return signalsIn(facts)
    .filter(({ bus, name }) => bus && !called.has(name))
    .flatMap((signal) =>
      calls
        .filter(({ address }) => couldMean(address, signal))
        .map(({ sda, scl, address }) => ({
          signals: [{ name: signal.name, bus: { sda, scl }, i2c: address }],
        })),
    );
}
