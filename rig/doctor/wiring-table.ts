import { printable } from '../common/text.ts';
import { partOf } from '../parts/parts.ts';
import { usesBoardPort, type Wiring } from '../probe/wiring.ts';
import { supplyPin } from '../profile/board.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import type { Signal } from '../profile/signal.ts';
import { fiveVoltWires, isActiveLow, isSensed, seriesOf, type Jumper, wiresOf } from './wires.ts';

const pinsOf = (wires: Jumper[]): string => wires.map(({ probePin }) => probePin).join(', ');

function ofPart(signal: Signal, { board }: Profile): string[] {
  const { kind, active, label, pin } = signal;
  const { onBench, isSensed, input } = partOf(signal);
  const name = `The ${printable(label)} on ${pin}`;
  if (kind === 'button')
    return active === 'high' ? [`${name} gets no wire: the probe only pulls low.`] : [];
  const hasWire = isSensed ?? input?.contacts;
  const advice = hasWire
    ? onBench && `${name}: ${onBench}.`
    : `${name} gets no wire${onBench ? `: ${onBench}` : ''}.`;
  const guards = fiveVoltWires(signal, board).map(({ part, role, boardPin, guard }) =>
    guard === 'divider'
      ? `The ${part}'s ${role} gives 5 V. Join it to ${boardPin} through 1 kΩ, with 2 kΩ from ${boardPin} to GND.`
      : `The ${part}'s ${role} is pulled up to 5 V. Join it to ${boardPin} through a level shifter.`,
  );
  return [...(advice ? [advice] : []), ...guards];
}

function notes(profile: Profile, { probe }: Wiring, wires: Jumper[]): string[] {
  const { board, console } = profile;
  const drained = wires.filter((wire) => isSensed(wire) && !isActiveLow(wire));
  const filled = wires.filter(isActiveLow);
  const heard = wires.find(({ role }) => role === 'console');
  return [
    drained.length > 0 && `Put 1 MΩ to GND from each of the probe's ${pinsOf(drained)}.`,
    filled.length > 0 &&
      `Put 1 MΩ to the board's ${supplyPin(board)} from each of the probe's ${pinsOf(filled)}.`,
    heard &&
      probe.sketch &&
      `Join the probe's ${heard.probePin} to its own ${probe.sketch.consolePin} with a wire.`,
    usesBoardPort(profile) &&
      `The ${console ? 'console is' : 'reset goes through'} the board's own USB port.`,
    console &&
      hasUsbChip(board) &&
      (heard
        ? "To type into the console, name the board's USB port with --console."
        : "The console is the board's own USB port."),
    console?.port === 'Serial1' &&
      !heard &&
      "A 3.3 V USB serial adapter on the board's TX carries the console.",
    ...profile.signals.flatMap((signal) => ofPart(signal, profile)),
    probe.supplyVolts > board.supplyVolts
      ? `${probe.supplyVolts} V kills the ${board.name}. Flash the probe before you wire it, power it first and unplug\nit last, and never join the supply pins.`
      : 'Flash the probe before you wire it, and never join the supply pins.',
  ].filter((note) => typeof note === 'string');
}

/** The same as the diagram, for a terminal. */
export function wiringTable(profile: Profile, wiring: Wiring): string {
  const wires = wiresOf(profile, wiring);
  const rows = [
    ['Probe', 'Through', 'Board', 'Carries'],
    ['GND', 'a wire', 'GND', 'connect it first'],
    ...wires.map((wire) => [wire.probePin, seriesOf(wire), wire.boardPin, wire.name]),
  ];
  const lines = rows.map((row) =>
    row
      .map((cell) => cell.padEnd(9))
      .join('')
      .trimEnd(),
  );
  return [...lines, '', ...notes(profile, wiring, wires)].join('\n');
}
