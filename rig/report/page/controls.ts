import { type CursorName, edgesOf, snapped } from './cursors.ts';
import { byId } from './dom.ts';
import type { Timeline } from './timeline.ts';

const ZOOM_STEP = 2;
const PAN_SHARE = 0.2;
const SNAP_PX = 10;
/** A press that moves less than this is a click. */
const DRAG_PX = 4;
const WHEEL_PX_TO_DOUBLE = 200;

function keyActions(timeline: Timeline): Record<string, () => void> {
  const { view, cursors, data } = timeline;
  const take = (name: CursorName): void =>
    cursors.take(name, snapped(edgesOf(data), timeline.focusUs, view.spanUs / 2));
  const step = (direction: 1 | -1): void => {
    take(cursors.active);
    cursors.step(edgesOf(data), direction);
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
    escape: () => cursors.clear(),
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
  const { view, whole, cursors, rows, data } = timeline;
  const [lanes, overview] = [byId('lanes'), byId('overview')];
  const xOf = ({ clientX }: MouseEvent): number =>
    clientX - lanes.getBoundingClientRect().left - timeline.gutterPx;
  let press: { x: number; centreUs: number; dragged: boolean } | undefined;

  lanes.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || xOf(event) < 0) return;
    press = { x: xOf(event), centreUs: view.centreUs, dragged: false };
    lanes.setPointerCapture(event.pointerId);
  });
  lanes.addEventListener('pointermove', (event) => {
    if (!press) return;
    press.dragged ||= Math.abs(xOf(event) - press.x) >= DRAG_PX;
    if (!press.dragged) return;
    view.centreOn(press.centreUs + view.usAt(press.x) - view.usAt(xOf(event)));
    timeline.draw();
  });
  lanes.addEventListener('pointerup', (event) => {
    if (!press || press.dragged) return;
    const row = rows.at(event.clientY - lanes.getBoundingClientRect().top);
    const reachUs = view.usAt(SNAP_PX) - view.fromUs;
    cursors.drop(snapped(edgesOf(data, row?.id), view.usAt(press.x), reachUs));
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
