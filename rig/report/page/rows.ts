import type { PageData } from '../page-data.ts';

export const AXIS_HEIGHT = 22;
export const ROW_HEIGHT = 32;
const CALLOUT_HEIGHT = 52;

export interface Row {
  id: string;
  label: string;
  top: number;
}

/** Where each lane lies, from the axis at the top to the callout under the last lane. */
export class Rows {
  readonly all: Row[];
  readonly bottom: number;
  readonly height: number;

  constructor({ lanes }: PageData) {
    const named = [
      { id: 'scenarios', label: 'scenario' },
      { id: 'incidents', label: 'events' },
      { id: 'console', label: 'console' },
      ...lanes,
    ];
    this.all = named.map(({ id, label }, index) => ({
      id,
      label,
      top: AXIS_HEIGHT + index * ROW_HEIGHT,
    }));
    this.bottom = AXIS_HEIGHT + named.length * ROW_HEIGHT;
    this.height = this.bottom + CALLOUT_HEIGHT;
  }

  /** Evidence that names no lane is drawn on the console's. */
  topOf(id: string | undefined): number {
    return this.all.find((row) => row.id === id)?.top ?? this.topOf('console');
  }

  at(y: number): Row | undefined {
    return this.all[Math.floor((y - AXIS_HEIGHT) / ROW_HEIGHT)];
  }
}
