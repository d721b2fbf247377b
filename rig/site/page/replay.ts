// Plays a stretch of a checked run again on the drawn board.
import type { Place } from '../../judge/result.ts';
import { byId } from '../../report/page/dom.ts';
import type { Lane, Signals } from '../../report/signals.ts';
import type { BoardView } from './board-view.ts';

const [LEAD_US, TAIL_US] = [2e6, 1e6];
const LONGEST_FRAME_MS = 100;

function valueAt({ kind, shape, edgesUs, settings }: Lane, us: number): unknown {
  const setting = settings.findLast((each) => each.us <= us);
  if (shape !== 'level') return setting?.stored;
  if (settings.length > 0) return setting?.value;
  const level = (edgesUs.findLastIndex((edgeUs) => edgeUs <= us) + 1) % 2;
  return kind === 'button' ? level === 1 : level;
}

type OnTime = (us: number, fromUs: number) => void;

export class Replay {
  readonly #board: BoardView;
  readonly #onTime: OnTime;
  readonly #signals: Signals;
  readonly #fromUs: number;
  readonly #toUs: number;
  /** Where a step lands: at each change on the board, and at both ends. */
  readonly #stopsUs: number[];
  readonly #slider = byId('position') as HTMLInputElement;
  #us: number;
  #frame?: number;

  /** `onTime` hears of each moment that is shown, and of the replay's first. */
  constructor(board: BoardView, signals: Signals, place: Place, onTime: OnTime) {
    this.#onTime = onTime;
    this.#board = board;
    this.#signals = signals;
    const fromUs = (this.#fromUs = this.#us = Math.max(signals.fromUs, place.fromUs - LEAD_US));
    const toUs = (this.#toUs = Math.min(signals.toUs, place.toUs + TAIL_US));
    const changesUs = [
      signals.lanes.flatMap(({ edgesUs, settings }) => [
        ...edgesUs,
        ...settings.map(({ us }) => us),
      ]),
      [...signals.lines, ...signals.typed].map(({ us }) => us),
    ].flat();
    const within = changesUs.filter((us) => us > fromUs && us < toUs);
    this.#stopsUs = [fromUs, ...within.sort((a, b) => a - b), toUs];

    Object.assign(this.#slider, { min: fromUs, max: toUs });
    this.#slider.oninput = () => this.#pauseAt(this.#slider.valueAsNumber);
    byId('pause').onclick = () => (this.#frame === undefined ? this.#resume() : this.#pauseAt());
    byId('step').onclick = () => this.#pauseAt(this.#stopsUs.find((us) => us > this.#us));
    byId('step-back').onclick = () => this.#pauseAt(this.#stopsUs.findLast((us) => us < this.#us));
    byId('replay').hidden = false;
    this.#resume();
  }

  end(): void {
    this.#pauseAt();
    byId('replay').hidden = true;
  }

  #resume(): void {
    byId('pause').textContent = 'Pause';
    this.#show(this.#us < this.#toUs ? this.#us : this.#fromUs);
    let lastMs = performance.now();
    const tick = (): void => {
      const elapsedMs = performance.now() - lastMs;
      lastMs += elapsedMs;
      const us = this.#us + Math.min(elapsedMs, LONGEST_FRAME_MS) * 1000;
      if (us >= this.#toUs) return this.#pauseAt(this.#toUs);
      this.#show(us);
      this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  #pauseAt(us = this.#us): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    byId('pause').textContent = us < this.#toUs ? 'Resume' : 'Again';
    this.#show(us);
  }

  #show(us: number): void {
    const { lanes, lines, typed } = this.#signals;
    this.#slider.valueAsNumber = this.#us = us;
    this.#slider.setAttribute('aria-valuetext', `${(us / 1e6).toFixed(3)} seconds`);
    this.#board.setClock(us);
    this.#onTime(us, this.#fromUs);
    for (const lane of lanes) this.#board.set(lane.id, valueAt(lane, us));
    const said = [...lines, ...typed].filter((each) => each.us >= this.#fromUs && each.us <= us);
    this.#board.setLines(
      said
        .sort((a, b) => a.us - b.us)
        .map(({ type, text }) => (type === 'typed' ? '> ' : '') + text.trimEnd()),
    );
  }
}
