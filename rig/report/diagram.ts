import { printable } from '../common/text.ts';
import type { Measurement } from '../judge/result.ts';
import { allowedUs, extentUs, limitsText, missText, valueText } from './figures.ts';
import type { Lane, Signals } from './signals.ts';

const WIDEST = 64;
const LABEL_WIDTH = 15;
const MOST_LANES = 4;

/** One character for each slice of time: high if the lane was on at any moment in it. */
function wave({ edgesUs }: Lane, columnOf: (us: number) => number, width: number): string {
  const cells = Array<string>(width).fill('▁');
  for (let index = 0; index < edgesUs.length; index += 2) {
    const from = columnOf(edgesUs[index] ?? Infinity);
    const to = Math.max(from + 1, columnOf(edgesUs[index + 1] ?? Infinity));
    if (to > 0) cells.fill('▇', Math.max(0, from), to);
  }
  return cells.join('');
}

/** Each text from the column where it began, until the next one begins. */
function textRow(
  texts: { us: number; text?: string }[],
  columnOf: (us: number) => number,
  width: number,
): string {
  let row = '';
  for (const { us, text = '' } of texts) {
    const column = columnOf(us);
    if (column < 0 || column >= width) continue;
    // Other characters may be two columns wide, or none.
    const narrow = printable(text.trim()).replace(/[^ -~°]/gu, '?');
    row = `${row.slice(0, column).padEnd(column)}│${narrow}`;
  }
  return row;
}

/** A part's changes in words, after the value that it had before the first. Empty if it has none in view. */
function valueRow({ settings }: Lane, columnOf: (us: number) => number, width: number): string {
  const row = textRow(settings, columnOf, width);
  const earlier = settings.findLast(({ us }) => columnOf(us) < 0)?.text ?? '';
  const room = row.indexOf('│');
  return room > earlier.length && /^[ -~°]*$/.test(earlier)
    ? earlier + row.slice(earlier.length)
    : row;
}

/** A drawing with its caption on the left or else on the right, where there is room. */
function captioned(drawn: string, caption: string, width: number): string {
  const indent = drawn.length - drawn.trimStart().length;
  if (indent > caption.length) return `${caption.padStart(indent - 1)} ${drawn.trimStart()}`;
  return drawn.length + caption.length < width ? `${drawn} ${caption}` : drawn;
}

/** A few rows of text that show a measured time beside the window that it had to hit. */
export function diagram(measurement: Measurement, signals: Signals, columns: number): string[] {
  const { place, unit } = measurement;
  const [earliestUs, latestUs] = allowedUs(measurement);
  const [firstUs, lastUs] = extentUs(measurement);
  const spanUs = lastUs - firstUs;
  const width = Math.max(16, Math.min(WIDEST, columns - LABEL_WIDTH));
  const columnOf = (us: number): number =>
    Math.floor(((us - firstUs + spanUs * 0.08) / (spanUs * 1.3)) * width);

  const bar = (fromUs: number, toUs: number, [open, fill, close]: string): string => {
    const from = columnOf(Math.min(fromUs, toUs));
    const to = Math.min(width - 1, columnOf(Math.max(fromUs, toUs)));
    const drawn = to > from ? `${open}${fill?.repeat(to - from - 1)}${close}` : fill;
    return `${' '.repeat(from)}${drawn}`;
  };
  const isMeasured = ({ id }: Lane): number => Number(id === place.lane);
  const waves = signals.lanes
    .toSorted((a, b) => isMeasured(b) - isMeasured(a))
    .map((lane) => ({
      lane,
      drawn: (lane.shape === 'level' ? wave : valueRow)(lane, columnOf, width),
    }))
    .filter(({ lane, drawn }) => isMeasured(lane) || /[▇│]/.test(drawn))
    .slice(0, MOST_LANES);
  const window = bar(earliestUs, latestUs, Number.isFinite(latestUs) ? '╞═╡' : '╞═▶');
  const rows: [string, string][] = [
    ['console', textRow(signals.lines, columnOf, width).slice(0, columns - LABEL_WIDTH)],
    ...waves.map(({ lane, drawn }): [string, string] => [
      lane.label,
      drawn.slice(0, columns - LABEL_WIDTH),
    ]),
    [`${valueText(measurement)} ${unit}`, bar(place.fromUs, place.toUs, '├─┤')],
    ['allowed', captioned(window, limitsText(measurement), width)],
  ];
  const [edge, miss] = [LABEL_WIDTH + columnOf(place.toUs), missText(measurement)];
  return [
    ...rows
      .filter(([, drawn]) => drawn !== '')
      .map(([label, drawn]) => `${label.slice(0, LABEL_WIDTH - 1).padEnd(LABEL_WIDTH)}${drawn}`),
    edge > miss.length ? `${miss.padStart(edge - 1)} ^` : `${' '.repeat(edge)}^ ${miss}`,
  ];
}
