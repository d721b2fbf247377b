import { usesBoardPort } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { UartReceiver } from './uart-receiver.ts';
import { directPipe, USB_BRIDGES } from './usb-bridge.ts';
import { type Clock, UsbPipe } from './usb-pipe.ts';

/** What an ESP32 keeps of its output while no host listens. */
const STALE_BYTES = 256;
/** It comes once the host has set the port up, and so survives the host's flush. */
const STALE_DELAY_US = 20_000;

/** The console's own port: the board's USB, or an adapter on its TX pin. */
export class ConsolePort {
  /** Whether the port belongs to the board. */
  readonly native: boolean;
  readonly #clock: Clock;
  readonly #pipe: UsbPipe;
  readonly #adapter: UartReceiver;
  readonly #baud: number;
  #stale: number[] = [];
  #open = false;
  #flowing = false;

  constructor(
    clock: Clock,
    profile: Profile,
    adapterBatchUs: number | undefined,
    deliver: (bytes: Uint8Array) => void,
  ) {
    const { toHost } = USB_BRIDGES.ftdi;
    const buffering = { ...toHost, batchUs: adapterBatchUs ?? toHost.batchUs };
    this.native = usesBoardPort(profile);
    this.#clock = clock;
    this.#baud = this.native ? 0 : (profile.console?.baud ?? 0);
    this.#pipe = this.native ? directPipe(clock, deliver) : new UsbPipe(clock, buffering, deliver);
    this.#adapter = new UartReceiver(clock, (byte) => this.#open && this.#pipe.write([byte]));
  }

  setOpen(open: boolean): void {
    this.#open = open;
    this.#flowing = false;
    this.#adapter.baud = open ? this.#baud : 0;
    this.#pipe.clear();
    this.#clock.at(this.#clock.nowUs + STALE_DELAY_US, () => {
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
    this.#adapter.setLevel(high);
  }
}
