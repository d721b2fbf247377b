/** A bench whose edges are less exact than this cannot test a debounce. */
export const FINE_EDGE_US = 1000;

/** A time on the bench's clock. The truth lies within `errorUs` of it. */
export interface Moment {
  us: number;
  errorUs: number;
}

export function momentOf({ us, errorUs = 0 }: { us: number; errorUs?: number }): Moment {
  return { us, errorUs };
}
