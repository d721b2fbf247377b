import { create } from 'xmlbuilder2';
import { printable } from '../common/text.ts';
import { usesBoardPort, type Wiring } from '../probe/wiring.ts';
import { supplyPin } from '../profile/board.ts';
import type { Profile } from '../profile/profile.ts';
import {
  fiveVoltWires,
  type GuardedWire,
  isActiveLow,
  isSensed,
  seriesOf,
  type Jumper,
  wiresOf,
} from './wires.ts';

type Node = ReturnType<typeof create>;

const [WIDTH, TOP, ROW] = [900, 96, 58];
/** Left to right: the probe, the wire with its parts, the board, the lab's own parts. */
const X = { probe: 10, probeEdge: 130, drain: 180, series: 310, board: 430, boardEdge: 600 };
const INK = '#1b1f23';
const WIRE_INKS = { output: '#0b5cad', console: '#6f42c1', button: '#9a4a00', reset: '#b31d28' };

function label(svg: Node, x: number, y: number, text: string, anchor = 'middle'): void {
  svg.ele('text', { x, y, 'text-anchor': anchor }).txt(text);
}

function stroke(svg: Node, d: string, ink = INK, fill = 'none'): void {
  svg.ele('path', { d, stroke: ink, 'stroke-width': 2, fill });
}

function resistor(svg: Node, x: number, y: number, value: string): void {
  stroke(svg, `M${x - 20} ${y - 7}h40v14h-40z`, INK, '#fff');
  label(svg, x, y - 12, value);
}

const ground = (x: number, y: number): string => `M${x} ${y}v8m-9 0h18m-15 4h12m-8 4h4`;

/** An arrow to the board's supply. */
const supply = (x: number, y: number): string => `M${x} ${y}v-14m-5 6l5-6l5 6`;

/** The LED or the button that the assignment puts on this pin. */
function labPart(svg: Node, wire: Jumper, y: number): void {
  const x = X.boardEdge;
  if (wire.role === 'output' && wire.signal?.kind !== 'output') stroke(svg, `M${x} ${y}h150`);
  else if (wire.role === 'output') {
    const [end, diode] = isActiveLow(wire)
      ? [supply, `M${x + 108} ${y - 9}v18l-16-9zm-16 0v18m20-20l6-6m0 10l6-6`]
      : [ground, `M${x + 92} ${y - 9}v18l16-9zm16 0v18m4-20l6-6m0 10l6-6`];
    stroke(svg, `M${x} ${y}h140${end(x + 140, y)}`);
    resistor(svg, x + 45, y, '1 kΩ');
    stroke(svg, diode, INK, '#fff');
  } else if (wire.role === 'button') {
    stroke(svg, `M${x} ${y}h60l26-11m2 11h52${ground(x + 140, y)}`);
    if (wire.signal?.pull === 'external') label(svg, x + 10, y + 20, 'with a pull-up', 'start');
  }
  label(svg, x + (wire.signal ? 160 : 10), y + 5, wire.name, 'start');
}

function connection(svg: Node, y: number, from: string, to: string, ink: string): void {
  stroke(svg, `M${X.probeEdge} ${y}H${X.board}`, ink);
  label(svg, X.probeEdge - 10, y + 5, from, 'end');
  label(svg, X.board + 10, y + 5, to, 'start');
}

function signalWire(svg: Node, wire: Jumper, y: number, supply: string, uartPin?: string): void {
  const from =
    wire.role === 'console' && uartPin ? `${wire.probePin} and ${uartPin}` : wire.probePin;
  connection(svg, y, from, wire.boardPin, WIRE_INKS[wire.role]);
  resistor(svg, X.series, y, seriesOf(wire));
  labPart(svg, wire, y);
  if (!isSensed(wire)) return;
  svg.ele('circle', { cx: X.drain, cy: y, r: 3.5, fill: WIRE_INKS[wire.role] });
  const end = isActiveLow(wire) ? `M${X.drain} ${y + 28}v10m-7 0h14` : ground(X.drain, y + 28);
  stroke(svg, `M${X.drain} ${y}v9m-5 0h10v19h-10z${end}`);
  label(
    svg,
    X.drain + 12,
    y + 24,
    isActiveLow(wire) ? `1 MΩ to the board's ${supply}` : '1 MΩ',
    'start',
  );
}

/** The probe has no part in it: it runs from the board to the lab's own part. */
function guardedWire(svg: Node, { part, role, boardPin, guard }: GuardedWire, y: number): void {
  const x = X.boardEdge;
  label(svg, x - 10, y + 5, boardPin, 'end');
  stroke(svg, `M${x} ${y}h150`);
  label(svg, x + 160, y + 5, part, 'start');
  label(svg, x + 160, y + 22, `${role}, 5 V`, 'start');
  if (guard === 'level shifter') {
    stroke(svg, `M${x + 25} ${y - 13}h100v26h-100z`, INK, '#fff');
    return label(svg, x + 75, y + 5, guard);
  }
  resistor(svg, x + 105, y, '1 kΩ');
  svg.ele('circle', { cx: x + 30, cy: y, r: 3.5 });
  stroke(svg, `M${x + 30} ${y}v9m-5 0h10v19h-10z${ground(x + 30, y + 28)}`);
  label(svg, x + 42, y + 24, '2 kΩ', 'start');
}

/** A schematic in SVG, with one row for each wire. */
export function wiringDiagram(profile: Profile, wiring: Wiring): string {
  const [{ title, board, console }, { probe }] = [profile, wiring];
  const wires = wiresOf(profile, wiring);
  const guarded = profile.signals.flatMap((signal) => fiveVoltWires(signal, board));
  const groundY = TOP + (wires.length + guarded.length) * ROW;
  const height = groundY + 80;
  const svg = create().ele('http://www.w3.org/2000/svg', 'svg', {
    viewBox: `0 0 ${WIDTH} ${height}`,
    width: WIDTH,
    role: 'img',
    fill: INK,
    'font-family': 'sans-serif',
    'font-size': 14,
  });
  svg.ele('title').txt(printable(`The bench for ${title}`));
  svg.ele('rect', { width: WIDTH, height, fill: '#fff' });
  const usb = console && usesBoardPort(profile) ? ', USB console' : '';
  for (const [left, right, name, note] of [
    [X.probe, X.probeEdge, probe.shortName, `probe, ${probe.supplyVolts} V`],
    [X.board, X.boardEdge, board.name, `${board.supplyVolts} V${usb}`],
  ] as const) {
    stroke(svg, `M${left} 20H${right}V${groundY + 24}H${left}z`, INK, '#eef2f6');
    label(svg, (left + right) / 2, 42, name);
    label(svg, (left + right) / 2, 60, note);
  }
  wires.forEach((wire, row) =>
    signalWire(svg, wire, TOP + row * ROW, supplyPin(board), probe.sketch?.consolePin),
  );
  guarded.forEach((wire, row) => guardedWire(svg, wire, TOP + (wires.length + row) * ROW));
  connection(svg, groundY, 'GND', 'GND', INK);
  stroke(svg, ground(X.series, groundY));
  const rule = 'Each board has its own USB cable. Connect GND first. Never join the supply pins.';
  label(svg, X.probe, groundY + 56, rule, 'start');
  return `${svg.end({ headless: true, prettyPrint: true })}\n`;
}
