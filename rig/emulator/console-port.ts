import { losesPortInReset, usesBoardPort } from '../probe/wiring.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import type { BoardState } from './truth.ts';
import { UartReceiver } from './uart-receiver.ts';
import { directPipe, USB_BRIDGES } from './usb-bridge.ts';
import { type BenchTime, UsbPipe } from './usb-pipe.ts';

/** What an ESP32 keeps of its output while no host listens. */
const STALE_BYTES = 256;
/** It comes once the host has set the port up, and so survives the host's flush. */
const STALE_DELAY_US = 20_000;
/** An estimate of how long a computer takes to make a port of a device that has appeared. */
const ENUMERATION_US = 300_000;

interface Ends {
  toHost(bytes: Uint8Array): void;
  toBoard(bytes: Uint8Array): void;
  setPlugged(plugged: boolean): void;
}

/** The console's own port: the board's USB, or an adapter on its TX pin, as an Uno has of its own. */
export class ConsolePort {
  /** Whether the port belongs to the board. */
  readonly native: boolean;
  readonly #clock: BenchTime;
  readonly #ends: Ends;
  readonly #toHost: UsbPipe;
  readonly #toBoard: UsbPipe;
  readonly #adapter: UartReceiver;
  readonly #baud: number;
  readonly #isSerial: boolean;
  readonly #reachesBoard: boolean;
  /** The sketch's own core serves the port, which therefore goes with it, and keeps no output. */
  readonly #goesInReset: boolean;
  #stale: number[] = [];
  #open = false;
  #flowing = false;
  #isAway = false;
  #resets = 0;

  constructor(clock: BenchTime, profile: Profile, adapterBatchUs: number | undefined, ends: Ends) {
    const { toHost } = USB_BRIDGES.ftdi;
    const buffering = { ...toHost, batchUs: adapterBatchUs ?? toHost.batchUs };
    this.native = usesBoardPort(profile);
    this.#reachesBoard = this.native || hasUsbChip(profile.board);
    this.#clock = clock;
    this.#ends = ends;
    this.#baud = this.native ? 0 : (profile.console?.baud ?? 0);
    this.#isSerial = profile.console?.port === 'Serial';
    this.#goesInReset = losesPortInReset(profile);
    this.#toHost = this.native
      ? directPipe(clock, ends.toHost)
      : new UsbPipe(clock, buffering, ends.toHost);
    this.#toBoard = directPipe(clock, ends.toBoard);
    this.#adapter = new UartReceiver(clock, (byte) => this.#open && this.#toHost.write([byte]));
  }

  /** What `if (Serial)` gives. */
  get hasHost(): boolean {
    return this.#goesInReset ? this.#flowing : this.#isSerial;
  }

  setOpen(open: boolean): void {
    this.#open = open;
    this.#flowing = open && this.#goesInReset && !this.#isAway;
    this.#adapter.baud = open ? this.#baud : 0;
    this.#toHost.clear();
    if (this.#goesInReset) return;
    this.#clock.at(this.#clock.nowUs + STALE_DELAY_US, () => {
      this.#flowing = this.#open;
      if (this.#flowing) this.#toHost.write(this.#stale.splice(0));
    });
  }

  boardEntered(state: BoardState): void {
    if (!this.#goesInReset) return;
    if (state === 'reset' || state === 'off') {
      this.#resets++;
      this.#setAway(true);
    }
    if (state !== 'running' || !this.#isAway) return;
    const resets = this.#resets;
    this.#clock.at(this.#clock.nowUs + ENUMERATION_US, () => {
      if (resets === this.#resets) this.#setAway(false);
    });
  }

  #setAway(isAway: boolean): void {
    if (isAway === this.#isAway) return;
    this.#isAway = isAway;
    this.setOpen(false);
    this.#ends.setPlugged(!isAway);
  }

  /** The sketch wrote to its USB port. */
  write(bytes: Uint8Array): void {
    if (this.#flowing) this.#toHost.write(bytes);
    else if (!this.#goesInReset) this.#stale = [...this.#stale, ...bytes].slice(-STALE_BYTES);
  }

  /** The host wrote. An adapter's own TX is wired to nothing. */
  type(bytes: Uint8Array): void {
    if (this.#reachesBoard && this.#open) this.#toBoard.write(bytes);
  }

  /** The level of the board's TX pin. */
  setTx(high: boolean): void {
    this.#adapter.setLevel(high);
  }
}
