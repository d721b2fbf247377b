import { printable } from '../../common/text.ts';
import type { Check, Measurement, Place } from '../../judge/result.ts';
import { allowedUs, limitsText, missText, valueText } from '../figures.ts';
import { box, cross, distinct, label, path, svg } from './dom.ts';
import { CHARACTER_PX, fitted } from './draw-lanes.ts';
import { AXIS_HEIGHT, ROW_HEIGHT, type Rows } from './rows.ts';
import { clamp, type View } from './view.ts';

/** The check that is on show, and the one of its measurements. */
export interface ShownCheck {
  check: Check;
  measurement?: Measurement;
}

/** The moments that a choice marks: its two ends, and the limits of its window. */
export function guidesOf({ check, measurement }: ShownCheck): number[] {
  const place = measurement?.place ?? check.place;
  if (!place) return [];
  const limitsUs = measurement ? allowedUs(measurement) : [place.due?.fromUs, place.due?.toUs];
  return [place.fromUs, place.toUs, ...limitsUs].filter((us): us is number => Number.isFinite(us));
}

/** Shown on each side of evidence that is no measurement, for what led to it and followed. */
export const CONTEXT_US = 100_000;

/** The rig may wait a hundred times as long as a window for what never comes. That fails at the window's end. */
export function untilFailure(place: Place): Place {
  const { fromUs, toUs, due } = place;
  const endUs = due && (due.toUs ?? due.fromUs);
  if (endUs === undefined || toUs - endUs <= Math.max(CONTEXT_US, (endUs - fromUs) / 4))
    return place;
  return { ...place, toUs: endUs, lane: due?.lane ?? place.lane };
}

/** Where each failure lies: at an edge that missed its window, or else where the check points. */
export function failuresOf(checks: Check[]): Place[] {
  return checks
    .filter(({ status }) => status === 'fail')
    .flatMap(({ measurements, place }) => {
      const missed = measurements.filter(({ status }) => status === 'fail');
      if (missed.length > 0) return missed.map((each) => each.place);
      return place ? untilFailure(place) : [];
    });
}

function windows(all: Measurement[], view: View, rows: Rows, top: number, height: number): string {
  const boxes = all.flatMap((measurement) => {
    const [fromUs, toUs] = allowedUs(measurement);
    if (!view.overlaps(fromUs, toUs)) return [];
    const left = view.x(fromUs);
    const right = Math.max(left + 1, view.x(toUs));
    return box(left, right, rows.topOf(measurement.place.lane) + top, height);
  });
  return distinct(boxes);
}

/** Centred on `x`, or as near as keeps it whole. */
export function centred(
  className: string,
  x: number,
  y: number,
  text: string,
  view: View,
): SVGElement {
  const half = (text.length * CHARACTER_PX) / 2 + 2;
  return label(`centred ${className}`, clamp(x, half, view.width - half), y, text);
}

/** A dimension line under the lanes, as on a technical drawing, and the window beneath it. */
function callout(measurement: Measurement, view: View, rows: Rows): SVGElement[] {
  const { place, status, unit } = measurement;
  const [earliestUs, latestUs] = allowedUs(measurement);
  if (!view.overlaps(Math.min(place.fromUs, earliestUs), Math.max(place.toUs, latestUs))) return [];
  const [left, right] = [view.x(place.fromUs), view.x(place.toUs)];
  const [earliest, latest] = [view.x(earliestUs), view.x(latestUs)];
  const y = rows.bottom + 20;
  const miss = status === 'pass' ? '' : `: ${missText(measurement)}`;
  const allowed = `allowed ${limitsText(measurement)}`;
  return [
    path('guide', `M${left} ${AXIS_HEIGHT}V${y}M${right} ${AXIS_HEIGHT}V${y}`),
    path('window', box(earliest, Math.max(latest, earliest + 1), y - 1, 11)),
    path('dimension', `M${left} ${y - 5}v10m0 -5H${right}m0 -5v10`),
    centred('value', (left + right) / 2, y - 6, `${valueText(measurement)} ${unit}${miss}`, view),
    centred('limits', (earliest + latest) / 2, y + 22, allowed, view),
  ];
}

/** After a semicolon, or else at the space that is nearest to the middle. */
function halves(text: string): string[] {
  const after = text.lastIndexOf('; ') + 1 || text.indexOf(' ', text.length / 2 - 3);
  return [text.slice(0, after), text.slice(after + 1)];
}

/** The window of a failure that has no time to measure, as where a line never came. */
function dueWindow({ due, lane }: Place, view: View, rows: Rows): SVGElement[] {
  if (!due || !view.overlaps(due.fromUs, due.toUs ?? Infinity)) return [];
  const left = view.x(due.fromUs);
  const right = Math.max(left + 1, view.x(due.toUs ?? Infinity));
  const y = rows.bottom + 8;
  const text = printable(due.text);
  const texts = fitted(text, view.width) === text ? [text] : halves(text);
  const onLane = box(left, right, rows.topOf(due.lane ?? lane) + 2, ROW_HEIGHT - 4);
  return [
    path('guide', `M${left} ${AXIS_HEIGHT}V${y}M${right} ${AXIS_HEIGHT}V${y}`),
    path('window due', onLane + box(left, right, y, 11)),
    ...texts.map((each, row) =>
      centred('limits', (left + right) / 2, y + 25 + 13 * row, fitted(each, view.width), view),
    ),
  ];
}

function drawChoice({ check, measurement }: ShownCheck, view: View, rows: Rows): SVGElement {
  const place = measurement?.place ?? check.place;
  const [top, height] = place?.lane
    ? [rows.topOf(place.lane), ROW_HEIGHT]
    : [AXIS_HEIGHT, rows.bottom - AXIS_HEIGHT];
  return svg(
    'g',
    { class: `choice ${measurement?.status ?? check.status}` },
    path('place', place ? box(view.x(place.fromUs), view.x(place.toUs), top, height) : ''),
    path('window', windows(check.measurements, view, rows, 2, ROW_HEIGHT - 4)),
    ...(measurement ? callout(measurement, view, rows) : []),
    ...(place && !measurement ? dueWindow(place, view, rows) : []),
  );
}

/** Every window as a bar under its lane, those of the chosen check in full, and every failure. */
export function drawEvidence(
  checks: Check[],
  view: View,
  rows: Rows,
  choice?: ShownCheck,
): SVGElement[] {
  const measurements = checks.flatMap((check) =>
    check.measurements.filter(({ place }) => view.overlaps(place.toUs)),
  );
  const misses = distinct(
    failuresOf(checks)
      .filter(({ toUs }) => view.overlaps(toUs))
      .map(({ toUs, lane }) => cross(view.x(toUs), rows.topOf(lane) + 7, 4)),
  );
  return [
    path('windows', windows(measurements, view, rows, ROW_HEIGHT - 5, 5)),
    ...(choice ? [drawChoice(choice, view, rows)] : []),
    path('halo', misses),
    path('miss', misses),
  ];
}
