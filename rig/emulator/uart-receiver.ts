import type { BenchTime } from './usb-pipe.ts';

/** Samples each bit at its centre, and passes a byte on even with no stop bit. */
export class UartReceiver {
  /** 0 while it is off. */
  baud = 0;
  readonly #clock: BenchTime;
  readonly #onByte: (byte: number) => void;
  #high = false;
  #receiving = false;

  constructor(clock: BenchTime, onByte: (byte: number) => void) {
    this.#clock = clock;
    this.#onByte = onByte;
  }

  setLevel(high: boolean): void {
    const isStartBit = this.#high && !high && !this.#receiving;
    this.#high = high;
    if (isStartBit && this.baud > 0) this.#sample(this.#clock.nowUs, 1e6 / this.baud);
  }

  #sample(startUs: number, bitUs: number, bit = 0, byte = 0): void {
    this.#receiving = true;
    this.#clock.at(startUs + (bit + 1.5) * bitUs, () => {
      if (bit < 8) return this.#sample(startUs, bitUs, bit + 1, byte | (Number(this.#high) << bit));
      this.#receiving = false;
      this.#onByte(byte);
    });
  }
}
