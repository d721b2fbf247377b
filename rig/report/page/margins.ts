import { printable } from '../../common/text.ts';
import type { Check, Measurement } from '../../judge/result.ts';
import { checkFigures, hasEvidence, headline, trimmed } from '../figures.ts';
import type { PageData } from '../page-data.ts';
import { box, cross, distinct, dot, element, label, path, svg } from './dom.ts';
import type { ShownCheck } from './draw-evidence.ts';
import { clamp } from './view.ts';

const [WIDTH, HEIGHT, LEFT, PADDING] = [320, 88, 62, 8];
/** A wild value is drawn this many band heights away, so that the band stays visible. */
const FARTHEST = 4;

/**
 * A time as a share of its own limits: 0 at the lower, 1 at the upper. Times with different limits
 * can then share a plot. An open lower limit counts as 0, and an open upper one as twice the lower.
 */
function shareOf(ms: number, { min, max }: Measurement['limits']): number {
  const low = min ?? 0;
  const high = max ?? Math.max(2 * low, 1);
  return clamp((ms - low) / (high - low || 1), -FARTHEST, 1 + FARTHEST);
}

/** The limit's figure, where all the measurements agree on it. */
function limitText(measurements: Measurement[], side: 'min' | 'max'): string {
  const [limit, ...others] = new Set(measurements.map(({ limits }) => limits[side]));
  if (others.length > 0) return side;
  return limit === undefined ? '' : `${trimmed(Number(limit.toFixed(1)))} ms`;
}

function plot(check: Check, run: PageData, choose: (choice: ShownCheck) => void): SVGElement {
  const { measurements } = check;
  const shares = measurements.map(({ value, limits }) => shareOf(value, limits));
  const lowest = shares.reduce((a, b) => Math.min(a, b), 0);
  const highest = shares.reduce((a, b) => Math.max(a, b), 1);
  const y = (share: number): number =>
    Math.round(2 * (PADDING + ((highest - share) / (highest - lowest)) * (HEIGHT - 2 * PADDING))) /
    2;
  const points = measurements.map((measurement) => {
    const { value, error, limits, place, status } = measurement;
    const progress = clamp((place.toUs - run.fromUs) / (run.toUs - run.fromUs), 0, 1);
    const x = Math.round(LEFT + PADDING + progress * (WIDTH - LEFT - 2 * PADDING));
    const bar = `M${x} ${y(shareOf(value - error, limits))}V${y(shareOf(value + error, limits))}`;
    return { measurement, status, bar, x, y: y(shareOf(value, limits)) };
  });
  const marks = (status: Measurement['status'], shape: (x: number, y: number) => string): string =>
    distinct(points.filter((point) => point.status === status).map(({ x, y }) => shape(x, y)));
  const [upper, lower] = [limitText(measurements, 'max'), limitText(measurements, 'min')];
  const [top, bottom] = [upper ? y(1) : 0, lower ? y(0) : HEIGHT];
  const drawn = svg(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, 'aria-hidden': 'true' },
    path('band', box(LEFT, WIDTH, top, bottom - top)),
    path('limit', `M${LEFT} ${top}h${upper ? WIDTH : 0}M${LEFT} ${bottom}h${lower ? WIDTH : 0}`),
    label('tick', LEFT - 4, top + 3, upper),
    label('tick', LEFT - 4, bottom + 4, lower),
    path('bounds', distinct(points.map(({ bar }) => bar))),
    path('dots', marks('pass', dot)),
    path(
      'doubts',
      marks('inconclusive', (x, y) => box(x - 3, x + 3, y - 3, 6)),
    ),
    path(
      'miss',
      marks('fail', (x, y) => cross(x, y, 3)),
    ),
  );
  drawn.addEventListener('click', ({ clientX, clientY }) => {
    const frame = drawn.getBoundingClientRect();
    const scale = frame.width / WIDTH;
    const distance = ({ x, y }: { x: number; y: number }): number =>
      Math.hypot(frame.left + x * scale - clientX, frame.top + y * scale - clientY);
    const nearest = points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (hasEvidence(check)) choose({ check, measurement: nearest.measurement });
  });
  return drawn;
}

/** A plot for each check that measured something. A click on one chooses the nearest time. */
export function marginPlots(run: PageData, choose: (choice: ShownCheck) => void): HTMLElement[] {
  return run.checks
    .filter(({ measurements }) => measurements.length > 0)
    .map((check) =>
      element(
        'figure',
        { class: 'card', 'data-check': check.id },
        element('figcaption', {}, printable(headline(check.title))),
        plot(check, run, choose),
        element('p', { class: 'muted' }, checkFigures(check) ?? ''),
      ),
    );
}
