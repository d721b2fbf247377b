/** One period of the mains, at 60 Hz and at 50 Hz, with room for a slow swing through HIGH. */
const PERIOD_US = { least: 15_000, most: 22_000 };
const LEAST_PERIODS = 10;

/**
 * Tells when every one of some pins swings with the mains, as they do when the boards share no
 * GND. No game blinks all of its LEDs at that rate.
 */
export class Hum {
  readonly #runs: Map<number, { roseUs: number; periods: number }>;
  /** When the pins were first seen to hum. */
  sinceUs?: number;

  constructor(pins: number[]) {
    this.#runs = new Map(pins.map((pin) => [pin, { roseUs: -Infinity, periods: 0 }]));
  }

  add({ pin, high, us }: { pin: number; high: boolean; us: number }): void {
    const run = this.#runs.get(pin);
    if (!run || !high) return;
    const periodUs = us - run.roseUs;
    run.periods = periodUs > PERIOD_US.least && periodUs < PERIOD_US.most ? run.periods + 1 : 0;
    run.roseUs = us;
    const hums = [...this.#runs.values()].every(
      ({ roseUs, periods }) => periods >= LEAST_PERIODS && us - roseUs < PERIOD_US.most,
    );
    if (hums) this.sinceUs ??= us - (run.periods + 1) * PERIOD_US.most;
  }
}

export const NO_GROUND =
  'Every sense wire hums with the mains, so the probe and the board share no GND. Join their GND pins.';
