const US_PER_UNIT: Record<string, number> = { us: 1, µs: 1, ms: 1e3, s: 1e6, min: 60e6, h: 3600e6 };

/** Spelt without flags, because it also goes into the JSON Schema. */
export const DURATION = /^\s*(\d+(?:\.\d+)?|\.\d+)\s*([uUµmM]?[sS]|[mM][iI][nN]|[hH])\s*$/;

/** `400 ms`, `1.5s` or `2 h` in microseconds; undefined for anything else. */
export function parseDurationUs(text: string): number | undefined {
  const [, amount, unit] = DURATION.exec(text) ?? [];
  const scale = US_PER_UNIT[unit?.toLowerCase() ?? ''];
  return scale === undefined ? undefined : Math.round(Number(amount) * scale);
}

/** Text with a unit, or a number of microseconds. */
export type Duration = string | number;

/** For a duration that a spec gave. */
export function durationUs(duration: Duration): number {
  const us = typeof duration === 'string' ? parseDurationUs(duration) : duration;
  if (typeof us === 'number' && !Number.isNaN(us)) return us;
  throw new TypeError(`"${duration}" is no duration: write '400 ms' or '3 s'.`);
}
