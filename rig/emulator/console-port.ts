import type { Profile } from '../profile/profile.ts';
import type { Uno } from './uno/uno.ts';
import { USB_FRAME_US, UsbPipe } from './usb-pipe.ts';

/** What an ESP32 keeps of its output while no host listens. */
const STALE_BYTES = 256;
/** It comes once the host has set the port up, and so survives the host's flush. */
const STALE_DELAY_US = 20_000;

/** The console's own port: the board's USB, or an adapter on its TX pin. */
export class ConsolePort {
  readonly #uno: Uno;
  readonly #pipe: UsbPipe;
  readonly #bitUs: number;
  /** Whether the port belongs to the board. */
  readonly native: boolean;
  #stale: number[] = [];
  #open = false;
  #flowing = false;
  #txHigh = false;
  #receiving = false;

  constructor(
    uno: Uno,
    console: Profile['console'],
    adapterBatchUs: number,
    deliver: (bytes: Uint8Array) => void,
  ) {
    this.#uno = uno;
    this.native = console?.port === 'Serial';
    this.#bitUs = 1e6 / (console?.baud ?? Infinity);
    this.#pipe = new UsbPipe(uno, this.native ? USB_FRAME_US : adapterBatchUs, deliver);
  }

  setOpen(open: boolean): void {
    this.#open = open;
    this.#flowing = false;
    this.#pipe.clear();
    this.#uno.at(this.#uno.nowUs + STALE_DELAY_US, () => {
      this.#flowing = this.#open;
      if (this.#flowing) this.#pipe.write(this.#stale.splice(0));
    });
  }

  /** The sketch wrote to its USB port. */
  write(bytes: Uint8Array): void {
    if (this.#flowing) this.#pipe.write(bytes);
    else this.#stale = [...this.#stale, ...bytes].slice(-STALE_BYTES);
  }

  /** The level of the board's TX pin. */
  setTx(high: boolean): void {
    const startBit = this.#txHigh && !high && !this.#receiving;
    this.#txHigh = high;
    if (startBit && this.#open && !this.native) this.#receive(this.#uno.nowUs);
  }

  /** An adapter samples each bit at its centre, and passes the byte on even with no stop bit. */
  #receive(startUs: number, bit = 0, byte = 0): void {
    this.#receiving = true;
    this.#uno.at(startUs + (bit + 1.5) * this.#bitUs, () => {
      if (bit < 8) return this.#receive(startUs, bit + 1, byte | (Number(this.#txHigh) << bit));
      this.#receiving = false;
      if (this.#open) this.#pipe.write([byte]);
    });
  }
}
