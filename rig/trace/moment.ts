/** A real bootloader's wait is known only roughly. */
export const BOOTLOADER_SLACK_US = 250e3;

/** A time on the bench's clock. The truth lies within `errorUs` of it. */
export interface Moment {
  us: number;
  errorUs: number;
}

export function momentOf({ us, errorUs = 0 }: { us: number; errorUs?: number }): Moment {
  return { us, errorUs };
}

export const byTime = (a: { us: number }, b: { us: number }): number => a.us - b.us;
