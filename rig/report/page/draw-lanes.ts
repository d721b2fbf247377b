import { printable } from '../../common/text.ts';
import { type Bitmap, litPixels } from '../../parts/bitmap.ts';
import type { Caption, PageData } from '../page-data.ts';
import type { Lane } from '../signals.ts';
import { box, distinct, label, path, svg } from './dom.ts';
import { AXIS_HEIGHT, ROW_HEIGHT, type Rows } from './rows.ts';
import { indexAt, type View } from './view.ts';

/** The width of a character in the timeline's monospaced font, rounded up. */
export const CHARACTER_PX = 6.7;
const TICKS_APART_PX = 90;
const [HIGH, LOW] = [8, ROW_HEIGHT - 7];

export function fitted(text: string, roomPx: number): string {
  const room = Math.floor(roomPx / CHARACTER_PX);
  if (text.length <= room) return text;
  return room < 4 ? '' : `${text.slice(0, room - 1).trimEnd()}…`;
}

function axis(view: View, rows: Rows): SVGElement[] {
  const ticks = view.ticks(TICKS_APART_PX);
  const grid = ticks.map(({ us }) => `M${view.x(us)} ${AXIS_HEIGHT - 14}V${rows.bottom}`);
  const labels = ticks
    .filter(({ us, text }) => view.x(us) + 4 + text.length * CHARACTER_PX < view.width)
    .map(({ us, text }) => label('tick', view.x(us) + 4, AXIS_HEIGHT - 6, text));
  return [path('grid', grid.join('')), ...labels];
}

/** A duty, a voltage or an angle as a height, with its figure where there is room. */
function steps({ id, name, settings }: Lane, view: View, top: number): SVGElement {
  const least = settings.reduce((low, { value }) => Math.min(low, value), 0);
  const most = settings.reduce((high, { value }) => Math.max(high, value), 1);
  const share = (value: number): number => (value - least) / (most - least);
  const first = Math.max(0, indexAt(settings, view.fromUs, ({ us }) => us) - 1);
  const shown = settings.slice(
    first,
    indexAt(settings, view.toUs, ({ us }) => us),
  );
  const endX = view.x(Math.min(view.toUs, view.runEndUs));
  const xs = shown.map(({ us }) => Math.max(-2, view.x(us)));
  const outline = shown.map(({ value }, index) =>
    xs[index] === xs[index + 1] ? '' : `H${xs[index]}V${top + LOW - (LOW - HIGH) * share(value)}`,
  );
  const figures = shown.flatMap(({ value, text = `${Math.round(value * 100)} %` }, index) => {
    const left = Math.max(0, xs[index] ?? 0) + 3;
    const fits = (xs[index + 1] ?? endX) - left > text.length * CHARACTER_PX;
    return fits
      ? label('caption', left, top + (share(value) > 0.5 ? LOW - 1 : HIGH + 6), text)
      : [];
  });
  const d = `M-2 ${top + LOW}${outline.join('')}H${endX}`;
  const lane = { 'data-lane': id, 'data-colour': name.toLowerCase() };
  return svg('g', lane, path('lit', `${d}V${top + LOW}`), path('wave', d), ...figures);
}

function wave({ id, active: level, name, edgesUs }: Lane, view: View, top: number): SVGElement {
  const [idle, active] = level === 'high' ? [top + LOW, top + HIGH] : [top + HIGH, top + LOW];
  const levelAfter = (count: number): number => (count % 2 === 1 ? active : idle);
  let index = indexAt(edgesUs, view.fromUs, Number);
  let outline = `V${levelAfter(index)}`;
  while ((edgesUs[index] ?? Infinity) <= view.toUs) {
    const x = view.x(edgesUs[index++] ?? 0);
    outline += `H${x}V${levelAfter(index)}`;
    // Edges that share a pixel make one stroke.
    while (view.x(edgesUs[index] ?? Infinity) === x) index++;
    outline += `V${levelAfter(index)}`;
  }
  const d = `M-2 ${idle}${outline}H${view.x(Math.min(view.toUs, view.runEndUs))}`;
  return svg(
    'g',
    { 'data-lane': id, 'data-colour': name.toLowerCase() },
    path('lit', `${d}V${idle}`),
    path('wave', d),
  );
}

/** A bar for each caption, and as much of its text as fits before the next. */
function captions(className: string, all: Caption[], view: View, top: number): SVGElement {
  const shown = all.filter(({ us, endUs }) => view.overlaps(us, endUs));
  const [barTop, height] = [top + 6, ROW_HEIGHT - 12];
  const bars = shown.map(({ us, endUs }) => box(view.x(us), view.x(endUs), barTop, height));
  const starts = shown.map(({ us }) => `M${view.x(us)} ${barTop}v${height}`);
  const texts = shown.flatMap(({ us, text }, index) => {
    const left = Math.max(0, view.x(us)) + 5;
    const roomPx = Math.min(view.width, view.x(shown[index + 1]?.us ?? Infinity)) - left;
    if (roomPx < CHARACTER_PX) return [];
    const whole = printable(text);
    const drawn = label('caption', left, top + ROW_HEIGHT / 2 + 4, fitted(whole, roomPx));
    drawn.append(svg('title', {}, whole));
    return drawn;
  });
  return svg(
    'g',
    { class: className },
    path('span', distinct(bars)),
    path('start', distinct(starts)),
    ...texts,
  );
}

function texts({ id, settings }: Lane, view: View, top: number): SVGElement {
  const all = settings.flatMap(({ us, text }, index) =>
    text === undefined ? [] : { us, endUs: settings[index + 1]?.us ?? view.runEndUs, text },
  );
  const drawn = captions('lines', all, view, top);
  drawn.setAttribute('data-lane', id);
  return drawn;
}

/** Each picture where it begins, if it is clear of the last one drawn. A stroke marks every change. */
function pictures({ id, settings }: Lane, view: View, top: number): SVGElement {
  const indexOf = (us: number): number => indexAt(settings, us, (each) => each.us);
  const shown = settings.slice(Math.max(0, indexOf(view.fromUs) - 1), indexOf(view.toUs));
  let freeX = 0;
  const drawn = shown.flatMap(({ us, stored, text = '' }, index) => {
    const [bitmap, next] = [stored as Bitmap | undefined, shown[index + 1]];
    const x = Math.max(freeX, view.x(us) + 2);
    if (!bitmap || x >= (next ? view.x(next.us) + 2 : view.width)) return [];
    const scale = (ROW_HEIGHT - 4) / bitmap.height;
    freeX = x + bitmap.width * scale + 2;
    const lit = litPixels(bitmap).map(([left, y]) => box(left, left + 1, y, 1));
    return svg(
      'g',
      { transform: `translate(${x} ${top + 4}) scale(${scale})` },
      svg('title', {}, text),
      path('panel', box(0, bitmap.width, 0, bitmap.height)),
      path('pixels', lit.join('')),
    );
  });
  const starts = distinct(shown.map(({ us }) => `M${view.x(us)} ${top}v4`));
  return svg('g', { class: 'lines', 'data-lane': id }, path('start', starts), ...drawn);
}

const DRAWERS = { level: wave, graph: steps, text: texts, pictures };

/** What was on the wires. */
export function drawLanes(data: PageData, view: View, rows: Rows): SVGElement[] {
  return [
    ...axis(view, rows),
    captions('scenarios', data.scenarios, view, rows.topOf('scenarios')),
    captions('incidents', data.incidents, view, rows.topOf('incidents')),
    captions('lines', data.lines, view, rows.topOf('console')),
    ...data.lanes.map((lane) =>
      (lane.shape === 'level' && lane.settings.length > 0 ? steps : DRAWERS[lane.shape])(
        lane,
        view,
        rows.topOf(lane.id),
      ),
    ),
  ];
}
