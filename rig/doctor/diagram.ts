import { create } from 'xmlbuilder2';
import { printable } from '../common/text.ts';
import { probePinName } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { isSensed, type Wire } from './wires.ts';

type Node = ReturnType<typeof create>;

const [WIDTH, TOP, ROW] = [860, 96, 58];
/** Left to right: the probe, the wire with its parts, the board, the game's own parts. */
const X = { probe: 20, probeEdge: 130, drain: 180, series: 310, board: 430, boardEdge: 600 };
const INK = '#1b1f23';
const WIRE_INKS = { led: '#0b5cad', console: '#6f42c1', button: '#9a4a00', reset: '#b31d28' };

const seriesOf = (wire: Wire): string => (isSensed(wire) ? '4.7 kΩ' : '1 kΩ');

/** The same as the diagram, for a terminal. */
export function wiringTable({ board, console }: Profile, wires: Wire[]): string {
  const rows = [
    ['Probe', 'Through', 'Board', 'Carries'],
    ['GND', 'a wire', 'GND', 'connect it first'],
    ...wires.map((wire) => [probePinName(wire.pin), seriesOf(wire), wire.boardPin, wire.name]),
  ];
  const drained = wires.filter(isSensed).map(({ pin }) => probePinName(pin));
  return [
    ...rows.map((row) =>
      row
        .map((cell) => cell.padEnd(9))
        .join('')
        .trimEnd(),
    ),
    '',
    `Put 1 MΩ to GND from each of the probe's ${drained.join(', ')}.`,
    ...(console?.port === 'Serial' ? ["The console is the board's own USB port."] : []),
    `5 V kills the ${board.name}. Flash the probe before you wire it, power it first and unplug`,
    'it last, and never join the supply pins.',
  ].join('\n');
}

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

/** The LED or the button that the assignment puts on this pin. */
function gamePart(svg: Node, { role, name }: Wire, y: number): void {
  const x = X.boardEdge;
  if (role === 'led') {
    stroke(svg, `M${x} ${y}h140${ground(x + 140, y)}`);
    resistor(svg, x + 45, y, '1 kΩ');
    stroke(svg, `M${x + 92} ${y - 9}v18l16-9zm16 0v18m4-20l6-6m0 10l6-6`, INK, '#fff');
  } else if (role === 'button') {
    stroke(svg, `M${x} ${y}h60l26-11m2 11h52${ground(x + 140, y)}`);
  }
  label(svg, x + (role === 'led' || role === 'button' ? 160 : 10), y + 5, name, 'start');
}

function connection(svg: Node, y: number, from: string, to: string, ink: string): void {
  stroke(svg, `M${X.probeEdge} ${y}H${X.board}`, ink);
  label(svg, X.probeEdge - 10, y + 5, from, 'end');
  label(svg, X.board + 10, y + 5, to, 'start');
}

function signalWire(svg: Node, wire: Wire, y: number): void {
  connection(svg, y, probePinName(wire.pin), wire.boardPin, WIRE_INKS[wire.role]);
  resistor(svg, X.series, y, seriesOf(wire));
  gamePart(svg, wire, y);
  if (!isSensed(wire)) return;
  svg.ele('circle', { cx: X.drain, cy: y, r: 3.5, fill: WIRE_INKS[wire.role] });
  stroke(svg, `M${X.drain} ${y}v9m-5 0h10v19h-10z${ground(X.drain, y + 28)}`);
  label(svg, X.drain + 12, y + 24, '1 MΩ', 'start');
}

/** A schematic in SVG, with one row for each wire. */
export function wiringDiagram({ title, board, console }: Profile, wires: Wire[]): string {
  const groundY = TOP + wires.length * ROW;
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
  for (const [left, right, name, volts] of [
    [X.probe, X.probeEdge, 'Probe (Uno)', '5 V'],
    [X.board, X.boardEdge, board.name, console?.port === 'Serial' ? '3.3 V, USB console' : '3.3 V'],
  ] as const) {
    stroke(svg, `M${left} 20H${right}V${groundY + 24}H${left}z`, INK, '#eef2f6');
    label(svg, (left + right) / 2, 42, name);
    label(svg, (left + right) / 2, 60, volts);
  }
  wires.forEach((wire, row) => signalWire(svg, wire, TOP + row * ROW));
  connection(svg, groundY, 'GND', 'GND', INK);
  stroke(svg, ground(X.series, groundY));
  const rule = 'Each board has its own USB cable. Connect GND first. Never join the supply pins.';
  label(svg, X.probe, groundY + 56, rule, 'start');
  return `${svg.end({ headless: true, prettyPrint: true })}\n`;
}
