import { FIRST_SENSE_CHANNEL } from './channels.ts';
import type { ProbeLink } from './link.ts';
import type { ProbeEvent } from './probe.ts';
import type { StockRounds } from './stock-rounds.ts';

interface Reading {
  pin: number;
  value: number;
}

interface Input {
  high: boolean;
  /** The pin had that level at some time after this. */
  sureUs: number;
  /** When one report, not yet confirmed, gave the other level. */
  doubtedUs?: number;
}

/** Edges from StandardFirmata's port reports. They have no checksum, so it takes two to make one. */
export class StockInputs {
  readonly #link: ProbeLink;
  readonly #rounds: StockRounds;
  readonly #emit: (event: ProbeEvent) => void;
  readonly #levels = new Map<number, boolean>();
  #watched = new Map<number, Input>();

  constructor(link: ProbeLink, rounds: StockRounds, emit: (event: ProbeEvent) => void) {
    this.#link = link;
    this.#rounds = rounds;
    this.#emit = emit;
    link.io.on('digital-read', ({ pin, value }: Reading) => {
      this.#levels.set(pin, value === 1);
      this.#take(pin, value === 1);
    });
    link.io.on('analog-read', ({ pin: channel, value }: Reading) => {
      const input = this.#watched.get(FIRST_SENSE_CHANNEL + channel);
      const high = input?.doubtedUs === undefined ? input?.high : undefined;
      emit({
        type: 'analog',
        pin: FIRST_SENSE_CHANNEL + channel,
        fraction: value / 1024,
        high,
        us: rounds.answeredUs,
      });
    });
  }

  get seenUs(): number {
    const inputs = [...this.#watched].filter(([pin]) => this.#link.io.pins[pin]?.mode === 0);
    return Math.min(this.#rounds.answeredUs, ...inputs.map(([, { sureUs }]) => sureUs));
  }

  isHigh(pin: number): boolean {
    return this.#levels.get(pin) ?? false;
  }

  watch(pins: readonly number[]): void {
    const fresh = (): Input => ({ high: false, sureUs: this.#rounds.answeredUs });
    this.#watched = new Map(pins.map((pin) => [pin, this.#watched.get(pin) ?? fresh()]));
  }

  #take(pin: number, high: boolean): void {
    const input = this.#watched.get(pin);
    if (!input) return;
    const { sureUs, doubtedUs } = input;
    if (high !== input.high) {
      if (doubtedUs === undefined) return void (input.doubtedUs = this.#link.host.nowUs());
      const errorUs = (doubtedUs - sureUs) / 2;
      this.#emit({ type: 'edge', pin, high, us: sureUs + errorUs, errorUs });
    } else if (doubtedUs !== undefined) {
      this.#emit({ type: 'blur', pin, us: sureUs, endUs: this.#link.host.nowUs() });
    }
    this.#watched.set(pin, { high, sureUs: this.#rounds.answeredUs });
  }
}
