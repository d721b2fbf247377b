import { printable } from '../../common/text.ts';
import { extentUs, hasEvidence } from '../figures.ts';
import type { PageData } from '../page-data.ts';
import { type CursorName, Cursors, edgesOf, snapped } from './cursors.ts';
import { box, byId, distinct, label, path, svg } from './dom.ts';
import {
  centred,
  type ShownCheck,
  CONTEXT_US,
  drawEvidence,
  failuresOf,
  guidesOf,
  untilFailure,
} from './draw-evidence.ts';
import { CHARACTER_PX, drawLanes, fitted } from './draw-lanes.ts';
import { AXIS_HEIGHT, ROW_HEIGHT, Rows } from './rows.ts';
import { durationText, timeText, View } from './view.ts';

const WIDEST_GUTTER_PX = 104;
const NAME_INSET_PX = 5;
const OVERVIEW_HEIGHT = 16;
const MOST_LINES_LISTED = 200;

/** Draws a run into the timeline's frame. */
export class Timeline {
  readonly data: PageData;
  readonly view: View;
  readonly rows: Rows;
  readonly cursors = new Cursors();
  /** The whole run, for the strip under the lanes. */
  readonly whole: View;
  readonly gutterPx: number;
  #choice?: ShownCheck;

  constructor(data: PageData) {
    this.data = { ...data, checks: data.checks.filter(hasEvidence) };
    this.view = new View(data);
    this.whole = new View(data);
    this.rows = new Rows(data);
    const longest = Math.max(...this.rows.all.map((row) => row.label.length));
    this.gutterPx = Math.min(
      WIDEST_GUTTER_PX,
      Math.ceil(longest * CHARACTER_PX) + 2 * NAME_INSET_PX,
    );
    byId('lanes').setAttribute('height', String(this.rows.height));
  }

  get choice(): ShownCheck | undefined {
    return this.#choice;
  }

  /** Where a zoom with no pointer closes in: on the cursor, the chosen edge, or the middle. */
  get focusUs(): number {
    const edgeUs = (this.#choice?.measurement ?? this.#choice?.check)?.place?.toUs;
    const candidates = [this.cursors.activeUs, edgeUs];
    return (
      candidates.find((us) => us !== undefined && this.view.overlaps(us)) ?? this.view.centreUs
    );
  }

  /** Where a cursor can rest: on a lane's edges, or those of all lanes, and on the guide lines. */
  stopsUs(laneId?: string): number[] {
    const guidesUs = this.#choice ? guidesOf(this.#choice) : [];
    return [...edgesOf(this.data, laneId), ...guidesUs].sort((a, b) => a - b);
  }

  /**
   * Where a click near `us` puts this cursor. The chosen time's own ends come first: at this scale
   * they may share a pixel with other edges, which would give another figure than the check's.
   */
  stopFor(name: CursorName, us: number, reachUs: number, laneId?: string): number {
    const { place } = this.#choice?.measurement ?? {};
    const otherUs = name === 'A' ? undefined : this.cursors.at.A;
    const [ownUs] = (place ? [place.fromUs, place.toUs] : [])
      .filter((endUs) => endUs !== otherUs && Math.abs(endUs - us) <= reachUs)
      .sort((a, b) => Math.abs(a - us) - Math.abs(b - us));
    return ownUs ?? snapped(this.stopsUs(laneId), us, reachUs);
  }

  /** Between a measurement's own ends it is that one's value, which is corrected for the probe's clock. */
  get #spanUs(): number | undefined {
    const { A, B } = this.cursors.at;
    if (A === undefined || B === undefined) return undefined;
    const { place, value = 0 } = this.#choice?.measurement ?? {};
    const isOwn = place && [`${A} ${B}`, `${B} ${A}`].includes(`${place.fromUs} ${place.toUs}`);
    return Math.abs(isOwn ? value * 1000 : B - A);
  }

  choose(choice: ShownCheck): void {
    this.#choice = choice;
    // Their figure would stand beside evidence that it is not about.
    this.cursors.clear();
    const { check, measurement } = choice;
    const place = measurement?.place ?? check.place;
    if (!place) return;
    const { fromUs: dueUs = place.fromUs, toUs: dueEndUs = dueUs } = place.due ?? {};
    const [fromUs, toUs] = measurement
      ? extentUs(measurement)
      : [
          Math.min(place.fromUs, dueUs) - CONTEXT_US,
          Math.max(untilFailure(place).toUs, dueEndUs) + CONTEXT_US,
        ];
    this.view.show(fromUs, toUs, 0.3);
    this.draw();
  }

  draw(): void {
    const { data, view, rows, gutterPx } = this;
    view.width = this.whole.width = Math.max(1, byId('lanes').clientWidth - gutterPx);
    const names = rows.all.map((row) =>
      label(
        'name',
        NAME_INSET_PX,
        row.top + ROW_HEIGHT / 2 + 4,
        fitted(printable(row.label), gutterPx - NAME_INSET_PX),
      ),
    );
    const stripes = rows.all
      .filter((_, index) => index % 2 === 1)
      .map(({ top }) => box(0, gutterPx + view.width, top, ROW_HEIGHT));
    const plot = svg(
      'svg',
      { x: gutterPx, width: view.width },
      ...drawLanes(data, view, rows),
      ...drawEvidence(data.checks, view, rows, this.#choice),
      ...this.#drawCursors(),
      ...this.#drawSpan(),
    );
    byId('drawing').replaceChildren(path('stripes', stripes.join('')), ...names, plot);
    const range = `${timeText(view.fromUs)} to ${timeText(view.toUs)}`;
    byId('lanes').setAttribute('aria-label', `Timeline, ${range}`);
    byId('ruler').textContent = this.cursors.reading(this.#spanUs);
    this.#drawOverview();
    this.#listLines();
  }

  #drawCursors(): SVGElement[] {
    return Object.entries(this.cursors.at).map(([name, us]) => {
      const x = this.view.x(us);
      const flag = `${box(x - 8, x + 8, 2, 16)}M${x} ${AXIS_HEIGHT - 4}V${this.rows.bottom}`;
      return svg('g', { class: 'cursor' }, path('flag', flag), label('centred', x, 14, name));
    });
  }

  /** The time between the cursors, written between them. */
  #drawSpan(): SVGElement[] {
    const { view, rows } = this;
    const { A, B } = this.cursors.at;
    if (A === undefined || B === undefined || !view.overlaps(Math.min(A, B), Math.max(A, B)))
      return [];
    const y = rows.topOf('incidents') + ROW_HEIGHT - 6;
    const figure = centred(
      'figure',
      (view.x(A) + view.x(B)) / 2,
      y - 6,
      durationText(this.#spanUs ?? 0),
      view,
    );
    return [
      svg('g', { class: 'between' }, path('ruler', `M${view.x(A)} ${y}H${view.x(B)}`), figure),
    ];
  }

  #drawOverview(): void {
    const { whole, view } = this;
    const marks = failuresOf(this.data.checks).map(({ toUs }) => `M${whole.x(toUs)} 4v8`);
    const left = whole.x(view.fromUs);
    byId('overview').replaceChildren(
      label('tick', NAME_INSET_PX, 12, 'whole run'),
      svg(
        'svg',
        { x: this.gutterPx, width: whole.width },
        path('track', box(0, whole.width, 4, 8)),
        path('miss', distinct(marks)),
        path('thumb', box(left, Math.max(left + 4, whole.x(view.toUs)), 1, OVERVIEW_HEIGHT - 2)),
      ),
    );
  }

  #listLines(): void {
    const shown = this.data.lines.filter(({ us, endUs }) => this.view.overlaps(us, endUs));
    const listed = shown
      .slice(0, MOST_LINES_LISTED)
      .map(({ us, text }) => `${timeText(us, 4).padStart(11)}  ${printable(text)}`);
    if (shown.length > listed.length) listed.push(`and ${shown.length - listed.length} more`);
    byId('transcript').textContent = listed.join('\n') || 'None.';
  }
}
