import type { PageData } from '../page-data.ts';
import { durationText, indexAt, timeText } from './view.ts';

export type CursorName = 'A' | 'B';

/** The edges of one lane, or else of them all, in no order. */
export function edgesOf({ lanes, lines }: PageData, laneId?: string): number[] {
  const lineEdgesUs = (): number[] => lines.flatMap(({ us, endUs }) => [us, endUs]);
  const own = laneId === 'console' ? lineEdgesUs() : lanes.find(({ id }) => id === laneId)?.edgesUs;
  return own ?? [...lineEdgesUs(), ...lanes.flatMap(({ edgesUs }) => edgesUs)];
}

/** The edge nearest to `us`, or `us` itself if there is none within reach. */
export function snapped(edgesUs: number[], us: number, reachUs: number): number {
  const next = indexAt(edgesUs, us, Number);
  const [before = -Infinity, after = Infinity] = [edgesUs[next - 1], edgesUs[next]];
  const nearest = us - before < after - us ? before : after;
  return Math.abs(nearest - us) <= reachUs ? nearest : Math.round(us);
}

/** Two marks on the timeline, and the time between them. */
export class Cursors {
  at: Partial<Record<CursorName, number>> = {};
  active: CursorName = 'A';

  get activeUs(): number | undefined {
    return this.at[this.active];
  }

  /** The first click sets A, the second B, and the third starts again. */
  get next(): CursorName {
    return this.at.A !== undefined && this.at.B === undefined ? 'B' : 'A';
  }

  drop(us: number): void {
    this.active = this.next;
    this.at = this.active === 'A' ? { A: us } : { ...this.at, B: us };
  }

  /** A cursor that is not yet set starts at the other one, or else at `us`. */
  take(name: CursorName, us: number): void {
    this.at[name] ??= this.activeUs ?? us;
    this.active = name;
  }

  /** The cursor that is nearest to `us`, if one is within reach. */
  near(us: number, reachUs: number): CursorName | undefined {
    const away = (name: CursorName): number => Math.abs((this.at[name] ?? Infinity) - us);
    const nearest = away('A') < away('B') ? 'A' : 'B';
    return away(nearest) <= reachUs ? nearest : undefined;
  }

  move(name: CursorName, us: number): void {
    this.at[name] = us;
    this.active = name;
  }

  step(edgesUs: number[], direction: 1 | -1): void {
    const us = this.activeUs ?? 0;
    const edgeUs =
      direction > 0 ? edgesUs.find((each) => each > us) : edgesUs.findLast((each) => each < us);
    this.at[this.active] = edgeUs ?? us;
  }

  clear(): void {
    this.at = {};
    this.active = 'A';
  }

  reading(spanUs?: number): string {
    if (spanUs !== undefined) return `A to B: ${durationText(spanUs)}`;
    return this.activeUs === undefined
      ? 'Click two edges to measure'
      : `${this.active} at ${timeText(this.activeUs)}`;
  }
}
