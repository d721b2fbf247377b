import { type CursorName, snapped } from './cursors.ts';
import { byId } from './dom.ts';
import type { Timeline } from './timeline.ts';

const ZOOM_STEP = 2;
const PAN_SHARE = 0.2;
const SNAP_PX = 10;
/** A press that moves less than this is a click. */
const DRAG_PX = 4;
const WHEEL_PX_TO_DOUBLE = 200;

function keyActions(timeline: Timeline): Record<string, () => void> {
  const { view, cursors } = timeline;
  const take = (name: CursorName): void =>
    cursors.take(name, snapped(timeline.stopsUs(), timeline.focusUs, view.spanUs / 2));
  const step = (direction: 1 | -1): void => {
    take(cursors.active);
    cursors.step(timeline.stopsUs(), direction);
    const { activeUs = view.centreUs } = cursors;
    if (!view.overlaps(activeUs)) view.centreOn(activeUs);
  };
  const zoomIn = (): void => view.zoom(1 / ZOOM_STEP, timeline.focusUs);
  return {
    arrowleft: () => view.centreOn(view.centreUs - view.spanUs * PAN_SHARE),
    arrowright: () => view.centreOn(view.centreUs + view.spanUs * PAN_SHARE),
    '+': zoomIn,
    '=': zoomIn,
    '-': () => view.zoom(ZOOM_STEP, timeline.focusUs),
    '0': () => view.showAll(),
    a: () => take('A'),
    b: () => take('B'),
    ',': () => step(-1),
    '.': () => step(1),
    escape: () => (cursors.activeUs === undefined ? byId('back').click() : cursors.clear()),
  };
}

function listenToKeys(timeline: Timeline): void {
  const actions = keyActions(timeline);
  const act = (key: string): void => {
    actions[key]?.();
    timeline.draw();
  };
  byId('lanes').addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in actions)) return;
    event.preventDefault();
    act(key);
  });
  for (const [id, key] of Object.entries({ 'zoom-in': '+', 'zoom-out': '-', 'whole-run': '0' })) {
    byId(id).addEventListener('click', () => act(key));
  }
}

function listenToPointer(timeline: Timeline): void {
  const { view, whole, cursors, rows } = timeline;
  const [lanes, overview] = [byId('lanes'), byId('overview')];
  const xOf = ({ clientX }: MouseEvent): number =>
    clientX - lanes.getBoundingClientRect().left - timeline.gutterPx;
  const reachUs = (): number => view.usAt(SNAP_PX) - view.fromUs;
  const stopAt = (name: CursorName, event: MouseEvent): number => {
    const row = rows.at(event.clientY - lanes.getBoundingClientRect().top);
    return timeline.stopFor(name, view.usAt(xOf(event)), reachUs(), row?.id);
  };
  /** A drag that starts on a cursor moves it, and any other pans. */
  let press: { x: number; centreUs: number; dragged: boolean; cursor?: CursorName } | undefined;

  lanes.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || xOf(event) < 0) return;
    const cursor = cursors.near(view.usAt(xOf(event)), reachUs());
    press = { x: xOf(event), centreUs: view.centreUs, dragged: false, cursor };
    lanes.setPointerCapture(event.pointerId);
  });
  lanes.addEventListener('pointermove', (event) => {
    if (!press) return;
    press.dragged ||= Math.abs(xOf(event) - press.x) >= DRAG_PX;
    if (!press.dragged) return;
    if (press.cursor) cursors.move(press.cursor, stopAt(press.cursor, event));
    else view.centreOn(press.centreUs + view.usAt(press.x) - view.usAt(xOf(event)));
    timeline.draw();
  });
  lanes.addEventListener('pointerup', (event) => {
    if (!press || press.dragged) return;
    cursors.drop(stopAt(cursors.next, event));
    timeline.draw();
  });
  lanes.addEventListener('lostpointercapture', () => (press = undefined));

  // A plain turn of the wheel is left to scroll the page. A trackpad's pinch arrives with Ctrl.
  lanes.addEventListener('wheel', (event) => {
    const { ctrlKey, metaKey, deltaX, deltaY } = event;
    if (ctrlKey || metaKey) view.zoom(2 ** (deltaY / WHEEL_PX_TO_DOUBLE), view.usAt(xOf(event)));
    else if (Math.abs(deltaX) > Math.abs(deltaY)) view.centreOn(view.usAt(view.width / 2 + deltaX));
    else return;
    event.preventDefault();
    timeline.draw();
  });

  for (const type of ['pointerdown', 'pointermove'] as const) {
    overview.addEventListener(type, (event) => {
      if (event.buttons !== 1) return;
      overview.setPointerCapture(event.pointerId);
      view.centreOn(whole.usAt(xOf(event)));
      timeline.draw();
    });
  }
}

export function addControls(timeline: Timeline): void {
  listenToKeys(timeline);
  listenToPointer(timeline);
  new ResizeObserver(() => timeline.draw()).observe(byId('timeline'));
}
